#include "geometry/painter.hpp"

#include "geometry/tree_walker.hpp"

#include <new>

namespace daub::geometry {
namespace {

using raster::Arena;
using raster::Rect;
using Objects = std::span<Object* const>;

/// Walks a frame's objects in painting order.
class BandPainter {
public:
    BandPainter(const View& view, const Surface& band, int top, Arena& arena, Report& report)
        : view_{view}, top_{top}, arena_{arena}, window_{view, top, band.size}, rasterizer_{band, arena},
          occluders_{view, window_, rasterizer_, arena}, walker_{window_, rasterizer_, occluders_, arena,
                                                                 report} {}

    void paint(Objects order, std::optional<Colour> background) {
        for (const Object* object : order) {
            least_bias_ = std::min(least_bias_, object->options.depth_bias);
        }
        for (auto first = order.begin(); first != order.end() || background;) {
            const auto last = std::find_if(first, order.end(), [&](const Object* object) {
                return object->options.layer != (*first)->options.layer;
            });
            if (first != order.begin()) {
                rasterizer_.coverage().open(window_.rect());
                occluders_.forget_all();
            }
            paint_layer({first, last}, background);
            background.reset();
            first = last;
        }
    }

private:
    /// Only speed depends on the backlog, so it takes what memory can be spared.
    std::span<std::byte> lend_backlog(Objects backdrops) {
        constexpr std::uint32_t fewest_faces = 32;
        constexpr std::size_t bytes_per_row = 88;
        constexpr std::size_t left_over = 6144;
        std::uint32_t faces = 0;
        for (const Object* object : backdrops) {
            faces += object->mesh.textures.empty() ? 0 : object->mesh.face_count;
        }
        if (!has_cache || faces < fewest_faces || !rasterizer_.takes_shortcuts()) {
            return {};
        }
        return arena_.lend_spare(raster::Backlog::least_bytes,
                                 static_cast<std::size_t>(window_.rect().bottom) * bytes_per_row, left_over);
    }

    void paint_layer(Objects objects, std::optional<Colour> background) {
        const auto rest =
            std::ranges::find_if(objects, [](const Object* object) { return !object->backdrop; });
        const std::span<std::byte> backlog = lend_backlog({objects.begin(), rest});
        rasterizer_.begin_backlog(backlog);
        for (auto object = objects.begin(); object != rest; ++object) {
            paint_object(**object, {rest, objects.end()});
        }
        rasterizer_.end_backlog();
        arena_.give_back<std::byte>(backlog.size());
        if (background) {
            rasterizer_.fill_open(background->to_rgb565());
        }
        const Occluders::Mark after_backdrops = occluders_.mark();
        last_watcher_ = nullptr;
        for (auto object = rest; object != objects.end(); ++object) {
            paint_object(**object, {object + 1, objects.end()});
            if (&*object == last_watcher_) {
                occluders_.forget_since(after_backdrops);
            }
        }
    }

    [[nodiscard]] Rect in_band(const Rect& rect) const {
        return Rect{rect.left, rect.top - top_, rect.right, rect.bottom - top_} & window_.rect();
    }

    /// `later` are the objects that will be painted over it, farthest first.
    void paint_object(const Object& object, Objects later) {
        const Rect rect = in_band(object.rect);
        if (rect.empty()) {
            return;
        }
        if (occluders_.begin_object(object, rect)) {
            paint_watched(object, later);
        }
        occluders_.end_object();
    }

    void paint_watched(const Object& object, Objects later) {
        const auto overlaps = [&](const Object* other) { return other->rect.overlaps(object.rect); };
        if (object.options.depth_bias <= least_bias_) {
            later = {later.begin(), std::ranges::find_if(later, [&](const Object* other) {
                         return other->far_z < object.near_z;
                     })};
        }
        const auto most = static_cast<std::size_t>(std::ranges::count_if(later, overlaps));
        auto* const watchers = arena_.lend<Occluders::Watcher>(most);
        std::size_t count = 0;
        for (Object* const& other : later) {
            if (watchers != nullptr && overlaps(other) && !in_band(other->rect).empty() &&
                !cannot_hide(view_, object, *other)) {
                watchers[count++] = {other, in_band(other->rect), {other->projection, other->mesh.bounds}};
                last_watcher_ = last_watcher_ == nullptr ? &other : std::max(last_watcher_, &other);
            }
        }
        occluders_.set_watchers({watchers, count});

        walker_.paint(object, object.inside && window_.rect().bottom == view_.size.height);
        if (watchers != nullptr) {
            arena_.give_back<Occluders::Watcher>(most);
        }
    }

    const View& view_;
    int top_;
    /// The place in the order after which nothing needs the occluders kept so far, other than backdrops'.
    Object* const* last_watcher_ = nullptr;
    Fixed least_bias_ = Fixed::max();
    Arena& arena_;
    Window window_;
    raster::Rasterizer rasterizer_;
    Occluders occluders_;
    TreeWalker walker_;
};

} // namespace

std::size_t least_scratch_bytes(int rows) {
    return Arena::padded(sizeof(BandPainter)) + raster::Rasterizer::fixed_bytes(rows);
}

Report paint_band(const Frame& frame, const Surface& band, int top, std::span<std::byte> scratch,
                  std::optional<Colour> background) {
    Report report;
    if (const std::size_t least = least_scratch_bytes(band.size.height);
        Arena::aligned(scratch).size() < least) {
        report.dropped_meshes = static_cast<std::uint32_t>(frame.order.size());
        report.out_of_memory = true;
        report.scratch_bytes = least;
        return report;
    }
    Arena arena{scratch};
    auto* const painter = new (arena.keep<BandPainter>(1)) BandPainter{frame.view, band, top, arena, report};
    painter->paint(frame.order, background);
    report.out_of_memory = arena.ran_out();
    // Work that was refused would have asked for more. Doubling lets a caller that retries get there soon.
    report.scratch_bytes = arena.needed() * (arena.ran_out() ? 2 : 1);
    return report;
}

} // namespace daub::geometry

#include "geometry/painter.hpp"

#include "geometry/depth_sort.hpp"
#include "geometry/face_painter.hpp"

#include <new>

namespace daub::geometry {
namespace {

using raster::Arena;
using raster::Rect;
using Objects = std::span<Object* const>;

/// Walks a frame's objects, and each object's tree, in painting order.
class BandPainter {
public:
    BandPainter(const View& view, const Surface& band, int top, Arena& arena, Report& report)
        : view_{view}, top_{top}, arena_{arena}, report_{report}, window_{view, top, band.size},
          rasterizer_{band, arena}, occluders_{view, window_, rasterizer_, arena}, faces_{window_,
                                                                                          rasterizer_,
                                                                                          occluders_,
                                                                                          report.counters} {}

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
    void paint_layer(Objects objects, std::optional<Colour> background) {
        const auto rest =
            std::ranges::find_if(objects, [](const Object* object) { return !object->backdrop; });
        for (auto object = objects.begin(); object != rest; ++object) {
            paint_object(**object, {rest, objects.end()});
        }
        if (background) {
            rasterizer_.fill_open(background->to_rgb565());
        }
        for (auto object = rest; object != objects.end(); ++object) {
            paint_object(**object, {object + 1, objects.end()});
        }
    }

    [[nodiscard]] Rect in_band(const Rect& rect) const {
        return Rect{rect.left, rect.top - top_, rect.right, rect.bottom - top_} & window_.rect();
    }

    /// `later` are the objects that will be painted over it, farthest first.
    void paint_object(const Object& object, Objects later) {
        const Rect rect = in_band(object.rect);
        if (rect.empty() || !occluders_.find_for(object, rect)) {
            return;
        }
        const auto overlaps = [&](const Object* other) { return other->rect.overlaps(object.rect); };
        if (object.options.depth_bias <= least_bias_) {
            later = {later.begin(), std::ranges::find_if(later, [&](const Object* other) {
                         return other->far_z < object.near_z;
                     })};
        }
        const auto most = static_cast<std::size_t>(std::ranges::count_if(later, overlaps));
        auto* const watchers = arena_.lend<Occluders::Watcher>(most);
        std::size_t count = 0;
        for (const Object* other : watchers != nullptr ? later : Objects{}) {
            if (overlaps(other) && !in_band(other->rect).empty() && !cannot_hide(view_, object, *other)) {
                watchers[count++] = {other, in_band(other->rect)};
            }
        }
        occluders_.set_watchers({watchers, count});

        faces_.begin_object(object);
        if (object.mesh.tree != nullptr) {
            paint_tree(object);
        } else {
            paint_keyed(object, {.offset = static_cast<std::int32_t>(object.mesh.face_count)});
        }
        if (watchers != nullptr) {
            arena_.give_back<Occluders::Watcher>(most);
        }
    }

    void paint_tree(const Object& object) {
        // A waiting node's top bit says that it is known to be inside the window.
        constexpr std::uint32_t inside_flag = std::uint32_t{1} << 31;
        const Branch* const tree = object.mesh.tree;
        std::uint32_t* waiting = waiting_.data();
        std::uint32_t index = 0;
        std::uint32_t inside = 0;
        for (;;) {
            const Branch& node = tree[index];
            if (node.kind == Branch::Kind::split || node.kind == Branch::Kind::stack) {
                const bool next_is_nearer = node.kind == Branch::Kind::stack || object.eye.in_front_of(node);
                const bool next_first = next_is_nearer == object.backdrop;
                *waiting++ = (next_first ? node.link : index + 1) | inside;
                index = next_first ? index + 1 : node.link;
                continue;
            }
            if (node.kind == Branch::Kind::bound) {
                const Sight sight =
                    inside != 0 ? Sight::inside : sight_of(object, object.mesh.boxes[node.link]);
                if (sight != Sight::none) {
                    inside = sight == Sight::inside ? inside_flag : 0;
                    ++index;
                    continue;
                }
            } else if (node.kind == Branch::Kind::ordered) {
                paint_ordered(object, node);
            } else {
                paint_keyed(object, node);
            }
            if (waiting == waiting_.data() || (object.backdrop && rasterizer_.coverage().full())) {
                return;
            }
            --waiting;
            index = *waiting & ~inside_flag;
            inside = *waiting & inside_flag;
        }
    }

    enum class Sight : std::uint8_t { none, partial, inside };

    [[gnu::noinline]] Sight sight_of(const Object& object, const Box& box) {
        const Outline outline = window_.outline(object.projection, ClipBox{object.projection, box});
        const Rect rect = outline.rect & window_.rect();
        if (rect.empty()) {
            return Sight::none;
        }
        if (object.backdrop) {
            return rasterizer_.coverage().hides(rect) ? Sight::none : Sight::partial;
        }
        return window_.rect().holds(outline.rect) && outline.far_z <= object.projection.far_z
                   ? Sight::inside
                   : Sight::partial;
    }

    void paint_ordered(const Object& object, const Branch& leaf) {
        faces_.begin_leaf(leaf);
        const Eye eye = object.eye;
        const Face* const faces = object.mesh.faces + leaf.link;
        const std::ptrdiff_t step = object.backdrop ? 1 : -1;
        std::ptrdiff_t at = object.backdrop ? 0 : leaf.offset - 1;
        for (std::int32_t left = leaf.offset; left != 0; --left, at += step) {
            if (eye.in_front_of(faces[at])) {
                faces_.paint(faces[at]);
            }
        }
    }

    [[gnu::noinline]] void paint_keyed(const Object& object, const Branch& leaf) {
        const std::size_t words = 2 * static_cast<std::size_t>(leaf.offset);
        auto* const room = arena_.lend<std::uint32_t>(words);
        if (room == nullptr) {
            report_.dropped_faces += static_cast<std::uint32_t>(leaf.offset);
            return;
        }
        faces_.begin_leaf(leaf);
        const Face* const faces = object.mesh.faces + leaf.link;
        const std::span<const std::uint32_t> sorted = sort_by_depth(object, leaf, room);
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            faces_.paint(faces[sorted[object.backdrop ? sorted.size() - 1 - i : i] & 0xFFFFU]);
        }
        arena_.give_back<std::uint32_t>(words);
    }

    const View& view_;
    int top_;
    Fixed least_bias_ = Fixed::max();
    Arena& arena_;
    Report& report_;
    Window window_;
    raster::Rasterizer rasterizer_;
    Occluders occluders_;
    std::array<std::uint32_t, max_tree_depth> waiting_; // NOLINT(*-member-init)
    FacePainter faces_;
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
    report.scratch_bytes = arena.needed();
    return report;
}

} // namespace daub::geometry

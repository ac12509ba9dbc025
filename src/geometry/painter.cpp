#include "geometry/painter.hpp"

#include "geometry/effects/effect_painter.hpp"
#include "geometry/order.hpp"

#include <new>

namespace daub::geometry {
namespace {

using raster::Arena;
using raster::Rect;

/// How many objects from the first on meet a condition.
template <class Condition>
std::size_t count_while(Objects objects, Condition condition) {
    std::size_t count = 0;
    while (count != objects.size() && condition(*objects[count])) {
        ++count;
    }
    return count;
}

/// Walks a pass's objects in painting order.
class BandPainter : Band {
public:
    BandPainter(const QueuedPass& queued, const Surface& surface, const Rect& rect,
                raster::Coverage::Gap* gaps, Arena& memory, Report& tally)
        : Band{queued, surface, rect, gaps, memory, tally}, format_{*surface.format},
          effects_{format_.hooks != nullptr ? format_.hooks->create(memory.keep<EffectPainter>(1), *this)
                                            : nullptr} {}

    void paint(Objects order, std::optional<Colour> background) {
        if (pass.settings.order == Order::as_queued) {
            paint_in_turn(order, background);
        } else {
            paint_layers(order, background);
        }
        report.counters.painted += walker.faces().painted();
    }

private:
    void paint_in_turn(Objects order, std::optional<Colour> background) {
        if (background) {
            rasterizer.fill_open(*background, true);
        }
        for (const Object* object : order) {
            if (object->rect.overlaps(part)) {
                paint_faces(*object);
            }
        }
    }

    void paint_layers(Objects order, std::optional<Colour> background) {
        for (const Object* object : order) {
            least_bias_ = std::min(least_bias_, object->options.depth_bias);
        }
        for (;;) {
            const std::size_t count = count_while(
                order, [&](const Object& object) { return object.options.layer == order[0]->options.layer; });
            paint_layer(order.first(count), std::exchange(background, std::nullopt));
            order = order.subspan(count);
            if (order.empty()) {
                return;
            }
            if (order[0]->backdrop) {
                rasterizer.coverage().open(window.rect());
            }
            occluders.forget_all();
        }
    }

    /// Only speed depends on the backlog, so it takes what memory can be spared.
    std::span<std::byte> lend_backlog(Objects backdrops) {
        constexpr std::uint32_t fewest_faces = 32;
        constexpr std::size_t bytes_per_row = 80;
        constexpr std::size_t left_over = 6144;
        std::uint32_t faces = 0;
        for (const Object* object : backdrops) {
            faces += object->mesh.textures.empty() ? 0 : object->mesh.face_count;
        }
        if (!has_cache || faces < fewest_faces || !rasterizer.takes_shortcuts()) {
            return {};
        }
        return arena.lend_spare(raster::Backlog::least_bytes,
                                static_cast<std::size_t>(window.rect().bottom) * bytes_per_row,
                                veils_.empty() ? left_over : 3 * left_over);
    }

    void paint_layer(Objects objects, std::optional<Colour> background) {
        const Objects backdrops =
            objects.first(count_while(objects, [](const Object& object) { return object.backdrop; }));
        objects = objects.subspan(backdrops.size());
        Objects rest =
            objects.first(count_while(objects, [](const Object& object) { return !object.is_late(); }));
        const Objects late = objects.subspan(rest.size());
        veils_ = {};
        if (effects_ == nullptr) {
            for (const Object* object : late) {
                report.missing_effects |= needs_of(*object) - format_.effects;
            }
        } else if (!late.empty()) {
            veils_ = format_.hooks->collect_veils(*effects_, late);
        }

        const std::span<std::byte> backlog = lend_backlog(backdrops);
        rasterizer.begin_backlog(backlog);
        for (const Object* object : backdrops) {
            paint_object(*object, rest);
        }
        rasterizer.end_backlog();
        arena.give_back<std::byte>(backlog.size());
        if (background) {
            rasterizer.fill_open(*background, backdrops.empty());
        }
        const Occluders::Mark after_backdrops = occluders.mark();
        last_watcher_ = nullptr;
        keeps_occluders_ = false;
        for (; !rest.empty(); rest = rest.subspan(1)) {
            paint_object(*rest[0], rest.subspan(1));
            if (rest.data() == last_watcher_ && !keeps_occluders_) {
                occluders.forget_since(after_backdrops);
            }
        }
        if (!veils_.empty()) {
            format_.hooks->paint_veils(*effects_);
        }
    }

    [[nodiscard]] Effects needs_of(const Object& object) const {
        const bool is_foreign =
            (object.mesh.encodings & ~(1U << static_cast<int>(format_.texel_encoding))) != 0;
        return object.mesh.effects | pass.effects |
               (object.style != nullptr ? Effects::styles : Effects::none) |
               (is_foreign ? Effects::recoding : Effects::none);
    }

    /// `later` are the opaque objects that will be painted over it, farthest first.
    [[gnu::noinline]] void paint_object(const Object& object, Objects later) {
        const Rect rect = in_window(object.rect);
        if (rect.empty()) {
            return;
        }
        if (occluders.begin_object(object, rect)) {
            paint_watched(object, later);
        }
        occluders.end_object();
    }

    void paint_watched(const Object& object, Objects later) {
        // Loans lie one below the other, so together they are an array.
        static_assert(Arena::padded(sizeof(Occluders::Watcher)) == sizeof(Occluders::Watcher));
        std::span<Occluders::Watcher> watchers;
        const auto watch = [&](const Object& other, const Rect& rect, std::span<const Veil> veils) {
            auto* const room = rect.empty() || cannot_hide(pass.view, object, other)
                                   ? nullptr
                                   : arena.lend<Occluders::Watcher>(1);
            if (room != nullptr) {
                watchers = {new (room) Occluders::Watcher{
                                &other, rect, {other.projection, other.mesh.bounds.half}, veils},
                            watchers.size() + 1};
            }
            return room != nullptr;
        };
        for (Object* const& other : later) {
            if (other->far_z < object.near_z && object.options.depth_bias <= least_bias_) {
                break;
            }
            if (other->rect.overlaps(object.rect) && watch(*other, in_window(other->rect), {})) {
                last_watcher_ = last_watcher_ == nullptr ? &other : std::max(last_watcher_, &other);
            }
        }
        for (const VeilGroup& group : veils_) {
            if (group.rect.overlaps(in_window(object.rect)) &&
                watch(*group.object, group.rect, group.veils)) {
                keeps_occluders_ = true;
            }
        }
        occluders.set_watchers(watchers);
        paint_faces(object);
        arena.give_back<Occluders::Watcher>(watchers.size());
    }

    void paint_faces(const Object& object) {
        const bool inside = object.inside && window.rect().holds(pass.picture.rect());
        const Effects needs = needs_of(object);
        if (!any(needs - (format_.effects & (Effects::basic | Effects::doubled_texels))) && !object.is_late())
            [[likely]] {
            walker.paint(object, inside);
        } else if (effects_ != nullptr) {
            format_.hooks->paint_whole(*effects_, object, inside);
        } else {
            report.missing_effects |= needs - format_.effects;
        }
    }

    const PixelFormat& format_;
    EffectPainter* effects_;
    std::span<const VeilGroup> veils_;
    /// The place in the order after which nothing opaque needs the occluders kept so far, other than
    /// backdrops'.
    Object* const* last_watcher_ = nullptr;
    bool keeps_occluders_ = false; ///< For veils.
    Fixed least_bias_ = Fixed::max();
};

static_assert(Arena::padded(sizeof(BandPainter)) + Arena::alignment <= Renderer::fast_bytes(0));

} // namespace

std::size_t least_scratch_bytes(int rows, bool with_effects) {
    return Arena::padded(sizeof(BandPainter)) + (with_effects ? Arena::padded(sizeof(EffectPainter)) : 0) +
           raster::Coverage::fixed_bytes(rows);
}

void paint_pass(const QueuedPass& pass, const Surface& band, int top, std::span<std::byte> scratch,
                std::span<std::byte> fast, std::optional<Colour> background, Report& report) {
    const auto row = [](std::int64_t y) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(y, 0, max_picture_side));
    };
    const Rect shared =
        pass.drawable & Rect{0, row(top), band.size.width, row(std::int64_t{top} + band.size.height)};
    report.dropped_meshes += static_cast<std::uint32_t>(pass.objects.size() - pass.order.size());
    if (shared.empty()) {
        return;
    }
    const Surface surface =
        band.part({shared.left, shared.top - top, shared.right - shared.left, shared.bottom - shared.top});
    if (Arena::aligned(scratch).size() <
        least_scratch_bytes(surface.size.height, band.format->hooks != nullptr)) {
        report.dropped_meshes += static_cast<std::uint32_t>(pass.order.size());
        report.out_of_memory = true;
        return;
    }
    Arena arena{scratch};
    Arena fast_arena{fast};
    Arena& home =
        Arena::aligned(fast).size() >= least_scratch_bytes(surface.size.height, false) ? fast_arena : arena;
    void* const room = home.keep<BandPainter>(1);
    auto* const gaps = home.keep<raster::Coverage::Gap>(static_cast<std::size_t>(surface.size.height));
    auto* const painter = new (room)
        BandPainter{pass, surface, shared.moved(-pass.corner.x, -pass.corner.y), gaps, arena, report};
    painter->paint(pass.order, background);
    report.out_of_memory = report.out_of_memory || arena.ran_out();
    // Work that was refused would have asked for more. Doubling lets a caller that retries get there soon.
    report.scratch_bytes =
        std::max(report.scratch_bytes, (arena.needed() + fast_arena.needed()) * (arena.ran_out() ? 2 : 1));
}

} // namespace daub::geometry

#include "geometry/occluders.hpp"

#include <limits>

namespace daub::geometry {
namespace {

using raster::Rect;

constexpr Rect nowhere{max_picture_side, max_picture_side, 0, 0};

Rect enclosing(const Rect& a, const Rect& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

/// An object's depth bias as a height above a plane with this normal, for points in view units.
std::int32_t bias_height(const View& view, const Object& object, const Ints& normal) {
    if (object.options.depth_bias == 0) [[likely]] {
        return 0;
    }
    const Ints in_world{multiply_high(normal.x, view.across_scale),
                        multiply_high(normal.y, view.across_scale),
                        multiply_high(normal.z, view.depth_scale)};
    const std::int64_t height =
        scaled(std::int64_t{rough_length(in_world)} * object.options.depth_bias.raw, view.exponent - 30);
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(height, -(1 << 28), 1 << 28));
}

} // namespace

std::span<const Ints> ClipCorners::points() {
    const auto count = static_cast<std::size_t>(count_);
    if (indices_ != nullptr) {
        for (std::size_t i = 0; i < count; ++i) {
            points_[object_->mirrored ? count - 1 - i : i] =
                object_->projection.to_clip(positions_[indices_[i]]);
        }
        indices_ = nullptr;
    }
    return {points_.data(), count};
}

ClipPlane ClipCorners::plane(const View& view) {
    const std::span<const Ints> corners = points();
    const auto from_first = [&](std::size_t i) { return (corners[i] >> 1) - (corners[0] >> 1); };
    Longs area{};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        area = area + cross(from_first(i - 1), from_first(i));
    }
    const Ints normal = with_bits(area, 29);
    // The plane crosses the view, so its offset fits view units even where its corners do not.
    const auto offset =
        static_cast<std::int32_t>(scaled(-dot(normal, corners[0]), object_->projection.coarseness - 32));
    return {normal, offset - bias_height(view, *object_, normal)};
}

/// `lowest` and `highest` bound the dot_high of the plane's normal with some of the object's points.
Occluders::Side Occluders::side_of(const Occluder& occluder, const Object& object, std::int32_t lowest,
                                   std::int32_t highest) const {
    const int coarseness = object.projection.coarseness;
    const std::int32_t offset =
        (occluder.plane.offset + bias_height(view_, object, occluder.plane.normal)) >> coarseness;
    // Covers the rounding of transforms, about 2^-14 of the distance, and that of positions.
    const std::int32_t distance = std::max(std::abs(object.near_z), std::abs(occluder.near_z));
    const std::int32_t rounding = (distance >> 18) + (1 << std::max(view_.exponent - 1, 0)) +
                                  (1 << occluder.owner->projection.coarseness);
    const std::int32_t slack = (rounding >> coarseness) + 4;
    const bool above = highest + offset > slack;
    const bool below = lowest + offset < -slack;
    if (above != below) {
        return above ? Side::in_front : Side::behind;
    }
    if (above) {
        return Side::across;
    }
    return &object > occluder.owner ? Side::in_front : Side::behind;
}

Occluders::Side Occluders::side_of_box(const Occluder& occluder, const Object& object) const {
    if (object.far_z < occluder.near_z && object.options.depth_bias >= occluder.owner->options.depth_bias) {
        return Side::in_front;
    }
    const ClipBox box{object.projection, object.mesh.bounds};
    const Ints& normal = occluder.plane.normal;
    const std::int32_t middle = dot_high(normal, box.centre);
    const std::int32_t reach = std::abs(dot_high(normal, box.half_axes[0])) +
                               std::abs(dot_high(normal, box.half_axes[1])) +
                               std::abs(dot_high(normal, box.half_axes[2]));
    const Side side = side_of(occluder, object, middle - reach, middle + reach);
    // A side of the box that touches the plane may hold a face that lies in it, which has its own rule.
    const std::int32_t touching = side == Side::in_front ? middle - reach : middle + reach;
    return side == side_of(occluder, object, touching, touching) ? side : Side::across;
}

void Occluders::trace(Occluder& occluder, const Rect& rect) {
    raster::trace_outline(occluder.vertices(), occluder.count, rasterizer_.rows(), rect.top, rect.bottom);
}

bool Occluders::find_for(const Object& object, const Rect& rect) {
    candidates_ = nullptr;
    if (object.backdrop) {
        return !rasterizer_.coverage().hides(rect);
    }
    candidates_rect_ = nowhere;
    Rect hiding_rect = nowhere;
    for (Occluder* occluder = kept_; occluder != nullptr; occluder = occluder->next) {
        if (!occluder->rect.overlaps(rect)) {
            continue;
        }
        if (const Side side = side_of_box(*occluder, object); side != Side::in_front) {
            occluder->hides_whole_object = side == Side::behind;
            occluder->next_candidate = candidates_;
            candidates_ = occluder;
            candidates_rect_ = enclosing(candidates_rect_, occluder->rect);
            hiding_rect = side == Side::behind ? enclosing(hiding_rect, occluder->rect) : hiding_rect;
        }
    }
    if (!hiding_rect.holds(rect)) {
        return true;
    }
    rasterizer_.coverage().open(rect);
    for (Occluder* occluder = candidates_; occluder != nullptr; occluder = occluder->next_candidate) {
        if (occluder->hides_whole_object) {
            const Rect shared = occluder->rect & rect;
            trace(*occluder, shared);
            rasterizer_.take_rows(shared.top, shared.bottom);
        }
    }
    return !rasterizer_.coverage().full();
}

void Occluders::set_watchers(std::span<const Watcher> watchers) {
    watchers_ = watchers;
    watched_rect_ = nowhere;
    for (const Watcher& watcher : watchers) {
        watched_rect_ = enclosing(watched_rect_, watcher.rect);
    }
}

/// Two planes cross on a straight line of the screen. Narrows the rows to the occluder's side of it.
void Occluders::keep_nearer_part(const ClipPlane& occluder, const ClipPlane& face, const Rect& rect) {
    // Along the line of sight through (x, y), in guard-band widths, a plane's nearness is
    // -(terms . (x, y, 1)) / weight in perspective. Its depth is +(the same) in parallel.
    const auto terms = [&](const ClipPlane& plane) {
        return view_.is_parallel() ? Ints{multiply_high(plane.normal.x, view_.parallel_w),
                                          multiply_high(plane.normal.y, view_.parallel_w), plane.offset}
                                   : plane.normal;
    };
    const auto weight = [&](const ClipPlane& plane) {
        return view_.is_parallel() ? -plane.normal.z : plane.offset;
    };
    // The occluder is the nearer where this is negative.
    const Ints line =
        with_bits(times(terms(occluder), weight(face)) - times(terms(face), weight(occluder)), 29);

    // The crossing's x on each row, in 2^-16 of a pixel. It is measured from the picture's centre,
    // so that every band finds the same line.
    const raster::Point centre = window_.centre();
    const std::int64_t run = std::max<std::int32_t>(std::abs(line.x), 16);
    const std::int64_t sign = line.x < 0 ? 1 : -1;
    const std::int64_t half_step = sign * quotient(line.y, run, 15);
    std::int64_t crossing = sign * quotient(line.z, run, 16 + view_.guard_bits) +
                            (std::int64_t{centre.x} << 12) + 0x7FFF +
                            half_step * (2 * rect.top + 1 - centre.y / 8);
    for (raster::Row* row = rasterizer_.rows() + rect.top; row != rasterizer_.rows() + rect.bottom; ++row) {
        const auto x =
            static_cast<std::int32_t>(std::clamp<std::int64_t>(crossing, 0, max_picture_side << 16));
        if (line.x < 0) {
            row->left = std::max(row->left, x);
        } else {
            row->right = std::min(row->right, x);
        }
        crossing += 2 * half_step;
    }
}

bool Occluders::mask(const Object& object, const Rect& rect, ClipCorners& corners) {
    bool masked = false;
    std::optional<ClipPlane> plane;
    for (Occluder* occluder = candidates_; occluder != nullptr; occluder = occluder->next_candidate) {
        if (!occluder->rect.overlaps(rect)) {
            continue;
        }
        Side side = Side::behind;
        if (!occluder->hides_whole_object) {
            std::int32_t lowest = std::numeric_limits<std::int32_t>::max();
            std::int32_t highest = std::numeric_limits<std::int32_t>::min();
            for (const Ints& point : corners.points()) {
                const std::int32_t height = dot_high(occluder->plane.normal, point);
                lowest = std::min(lowest, height);
                highest = std::max(highest, height);
            }
            side = side_of(*occluder, object, lowest, highest);
        }
        if (side == Side::in_front) {
            continue;
        }
        if (!masked) {
            rasterizer_.coverage().open(rect);
            masked = true;
        }
        const Rect shared = occluder->rect & rect;
        trace(*occluder, shared);
        if (side == Side::across) {
            if (!plane) {
                plane = corners.plane(view_);
            }
            keep_nearer_part(occluder->plane, *plane, shared);
        }
        rasterizer_.take_rows(shared.top, shared.bottom);
        if (rasterizer_.coverage().full()) {
            break;
        }
    }
    return masked;
}

void Occluders::offer(const Object& object, const raster::Polygon& polygon, const Rect& rect,
                      ClipCorners& corners) {
    const std::span<const raster::Corner> on_screen{polygon.corners.data(),
                                                    static_cast<std::size_t>(polygon.count)};
    Occluder occluder{rect,
                      nullptr,
                      kept_,
                      &object,
                      {},
                      std::numeric_limits<std::int32_t>::max(),
                      static_cast<std::int16_t>(polygon.count),
                      false};
    for (const raster::Corner& corner : on_screen) {
        occluder.near_z = std::min(occluder.near_z, corner.depth << object.projection.coarseness);
    }
    bool has_plane = false;
    const auto may_hide = [&](const Watcher& watcher) {
        const Object& later = *watcher.object;
        if (!watcher.rect.overlaps(rect) ||
            (later.far_z < occluder.near_z && later.options.depth_bias >= object.options.depth_bias)) {
            return false;
        }
        if (!has_plane) {
            occluder.plane = corners.plane(view_);
            has_plane = true;
        }
        return side_of_box(occluder, later) != Side::in_front;
    };
    if (std::ranges::none_of(watchers_, may_hide)) {
        return;
    }
    if (void* room = arena_.keep<std::byte>(sizeof(Occluder) + on_screen.size() * sizeof(Vertex))) {
        kept_ = new (room) Occluder{occluder};
        std::ranges::transform(on_screen, kept_->vertices(),
                               [](const raster::Corner& corner) { return Vertex{corner.point}; });
    }
}

} // namespace daub::geometry

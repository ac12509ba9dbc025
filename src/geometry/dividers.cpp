#include "geometry/dividers.hpp"

#include <limits>

namespace daub::geometry {
namespace {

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

Side Divider::side_of(std::int32_t lowest, std::int32_t highest) const {
    const bool above = highest + offset > slack;
    const bool below = lowest + offset < -slack;
    if (above != below) {
        return above ? Side::in_front : Side::behind;
    }
    return above ? Side::across : in_plane;
}

Side Divider::side_of(const ClipBox& box) const {
    const std::int32_t middle = dot_high(normal, box.centre);
    std::int32_t reach = 0;
    for (const Ints& half : box.half_axes) {
        reach += std::abs(dot_high(normal, half));
    }
    // A side of the box that touches the plane may hold a face that lies in it, which has its own rule.
    const Side lowest = side_of(middle - reach, middle - reach);
    return lowest == side_of(middle + reach, middle + reach) ? lowest : Side::across;
}

Divider Divider::of(const View& view, const ClipPlane& plane, const Object& owner, std::int32_t near_z,
                    const Object& object) {
    const int coarseness = object.projection.coarseness;
    // Covers the rounding of transforms, about 2^-14 of the distance, and that of positions.
    const std::int32_t distance = std::max(std::abs(object.near_z), std::abs(near_z));
    const std::int32_t rounding =
        (distance >> 18) + (1 << std::max(view.exponent - 1, 0)) + (1 << owner.projection.coarseness);
    return {plane.normal, (plane.offset + bias_height(view, object, plane.normal)) >> coarseness,
            (rounding >> coarseness) + 4, &object > &owner ? Side::in_front : Side::behind};
}

Side Divider::side_of(std::span<const Ints> points) const {
    std::int32_t lowest = std::numeric_limits<std::int32_t>::max();
    std::int32_t highest = std::numeric_limits<std::int32_t>::min();
    for (const Ints& point : points) {
        const std::int32_t height = dot_high(normal, point);
        lowest = raster::smaller(lowest, height);
        highest = raster::larger(highest, height);
    }
    return side_of(lowest, highest);
}

Crossing Crossing::of(const View& view, const Window& window, const ClipPlane& occluder,
                      const ClipPlane& face, std::int32_t top) {
    // Along the line of sight through (x, y), in guard-band widths, a plane's nearness is
    // -(terms . (x, y, 1)) / weight in perspective. Its depth is +(the same) in parallel.
    const auto terms = [&](const ClipPlane& plane) {
        return view.is_parallel() ? Ints{multiply_high(plane.normal.x, view.parallel_w),
                                         multiply_high(plane.normal.y, view.parallel_w), plane.offset}
                                  : plane.normal;
    };
    const auto weight = [&](const ClipPlane& plane) {
        return view.is_parallel() ? -plane.normal.z : plane.offset;
    };
    // The occluder is the nearer where this is negative.
    const Ints line =
        with_bits(times(terms(occluder), weight(face)) - times(terms(face), weight(occluder)), 29);

    // Measured from the picture's centre, so that every band finds the same line.
    const raster::Point centre = window.centre();
    const std::int64_t run = std::max<std::int32_t>(std::abs(line.x), 16);
    const std::int64_t sign = line.x < 0 ? 1 : -1;
    const std::int64_t half_step = sign * quotient(line.y, run, 15);
    return {top,
            sign * quotient(line.z, run, 16 + view.guard_bits) + (std::int64_t{centre.x} << 12) + 0x7FFF +
                half_step * (2 * top + 1 - centre.y / 8),
            2 * half_step, line.x < 0};
}

Side Crossing::side_in(const raster::Rect& rect) const {
    const auto [least, most] = std::minmax({x >> 16, (x + step * (rect.bottom - rect.top - 1)) >> 16});
    if (most <= rect.left || least >= rect.right) {
        return (most <= rect.left) == occluder_on_right ? Side::behind : Side::in_front;
    }
    return Side::across;
}

void Crossing::trim(const raster::Rows& rows) const {
    std::int64_t at = x + step * (rows.top - top);
    for (raster::Row* row = rows.first; row != rows.end; ++row, at += step) {
        const auto edge = static_cast<std::int32_t>(std::clamp<std::int64_t>(at, 0, max_picture_side << 16));
        if (occluder_on_right) {
            row->left = raster::larger(row->left, edge);
        } else {
            row->right = raster::smaller(row->right, edge);
        }
    }
}

} // namespace daub::geometry

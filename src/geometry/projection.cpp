#include "geometry/projection.hpp"

namespace daub::geometry {
namespace {

using Axis = std::int32_t Ints::*;

/// Half the box's extent in `axis` - slope x Z, for a Q15 slope.
[[gnu::always_inline]] inline std::int32_t sheared_extent(const ClipBox& box, Axis axis, std::int32_t slope) {
    const auto term = [&](const Ints& half) {
        return std::abs((half.*axis >> 1) - isa::multiply_word_half(half.z, slope));
    };
    return term(box.half_axes[0]) + term(box.half_axes[1]) + term(box.half_axes[2]) + 8;
}

} // namespace

ClipBox::ClipBox(const Projection& projection, const Box& box) : centre{projection.to_clip(box.centre)} {
    const Ints half = raw(box.half) << projection.shift;
    const auto column = [&](Axis axis) {
        return Ints{multiply_high(projection.rows[0].*axis, half.*axis),
                    multiply_high(projection.rows[1].*axis, half.*axis),
                    multiply_high(projection.rows[2].*axis, half.*axis)};
    };
    half_axes = {column(&Ints::x), column(&Ints::y), column(&Ints::z)};
}

Window::Window(const View& view, int top, Size size)
    : centre_{view.size.width * 8, view.size.height * 8 - top * 16},
      to_half_subpixels_{22 - view.guard_bits}, rect_{0, 0, size.width, size.height} {
    const auto slope = [&](std::int32_t pixel, std::int32_t centre) {
        return (pixel * 16 - centre) << 11 >> view.guard_bits;
    };
    slopes_ = {slope(-1, centre_.x), slope(-1, centre_.y), slope(size.width + 1, centre_.x),
               slope(size.height + 1, centre_.y)};
}

bool Window::beyond_a_side(const Projection& projection, const ClipBox& box) const {
    const std::int32_t w = projection.w(box.centre);
    const auto beyond = [&](Axis axis, std::int32_t slope, std::int32_t outwards) {
        const std::int32_t height = (box.centre.*axis >> 1) - isa::multiply_word_half(w, slope);
        return height * outwards > sheared_extent(box, axis, projection.parallel_w != 0 ? 0 : slope);
    };
    return beyond(&Ints::x, slopes_.left, -1) || beyond(&Ints::x, slopes_.right, 1) ||
           beyond(&Ints::y, slopes_.top, -1) || beyond(&Ints::y, slopes_.bottom, 1);
}

Outline Window::outline(const Projection& projection, const ClipBox& box) const {
    const std::int32_t half_depth =
        std::abs(box.half_axes[0].z) + std::abs(box.half_axes[1].z) + std::abs(box.half_axes[2].z) + 4;
    Outline outline{{}, box.centre.z - half_depth, box.centre.z + half_depth};
    if (outline.far_z < projection.near_z || outline.near_z > projection.far_z) {
        return outline;
    }
    const bool parallel = projection.parallel_w != 0;
    const std::int32_t w = projection.w(box.centre);
    const std::int32_t least_w = parallel ? w : outline.near_z;
    const bool projects = (parallel || least_w >= projection.near_z) &&
                          std::max(std::abs(box.centre.x), std::abs(box.centre.y)) < w - (w >> 8);
    // The rectangle below is loose when the box is deep for its distance.
    if ((!projects || half_depth > least_w >> 2) && beyond_a_side(projection, box)) {
        return outline;
    }
    constexpr std::int32_t anywhere = 2 * max_picture_side;
    outline.rect = {-anywhere, -anywhere, anywhere, anywhere};
    if (!projects) {
        return outline;
    }

    // Measured from the line of sight through its centre, the box is no wider on screen than its sheared
    // extent at its nearest depth.
    const raster::Point middle = to_screen(box.centre, w);
    const auto extent = [&](Axis axis, std::int32_t from_centre) {
        const std::int32_t slope = parallel ? 0 : from_centre << (to_half_subpixels_ - 9) >> 2;
        return sheared_extent(box, axis, slope) + (half_depth >> (24 - to_half_subpixels_));
    };
    const Ints half{extent(&Ints::x, middle.x - centre_.x), extent(&Ints::y, middle.y - centre_.y), 0};
    if (std::max(half.x, half.y) <= least_w) {
        const raster::Point corner = to_screen(half, least_w);
        const std::int32_t across = 2 * (corner.x - centre_.x) + 8;
        const std::int32_t down = 2 * (corner.y - centre_.y) + 8;
        outline.rect = {raster::first_pixel(middle.x - across), raster::first_pixel(middle.y - down),
                        raster::first_pixel(middle.x + across), raster::first_pixel(middle.y + down)};
    }
    return outline;
}

} // namespace daub::geometry

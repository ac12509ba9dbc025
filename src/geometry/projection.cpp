#include "geometry/projection.hpp"

namespace daub::geometry {
namespace {

using Axis = std::int32_t Ints::*;

/// Never less than the true one.
std::int32_t rough_hypotenuse(std::int32_t a, std::int32_t b) {
    return raster::larger(a, b) + (raster::smaller(a, b) >> 1) + 8;
}

/// Half the box's extent in `axis` - slope x Z, for a Q15 slope.
[[gnu::always_inline]] inline std::int32_t sheared_extent(const ClipBox& box, Axis axis, std::int32_t slope) {
    const auto term = [&](const Ints& half) {
        return std::abs((half.*axis >> 1) - isa::multiply_word_half(half.z, slope));
    };
    return term(box.half_axes[0]) + term(box.half_axes[1]) + term(box.half_axes[2]) + 8;
}

} // namespace

[[gnu::hot]] ClipBox::ClipBox(const Projection& projection, const Box& box) : ClipBox{projection, box.half} {
    centre = projection.to_clip(box.centre);
}

[[gnu::hot]] [[gnu::noinline]] ClipBox::ClipBox(const Projection& projection, const Vec3& box_half)
    : centre{projection.rows[0][3], projection.rows[1][3], projection.rows[2][3]} {
    const Ints half = raw(box_half) << projection.shift;
    const auto column = [&](std::size_t axis, std::int32_t length) {
        return Ints{multiply_high(projection.rows[0][axis], length),
                    multiply_high(projection.rows[1][axis], length),
                    multiply_high(projection.rows[2][axis], length)};
    };
    half_axes = {column(0, half.x), column(1, half.y), column(2, half.z)};
}

Window::Window(const View& view, const raster::Rect& part)
    : centre_{view.size.width * 8 - part.left * 16, view.size.height * 8 - part.top * 16},
      to_subpixels_{24 - view.guard_bits}, scaled_centre_{(2 * centre_.x + 1) << (to_subpixels_ - 1),
                                                          (2 * centre_.y + 1) << (to_subpixels_ - 1)},
      rect_{part.moved(-part.left, -part.top)} {
    far_corner_ = {rect_.right << raster::subpixel_bits, rect_.bottom << raster::subpixel_bits};
    const auto slope = [&](std::int32_t pixel, std::int32_t centre) {
        return (pixel * 16 - centre) << 11 >> view.guard_bits;
    };
    slopes_ = {slope(-1, centre_.x), slope(-1, centre_.y), slope(rect_.right + 1, centre_.x),
               slope(rect_.bottom + 1, centre_.y)};
}

[[gnu::hot]] std::uint32_t Window::outside(std::int32_t x, std::int32_t y) const {
    // The planes are a pixel outside the window, and this allows for rounding too.
    constexpr std::int32_t margin = 24;
    return off_window | (x < -margin ? beyond_left : 0U) | (y < -margin ? beyond_top : 0U) |
           (x > far_corner_.x + margin ? beyond_right : 0U) |
           (y > far_corner_.y + margin ? beyond_bottom : 0U);
}

std::uint32_t Window::outside(const Projection& projection, std::int32_t x, std::int32_t y,
                              std::int32_t z) const {
    const std::int32_t w = projection.w({x, y, z});
    const auto height = [w](std::int32_t value, std::int32_t slope) {
        return (value >> 1) - isa::multiply_word_half(w, slope);
    };
    return needs_clipping | (z < projection.near_z ? beyond_near : 0U) |
           (z > projection.far_z ? beyond_far : 0U) | (height(x, slopes_.left) < -1 ? beyond_left : 0U) |
           (height(y, slopes_.top) < -1 ? beyond_top : 0U) |
           (height(x, slopes_.right) > 1 ? beyond_right : 0U) |
           (height(y, slopes_.bottom) > 1 ? beyond_bottom : 0U);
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

[[gnu::hot]] Outline Window::outline(const Projection& projection, const ClipBox& box) const {
    const std::int32_t half_depth =
        raster::smaller(std::abs(box.half_axes[0].z) + std::abs(box.half_axes[1].z) +
                            std::abs(box.half_axes[2].z),
                        box.radius_deep) +
        4;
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
        const std::int32_t slope = parallel ? 0 : slope_of(from_centre);
        const std::int32_t of_sphere = rough_hypotenuse(
            box.radius_across >> 1, std::abs(isa::multiply_word_half(box.radius_deep, slope)));
        return raster::smaller(sheared_extent(box, axis, slope), of_sphere) +
               (half_depth >> std::min(26 - to_subpixels_, 12));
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

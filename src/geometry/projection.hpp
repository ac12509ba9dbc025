// From a mesh's own space to clip space and the screen.
#pragma once

#include "geometry/view.hpp"
#include "raster/polygon.hpp"
#include <daub/mesh.hpp>

namespace daub::geometry {

/// Takes one mesh's positions to clip space, in the mesh's own units: view units x 2^coarseness.
/// A mesh is as much coarser as it needs to be for all of it to fit 31 bits.
struct Projection {
    int shift;   ///< A position is shifted left by this, so that a row's product is a high word.
    Ints centre; ///< Of the mesh's bounds, shifted.
    Matrix rows; ///< Each ends with the centre's place in clip space.
    std::int32_t near_z;
    std::int32_t far_z;
    std::int32_t parallel_w;
    int coarseness;

    [[gnu::always_inline]] [[nodiscard]] Ints to_clip(const Vec3& position) const {
        const Ints p = (raw(position) << shift) - centre;
        const auto [x, y, z] = isa::apply_matrix(rows, p.x, p.y, p.z);
        return {x, y, z};
    }

    [[nodiscard]] std::int32_t w(const Ints& point) const { return parallel_w != 0 ? parallel_w : point.z; }
};

/// A box in clip space.
struct ClipBox {
    Ints centre;
    std::array<Ints, 3> half_axes;
    /// The half width and half depth of a sphere about the centre that also holds all that matters.
    std::int32_t radius_across = 1 << 30;
    std::int32_t radius_deep = 1 << 30;

    ClipBox(const Projection& projection, const Box& box);

    /// Of the mesh's own bounds, whose centre the projection knows.
    ClipBox(const Projection& projection, const Vec3& box_half);
};

/// What a box may cover.
struct Outline {
    raster::Rect rect; ///< May reach past the window; empty if the box is out of view.
    std::int32_t near_z;
    std::int32_t far_z;
};

// Flags for where a point lies. A face whose corners are all beyond the same plane is out of view.
inline constexpr std::uint32_t beyond_left = 1;
inline constexpr std::uint32_t beyond_top = 2;
inline constexpr std::uint32_t beyond_right = 4;
inline constexpr std::uint32_t beyond_bottom = 8;
inline constexpr std::uint32_t beyond_near = 16;
inline constexpr std::uint32_t beyond_far = 32;
inline constexpr std::uint32_t beyond_any_plane = 63;
inline constexpr std::uint32_t off_window = 64;
inline constexpr std::uint32_t needs_clipping = 128;

/// Part of a picture. Its own pixels are counted from its top left corner.
class Window {
public:
    Window() = default;
    Window(const View& view, const raster::Rect& part);

    [[nodiscard]] const raster::Rect& rect() const { return rect_; }

    /// The picture's centre, in sixteenths of a pixel.
    [[nodiscard]] raster::Point centre() const { return centre_; }

    [[nodiscard]] int guard_bits() const { return 24 - to_subpixels_; }

    /// Whether nothing in the rectangle can reach the guard band's sides.
    [[nodiscard]] bool guards(const raster::Rect& pixels) const {
        const std::int32_t reach = (1 << guard_bits()) - 4;
        const std::int32_t x = centre_.x >> raster::subpixel_bits;
        const std::int32_t y = centre_.y >> raster::subpixel_bits;
        return raster::Rect{x - reach, y - reach, x + reach, y + reach}.holds(pixels);
    }

    /// For a point whose X and Y are no larger than w, which is positive.
    [[gnu::always_inline]] [[nodiscard]] raster::Point to_screen(const Ints& point, std::int32_t w) const {
        const int zeros = leading_zeros(static_cast<std::uint32_t>(w));
        const std::int32_t reciprocal = short_reciprocal(static_cast<std::uint32_t>(w) << zeros);
        return {isa::multiply_add_word_half(point.x << (zeros - 2), reciprocal, scaled_centre_.x) >>
                    to_subpixels_,
                isa::multiply_add_word_half(point.y << (zeros - 2), reciprocal, scaled_centre_.y) >>
                    to_subpixels_};
    }

    /// Whether no edge between such points can reach a pixel outside the window.
    [[gnu::always_inline]] [[nodiscard]] bool holds(raster::Point point) const {
        return static_cast<std::uint32_t>(point.x) <= static_cast<std::uint32_t>(far_corner_.x) &&
               static_cast<std::uint32_t>(point.y) <= static_cast<std::uint32_t>(far_corner_.y);
    }

    /// For a point that holds() refuses, and for one that needs clipping.
    [[nodiscard]] std::uint32_t outside(std::int32_t x, std::int32_t y) const;
    [[nodiscard]] std::uint32_t outside(const Projection& projection, std::int32_t x, std::int32_t y,
                                        std::int32_t z) const;

    /// A point's X / W or Y / W in Q15, from its distance to the centre.
    [[nodiscard]] std::int32_t slope_of(std::int32_t from_centre) const {
        return from_centre << to_subpixels_ >> 13;
    }

    /// The same for the sides of some of the window's pixels, a little widened.
    [[nodiscard]] raster::Rect slopes_of(const raster::Rect& pixels) const {
        return {slope_of((pixels.left << 4) - centre_.x) - 2, slope_of((pixels.top << 4) - centre_.y) - 2,
                slope_of((pixels.right << 4) - centre_.x) + 2,
                slope_of((pixels.bottom << 4) - centre_.y) + 2};
    }

    [[nodiscard]] Outline outline(const Projection& projection, const ClipBox& box) const;

private:
    [[nodiscard]] bool beyond_a_side(const Projection& projection, const ClipBox& box) const;

    raster::Point centre_;
    int to_subpixels_;            ///< From X / W in Q28.
    raster::Point scaled_centre_; ///< In the same Q28, and with a half for rounding.
    raster::Point far_corner_;
    raster::Rect rect_;
    raster::Rect slopes_; ///< X / W and Y / W just outside the sides, in Q15.
};

} // namespace daub::geometry

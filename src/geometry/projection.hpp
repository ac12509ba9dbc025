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
    std::array<Ints, 3> rows;
    Ints centre_in_clip;
    std::int32_t near_z;
    std::int32_t far_z;
    std::int32_t parallel_w;
    int coarseness;

    [[gnu::always_inline]] [[nodiscard]] Ints to_clip(const Vec3& position) const {
        const Ints p = (raw(position) << shift) - centre;
        return Ints{dot_high(rows[0], p), dot_high(rows[1], p), dot_high(rows[2], p)} + centre_in_clip;
    }

    [[nodiscard]] std::int32_t w(const Ints& point) const { return parallel_w != 0 ? parallel_w : point.z; }
};

/// A box in clip space.
struct ClipBox {
    Ints centre;
    std::array<Ints, 3> half_axes;

    ClipBox(const Projection& projection, const Box& box);
};

/// What a box may cover.
struct Outline {
    raster::Rect rect; ///< May reach past the window; empty if the box is out of view.
    std::int32_t near_z;
    std::int32_t far_z;
};

/// Some of a picture's rows. Its own pixels are counted from the first of them.
class Window {
public:
    Window(const View& view, int top, Size size);

    [[nodiscard]] const raster::Rect& rect() const { return rect_; }

    /// The picture's centre, in sixteenths of a pixel.
    [[nodiscard]] raster::Point centre() const { return centre_; }

    /// For a point whose X and Y are no larger than w, which is positive.
    [[gnu::always_inline]] [[nodiscard]] raster::Point to_screen(const Ints& point, std::int32_t w) const {
        const int zeros = leading_zeros(static_cast<std::uint32_t>(w));
        const std::int32_t reciprocal = normal_reciprocal(static_cast<std::uint32_t>(w) << zeros);
        return {centre_.x +
                    (((multiply_high(point.x << (zeros - 2), reciprocal) >> to_half_subpixels_) + 1) >> 1),
                centre_.y +
                    (((multiply_high(point.y << (zeros - 2), reciprocal) >> to_half_subpixels_) + 1) >> 1)};
    }

    [[nodiscard]] Outline outline(const Projection& projection, const ClipBox& box) const;

private:
    [[nodiscard]] bool beyond_a_side(const Projection& projection, const ClipBox& box) const;

    raster::Point centre_;
    int to_half_subpixels_; ///< From X / W in Q27.
    raster::Rect rect_;
    raster::Rect slopes_; ///< X / W and Y / W just outside the sides, in Q15.
};

} // namespace daub::geometry

#pragma once

#include "geometry/triple.hpp"
#include <daub/camera.hpp>
#include <daub/light.hpp>
#include <daub/panel.hpp>

namespace daub::geometry {

/// A camera and a light, prepared for one picture.
///
/// Clip space has X to the right, Y down and Z ahead, in view units. A point appears 2^guard_bits x X / W
/// pixels from the picture's centre, where W is Z in perspective and a constant in parallel. Polygons are
/// only cut at |X| = W and |Y| = W, well outside the picture; the rasterizer does the rest.
struct View {
    Size size; ///< X, Y and this are as the picture lies in memory.
    Vec3 eye;
    Ints forward;              ///< Unit, Q30.
    std::array<Ints, 3> rows;  ///< World directions to clip space, Q30.
    std::int32_t across_scale; ///< The length of the first two rows, Q30.
    std::int32_t depth_scale;  ///< The length of the last.
    int exponent;              ///< A Fixed's last bit is 2^exponent view units.
    int guard_bits;
    std::int32_t near_z; ///< At most 2^29 either way, as are the next two.
    std::int32_t far_z;
    std::int32_t parallel_w; ///< 0 in perspective.

    Ints to_sun;          ///< Q14, of length 1 - ambient.
    std::int32_t ambient; ///< Q14.

    bool mirrored; ///< By the panel.

    Ints right; ///< Of the upright picture. Unit, Q30.
    Ints up;

    [[nodiscard]] bool is_parallel() const { return parallel_w != 0; }

    /// A distance along the view in view units.
    [[nodiscard]] std::int64_t depth_of(Fixed distance) const {
        return scaled(long_product(distance.raw, depth_scale), exponent - 30);
    }
};

/// The unit vector in Q30.
Ints unit(const Longs& v);

/// False if the picture is empty or too large, or the camera sees nothing.
bool make_view(const Panel& panel, const Camera& camera, const Light& light, View& view);

} // namespace daub::geometry

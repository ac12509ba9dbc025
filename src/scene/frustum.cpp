#include "scene/frustum.hpp"

#include "math/reciprocal.hpp"
#include "scene/inside.hpp"

#include <algorithm>
#include <cstdlib>

namespace daub::scene {

namespace {

/// A camera's axes are of unit length as a rule, and seeing so is far cheaper than making them so.
[[gnu::noinline]] Vec3 unit(const Vec3& axis) {
    const std::int64_t square = long_product(axis.x.raw >> 2, axis.x.raw >> 2) +
                                long_product(axis.y.raw >> 2, axis.y.raw >> 2) +
                                long_product(axis.z.raw >> 2, axis.z.raw >> 2);
    return std::abs(square - (1 << 28)) < 1 << 16 ? axis : normalized(axis);
}

} // namespace

Frustum::Frustum(const Camera& camera, Size picture)
    : pose_{unit(camera.pose.x_axis), unit(camera.pose.y_axis), unit(camera.pose.z_axis), camera.pose.origin},
      near_distance_{camera.near_distance}, far_distance_{camera.far_distance} {
    // Two pixels more, for points, lines and the rounding of the planes.
    const std::int64_t pixel = quotient(camera.half_height.raw, std::max(picture.height, 1), 12) + 1;
    for (const std::size_t axis : {0U, 1U}) {
        const Fixed half =
            detail::saturate((pixel * ((axis == 0 ? picture.width : picture.height) + 4) >> 12) + 1);
        const Fixed secant =
            saturated_sum(std::max<Fixed>(half, 1), Fixed::from_raw(std::min<Fixed>(half, 1).raw * 27 >> 6));
        sides_[axis] = camera.is_parallel ? Sides{0, half, 1} : Sides{half, 0, secant};
    }
}

unsigned Frustum::planes_excluding(const Sphere& sphere) const {
    // In Q14, so that differences of points and sums of lengths fit.
    const auto from_eye = [](Fixed point, Fixed eye) { return (point.raw >> 2) - (eye.raw >> 2); };
    const std::int32_t x = from_eye(sphere.centre.x, pose_.origin.x);
    const std::int32_t y = from_eye(sphere.centre.y, pose_.origin.y);
    const std::int32_t z = from_eye(sphere.centre.z, pose_.origin.z);
    const auto along = [&](const Vec3& axis) {
        return static_cast<std::int32_t>(
            (long_product(x, axis.x.raw) + long_product(y, axis.y.raw) + long_product(z, axis.z.raw)) >> 16);
    };
    const std::int32_t ahead = -along(pose_.z_axis);
    const std::int32_t radius =
        (sphere.radius.raw >> 2) + static_cast<std::int32_t>(magnitude_bits(ahead) >> 11) + 4;
    unsigned planes = (std::int64_t{ahead} + radius < near_distance_.raw >> 2 ? 1U : 0U) |
                      (std::int64_t{ahead} - radius > far_distance_.raw >> 2 ? 2U : 0U);
    for (const std::size_t axis : {0U, 1U}) {
        const Sides& sides = sides_[axis];
        const std::int64_t across = std::int64_t{along(axis == 0 ? pose_.x_axis : pose_.y_axis)} << 16;
        const std::int64_t limit = long_product(ahead, sides.slope.raw) +
                                   long_product(radius, sides.secant.raw) +
                                   (std::int64_t{sides.offset.raw} << 14);
        planes = planes << 2 | (across > limit ? 1U : 0U) | (-across > limit ? 2U : 0U);
    }
    return planes;
}

} // namespace daub::scene

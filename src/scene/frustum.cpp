#include "scene/frustum.hpp"

#include "math/reciprocal.hpp"

#include <algorithm>

namespace daub::scene {

using portable::long_product;

Frustum::Frustum(const Camera& camera, Size picture)
    : pose_{normalized(camera.pose.x_axis), normalized(camera.pose.y_axis), normalized(camera.pose.z_axis),
            camera.pose.origin},
      near_distance_{camera.near_distance}, far_distance_{camera.far_distance} {
    // Two pixels more, for points, lines and the rounding of the planes.
    const auto half_view = [&](int pixels) {
        return detail::saturate(
            quotient(long_product(camera.half_height.raw, pixels + 4), std::max(picture.height, 1), 0) + 4);
    };
    for (const std::size_t axis : {0U, 1U}) {
        const Fixed half = half_view(axis == 0 ? picture.width : picture.height);
        const Vec2 slope = camera.is_parallel ? Vec2{1, 0} : normalized(Vec2{1, half});
        sides_[axis] = {slope.x, slope.y, camera.is_parallel ? half : 0};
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
    const std::int64_t radius =
        (sphere.radius.raw >> 2) + static_cast<std::int32_t>(magnitude_bits(ahead) >> 13) + 4;
    unsigned planes = (ahead + radius < near_distance_.raw >> 2 ? 1U : 0U) |
                      (ahead - radius > far_distance_.raw >> 2 ? 2U : 0U);
    for (const std::size_t axis : {0U, 1U}) {
        const Sides& sides = sides_[axis];
        const std::int64_t across =
            long_product(along(axis == 0 ? pose_.x_axis : pose_.y_axis), sides.cosine.raw);
        const std::int64_t limit =
            long_product(ahead, sides.sine.raw) + ((radius + (sides.offset.raw >> 2)) << 16);
        planes = planes << 2 | (across > limit ? 1U : 0U) | (-across > limit ? 2U : 0U);
    }
    return planes;
}

} // namespace daub::scene

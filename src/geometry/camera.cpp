#include <daub/camera.hpp>

#include "geometry/triple.hpp"

#include <algorithm>

namespace daub {

Camera Camera::perspective(const Transform& pose, Angle vertical_field_of_view, Fixed near_distance,
                           Fixed far_distance) {
    return {pose, tan(Angle::from_raw(vertical_field_of_view.raw / 2)), near_distance, far_distance, false};
}

Camera Camera::parallel(const Transform& pose, Fixed height, Fixed near_distance, Fixed far_distance) {
    return {pose, Fixed::from_raw(height.raw / 2), near_distance, far_distance, true};
}

namespace {

/// Half the view's height at `distance`, in Q32.
std::int64_t half_height_at(const Camera& camera, Fixed distance) {
    return std::int64_t{camera.half_height.raw} * (camera.is_parallel ? Fixed{1} : distance).raw;
}

Transform without_scale(const Transform& pose) {
    return {normalized(pose.x_axis), normalized(pose.y_axis), normalized(pose.z_axis), pose.origin};
}

} // namespace

std::optional<Vec3> project(const Camera& camera, Size picture, const Vec3& point) {
    const Transform pose = without_scale(camera.pose);
    // Unlike a difference of points, a difference of these 64-bit sums cannot wrap.
    const auto along = [&](const Vec3& axis) {
        const geometry::Ints unit = geometry::raw(axis);
        return (dot(unit, geometry::raw(point)) - dot(unit, geometry::raw(pose.origin)) + 0x8000) >> 16;
    };
    const std::int64_t ahead = -along(pose.z_axis);
    const Fixed distance = detail::saturate(ahead);
    const std::int64_t half_height = half_height_at(camera, distance);
    if (ahead < camera.near_distance.raw || ahead > camera.far_distance.raw || half_height <= 0) {
        return std::nullopt;
    }
    const auto to_pixels = [&](std::int64_t offset, int side) {
        const std::int64_t from_centre =
            quotient(offset * picture.height, std::max<std::int64_t>(half_height, 1 << 14), 31);
        return detail::saturate((std::int64_t{side} << 15) + from_centre);
    };
    return Vec3{to_pixels(along(pose.x_axis), picture.width), to_pixels(-along(pose.y_axis), picture.height),
                distance};
}

Vec3 unproject(const Camera& camera, Size picture, const Vec3& pixel_and_distance) {
    const Fixed distance = pixel_and_distance.z;
    const std::int64_t pixel_size =
        quotient(half_height_at(camera, distance), std::max(picture.height, 1), 1);
    const int excess = std::max(bit_width(magnitude_bits(pixel_size)) - 30, 0);
    const auto from_pixels = [&](Fixed pixels, int side) {
        const std::int64_t from_centre = pixels.raw - (std::int64_t{side} << 15);
        return detail::saturate(scaled(from_centre * (pixel_size >> excess), excess - 32));
    };
    return without_scale(camera.pose) * Vec3{from_pixels(pixel_and_distance.x, picture.width),
                                             -from_pixels(pixel_and_distance.y, picture.height), -distance};
}

} // namespace daub

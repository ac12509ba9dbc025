#include "geometry/view.hpp"

#include "math/q30.hpp"
#include "raster/polygon.hpp"

namespace daub::geometry {
namespace {

Ints unit(const Vec3& v) {
    return geometry::unit(widen(raw(v)));
}

Ints scale(const Ints& v, std::int32_t factor_q30) {
    return narrow(times(v, factor_q30) >> 30);
}

} // namespace

Ints unit(const Longs& v) {
    const auto [x, y, z] = math::unit_q30<3>({v.x, v.y, v.z});
    return {x, y, z};
}

[[gnu::cold]] bool make_view(const Panel& panel, const Camera& camera, const Light& light, View& view) {
    const Size picture = panel.picture();
    const int longer_side = std::max(picture.width, picture.height);
    if (std::min(picture.width, picture.height) < 1 || longer_side > max_picture_side ||
        camera.half_height <= 0 || camera.far_distance <= camera.near_distance ||
        (!camera.is_parallel && camera.far_distance <= 0)) {
        return false;
    }
    view.size = panel.size;
    view.mirrored = panel.mirrored;
    view.parallel_w = 0;
    view.eye = camera.pose.origin;
    // A wider band spares more polygons from clipping, and leaves less precision for the far end of a floor.
    const int least_guard = std::max(longer_side, std::min(longer_side + longer_side / 4, 512));
    view.guard_bits = std::max(bit_width(static_cast<std::uint32_t>(least_guard) - 1), 6);

    // How far from the axis the guard band ends, in Q24: at a distance of 1, or everywhere in parallel.
    const std::int64_t guard = quotient(camera.half_height.raw, picture.height, view.guard_bits + 1 + 8);
    constexpr std::int64_t one = std::int64_t{1} << 24;
    view.across_scale = view.depth_scale = math::one_q30;
    if (!camera.is_parallel && guard > one) {
        view.across_scale = static_cast<std::int32_t>(quotient(one, guard, 30));
    } else if (!camera.is_parallel) {
        view.depth_scale = static_cast<std::int32_t>(guard << 6);
    }
    view.forward = -unit(camera.pose.z_axis);
    view.right = unit(camera.pose.x_axis);
    view.up = unit(camera.pose.y_axis);
    const std::size_t across = panel.is_transposed() ? 1 : 0;
    view.rows[across] = scale(panel.reverses_x() ? -view.right : view.right, view.across_scale);
    view.rows[1 - across] = scale(panel.reverses_y() ? view.up : -view.up, view.across_scale);
    view.rows[2] = scale(view.forward, view.depth_scale);

    const std::uint64_t reach = daub::magnitude_bits(camera.near_distance.raw) |
                                daub::magnitude_bits(camera.far_distance.raw) |
                                static_cast<std::uint64_t>(camera.is_parallel ? guard >> 8 : 0);
    view.exponent = std::min(29 - bit_width(reach), 12);
    view.near_z = static_cast<std::int32_t>(view.depth_of(camera.near_distance));
    view.far_z = static_cast<std::int32_t>(view.depth_of(camera.far_distance));
    if (camera.is_parallel) {
        view.parallel_w =
            std::max<std::int32_t>(static_cast<std::int32_t>(scaled(guard, view.exponent - 8)), 1);
    }

    view.ambient = std::clamp<std::int32_t>(light.ambient.raw >> 2, 0, raster::full_brightness);
    view.to_sun = scale(-unit(light.direction), raster::full_brightness - view.ambient);
    return true;
}

} // namespace daub::geometry

#pragma once

#include <daub/angle.hpp>
#include <daub/surface.hpp>
#include <daub/transform.hpp>

#include <optional>

namespace daub {

/// Looks down its pose's -Z, with +Y at the top of the picture. Pixels are square.
struct Camera {
    /// Named because Clang 14 refuses a decimal literal as a default argument.
    static constexpr Fixed default_near_distance = 0.1_fx;

    static Camera perspective(const Transform& pose, Angle vertical_field_of_view,
                              Fixed near_distance = default_near_distance, Fixed far_distance = 1000);

    /// `height` is how much of the world the picture shows from top to bottom.
    static Camera parallel(const Transform& pose, Fixed height, Fixed near_distance = 0,
                           Fixed far_distance = 1000);

    Transform pose; ///< Camera to world. Its scale is ignored.
    /// Half the height of the view: at a distance of 1 in perspective, and everywhere in parallel.
    Fixed half_height = 0.5_fx;
    Fixed near_distance = default_near_distance;
    Fixed far_distance = 1000;
    bool is_parallel = false;
};

/// Where `point` appears: x and y in pixels from the picture's top left corner, and z its distance along
/// the view. Nothing if it is nearer than the near plane or beyond the far one.
std::optional<Vec3> project(const Camera& camera, Size picture, const Vec3& point);

/// The inverse of project.
Vec3 unproject(const Camera& camera, Size picture, const Vec3& pixel_and_distance);

} // namespace daub

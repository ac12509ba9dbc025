#pragma once

#include <daub/angle.hpp>
#include <daub/fixed.hpp>
#include <daub/quaternion.hpp>
#include <daub/vector.hpp>

#include <optional>

namespace daub {

/// An affine map, stored as the columns of its matrix: where the local axes and origin land in the parent
/// space. The default is the identity. Products are summed in 64 bits, rounded once, and wrap.
struct Transform {
    Vec3 x_axis{1, 0, 0};
    Vec3 y_axis{0, 1, 0};
    Vec3 z_axis{0, 0, 1};
    Vec3 origin{0, 0, 0};

    static constexpr Transform translation(const Vec3& offset) { return {.origin = offset}; }
    static constexpr Transform scaling(const Vec3& scale) {
        return {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}};
    }
    static constexpr Transform scaling(Fixed scale) { return scaling(Vec3{scale, scale, scale}); }

    /// Counter-clockwise when the axis points at the viewer.
    static Transform rotation_x(Angle angle);
    static Transform rotation_y(Angle angle);
    static Transform rotation_z(Angle angle);

    /// The quaternion must be of unit length.
    static Transform rotation(const Quaternion& q);

    /// Scales, then rotates, then translates, as a glTF node does.
    static Transform from_parts(const Vec3& offset, const Quaternion& q, const Vec3& scale = {1, 1, 1});

    /// The pose (camera to world) of a camera at `eye` whose -Z points at `target`. It is always rigid:
    /// looking along `up`, the camera's right is taken from the world's axes, and if `eye` is `target`
    /// it looks down -Z.
    static Transform look_at(const Vec3& eye, const Vec3& target, const Vec3& up = {0, 1, 0});

    /// Maps a direction: everything but the translation applies, scale included.
    constexpr Vec3 rotate(const Vec3& v) const {
        return {dot(Vec3{x_axis.x, y_axis.x, z_axis.x}, v), dot(Vec3{x_axis.y, y_axis.y, z_axis.y}, v),
                dot(Vec3{x_axis.z, y_axis.z, z_axis.z}, v)};
    }

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

constexpr Vec3 operator*(const Transform& transform, const Vec3& point) {
    return transform.rotate(point) + transform.origin;
}

/// Applies `inner`, then `outer`.
Transform operator*(const Transform& outer, const Transform& inner);

/// Empty if the transform is singular or if an entry of the inverse, its origin included, is out of range.
/// Costs one 64-bit division.
std::optional<Transform> inverse(const Transform& transform);

/// The inverse of a transform that only rotates and translates.
Transform rigid_inverse(const Transform& transform);

} // namespace daub

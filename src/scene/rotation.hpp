// Rotations for the frame path, which gives up the last bit of the public maths for speed.
#pragma once

#include <daub/transform.hpp>

namespace daub::scene {

/// Within 2 steps of Transform::from_parts, and exact with no rotation.
void compose(const Vec3& translation, const Quaternion& rotation, const Vec3& scale, Transform& result);

/// Makes `inner` outer x inner. They are not the same.
void apply(const Transform& outer, Transform& inner);

/// Of axes that are square, right-handed and of unit length.
Quaternion rotation_of(const Transform& turn);

/// Turns evenly between unit quaternions, with neither negated, for a share from 0 to 1. Within 4 steps
/// unless they are nearly opposite.
Quaternion great_arc(const Quaternion& from, const Quaternion& to, Fixed share);

/// The same, the short way round.
Quaternion short_arc(const Quaternion& from, const Quaternion& to, Fixed share);

constexpr Quaternion negated(const Quaternion& q) {
    return {-q.x, -q.y, -q.z, -q.w};
}

} // namespace daub::scene

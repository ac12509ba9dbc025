#pragma once

#include <daub/angle.hpp>
#include <daub/fixed.hpp>
#include <daub/vector.hpp>

namespace daub {

/// A rotation, when of unit length; none by default. The components are in glTF's order.
struct Quaternion {
    Fixed x = 0, y = 0, z = 0, w = 1;

    /// Counter-clockwise when the axis points at the viewer. The axis may have any length; zero gives
    /// no rotation.
    static Quaternion from_axis_angle(const Vec3& axis, Angle angle);

    /// For several vectors, make a Transform once instead.
    Vec3 rotate(const Vec3& v) const;

    friend constexpr bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// Applies b, then a. Rounding lets the length drift, so normalize a product that accumulates.
Quaternion operator*(const Quaternion& a, const Quaternion& b);

/// The opposite rotation.
constexpr Quaternion conjugate(const Quaternion& q) {
    return {-q.x, -q.y, -q.z, q.w};
}

constexpr Fixed dot(const Quaternion& a, const Quaternion& b) {
    using detail::product;
    return detail::narrow(product(a.x, b.x) + product(a.y, b.y) + product(a.z, b.z) + product(a.w, b.w));
}

/// Zero becomes the identity.
Quaternion normalized(const Quaternion& q);

/// Turns from a (t = 0) to b (t = 1) at constant speed, the short way round. Both must be of unit length.
Quaternion slerp(const Quaternion& a, const Quaternion& b, Fixed t);

} // namespace daub

#include "math/q30.hpp"
#include "math/root.hpp"

#include <daub/quaternion.hpp>
#include <daub/transform.hpp>

#include <array>

namespace daub {
namespace {

Quaternion unit_along(const std::array<std::int64_t, 4>& components) {
    if (math::width(components) == 0)
        return {};
    const auto [x, y, z, w] = math::unit_q30(components);
    return {math::from_q30(x), math::from_q30(y), math::from_q30(z), math::from_q30(w)};
}

/// The distance between unit quaternions, with 13 more fraction bits than a Fixed has.
Fixed fine_distance(const Quaternion& a, const Quaternion& b) {
    detail::Wide squares = 0;
    for (const Fixed difference : {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w})
        squares += detail::product(difference, difference);
    // The mask matters only far from unit length, where it keeps the root's argument in range.
    return detail::saturate(math::nearest_root((squares << 26) & INT64_MAX));
}

Quaternion negated(const Quaternion& q) {
    return {-q.x, -q.y, -q.z, -q.w};
}

} // namespace

Quaternion Quaternion::from_axis_angle(const Vec3& axis, Angle angle) {
    if (axis == Vec3{})
        return {};
    const auto unit = math::unit_q30<3>({axis.x.raw, axis.y.raw, axis.z.raw});
    const Angle half = angle / 2;
    const std::int64_t sine = math::sin_q30(half);
    return {math::from_q60(unit[0] * sine), math::from_q60(unit[1] * sine), math::from_q60(unit[2] * sine),
            cos(half)};
}

Vec3 Quaternion::rotate(const Vec3& v) const {
    // The usual pair of cross products has intermediates twice as long as v, which could overflow.
    return Transform::rotation(*this).rotate(v);
}

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    using detail::narrow;
    using detail::product;
    return {narrow(product(a.w, b.x) + product(a.x, b.w) + product(a.y, b.z) - product(a.z, b.y)),
            narrow(product(a.w, b.y) + product(a.y, b.w) + product(a.z, b.x) - product(a.x, b.z)),
            narrow(product(a.w, b.z) + product(a.z, b.w) + product(a.x, b.y) - product(a.y, b.x)),
            narrow(product(a.w, b.w) - product(a.x, b.x) - product(a.y, b.y) - product(a.z, b.z))};
}

Quaternion normalized(const Quaternion& q) {
    return unit_along({q.x.raw, q.y.raw, q.z.raw, q.w.raw});
}

Quaternion slerp(const Quaternion& a, const Quaternion& b, Fixed t) {
    const Quaternion end = dot(a, b) < 0 ? negated(b) : b;

    // The two chords give the arc accurately even when it is short, where acos(dot) would not.
    const Angle half_arc = atan2(fine_distance(a, end), fine_distance(a, negated(end)));
    if (half_arc == Angle{})
        return a;
    const Angle arc = half_arc + half_arc;
    const Angle travelled = arc * t;

    // Normalizing stands in for the division by sin(arc).
    const std::int64_t of_a = math::sin_q30(arc - travelled);
    const std::int64_t of_end = math::sin_q30(travelled);
    const auto mix = [&](Fixed from, Fixed to) { return from.raw * of_a + to.raw * of_end; };
    return unit_along({mix(a.x, end.x), mix(a.y, end.y), mix(a.z, end.z), mix(a.w, end.w)});
}

} // namespace daub

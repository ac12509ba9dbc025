#include <daub/transform.hpp>

namespace daub {

Transform Transform::rotation_x(Angle angle) {
    const Fixed s = sin(angle);
    const Fixed c = cos(angle);
    return {{1, 0, 0}, {0, c, s}, {0, -s, c}};
}

Transform Transform::rotation_y(Angle angle) {
    const Fixed s = sin(angle);
    const Fixed c = cos(angle);
    return {{c, 0, -s}, {0, 1, 0}, {s, 0, c}};
}

Transform Transform::rotation_z(Angle angle) {
    const Fixed s = sin(angle);
    const Fixed c = cos(angle);
    return {{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
}

Transform Transform::rotation(const Quaternion& q) {
    const auto twice = [](Fixed a, Fixed b, Fixed c, Fixed d) {
        return detail::narrow(2 * (detail::product(a, b) + detail::product(c, d)));
    };
    const auto [x, y, z, w] = q;
    return {{1 - twice(y, y, z, z), twice(x, y, z, w), twice(x, z, y, -w)},
            {twice(x, y, z, -w), 1 - twice(x, x, z, z), twice(y, z, x, w)},
            {twice(x, z, y, w), twice(y, z, x, -w), 1 - twice(x, x, y, y)}};
}

Transform Transform::from_parts(const Vec3& offset, const Quaternion& q, const Vec3& scale) {
    const Transform turn = rotation(q);
    return {turn.x_axis * scale.x, turn.y_axis * scale.y, turn.z_axis * scale.z, offset};
}

Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.rotate(inner.x_axis), outer.rotate(inner.y_axis), outer.rotate(inner.z_axis),
            outer * inner.origin};
}

} // namespace daub

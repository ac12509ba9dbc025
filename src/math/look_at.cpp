#include "math/q30.hpp"

#include <daub/transform.hpp>

#include <array>

namespace daub {
namespace {

using Unit = std::array<std::int32_t, 3>; // Q30

std::array<std::int64_t, 3> cross_q60(const Unit& a, const Unit& b) {
    return {std::int64_t{a[1]} * b[2] - std::int64_t{a[2]} * b[1],
            std::int64_t{a[2]} * b[0] - std::int64_t{a[0]} * b[2],
            std::int64_t{a[0]} * b[1] - std::int64_t{a[1]} * b[0]};
}

Vec3 to_vector(const Unit& v) {
    return {math::from_q30(v[0]), math::from_q30(v[1]), math::from_q30(v[2])};
}

Unit right_of(const Unit& back, const Vec3& up) {
    // Within about 2^-16 radians of `up`, the cross product's direction would be mostly rounding error.
    constexpr int least_useful_width = 45;
    const auto right = cross_q60(math::unit_q30<3>({up.x.raw, up.y.raw, up.z.raw}), back);
    if (math::width(right) >= least_useful_width)
        return math::unit_q30(right);

    const bool along_x = math::magnitude(back[0]) > math::one_q30 / 4 * 3;
    const Unit hint = along_x ? Unit{0, 0, math::one_q30} : Unit{math::one_q30, 0, 0};
    return math::unit_q30(cross_q60(math::unit_q30(cross_q60(back, hint)), back));
}

} // namespace

Transform Transform::look_at(const Vec3& eye, const Vec3& target, const Vec3& up) {
    // The two points may be further apart than a Fixed can say.
    const auto gap = [](Fixed a, Fixed b) { return std::int64_t{a.raw} - b.raw; };
    const Unit back =
        eye == target ? Unit{0, 0, math::one_q30}
                      : math::unit_q30<3>({gap(eye.x, target.x), gap(eye.y, target.y), gap(eye.z, target.z)});
    const Unit right = right_of(back, up);
    const auto [x, y, z] = cross_q60(back, right);
    return {
        to_vector(right), {math::from_q60(x), math::from_q60(y), math::from_q60(z)}, to_vector(back), eye};
}

} // namespace daub

#include "scene/rotation.hpp"

#include "math/isa.hpp"

#include <algorithm>
#include <array>

namespace daub::scene {
namespace {

/// j / (2j + 1) and 1 / (j (2j + 1)) in Q15, from j = 1.
constexpr auto series = [] {
    std::array<std::array<std::int16_t, 2>, 16> terms{};
    int j = 0;
    for (auto& [ratio, step] : terms) {
        ++j;
        ratio = static_cast<std::int16_t>(((j << 16) / (2 * j + 1) + 1) / 2);
        step = static_cast<std::int16_t>(((1 << 16) / (j * (2 * j + 1)) + 1) / 2);
    }
    return terms;
}();

/// sin(share x a) / sin(a) in Q26, where `versine` is 1 - cos(a) in Q15. The series is from Eberly, "A Fast
/// and Accurate Algorithm for Computing SLERP". Keys 20 degrees apart need two terms.
std::int32_t arc_weight(Fixed share, std::int32_t versine) {
    const std::int32_t square = isa::multiply_word_half(share.raw << 2, share.raw >> 2);
    std::int32_t term = share.raw << 10;
    std::int32_t sum = term;
    for (const auto& [ratio, step] : series) {
        const std::int32_t factor = ratio - isa::multiply_word_half(square, step);
        term = isa::multiply_word_half(isa::multiply_word_half(term << 2, factor), versine);
        sum += term;
        if (term < 1 << 10) {
            break;
        }
    }
    return sum;
}

Quaternion acute_arc(const Quaternion& a, const Quaternion& b, Fixed cosine, Fixed share) {
    const std::int32_t versine = std::clamp<std::int32_t>((0x10001 - cosine.raw) >> 1, 0, 0x7FFF);
    const std::int32_t of_a = arc_weight(1 - share, versine);
    const std::int32_t of_b = arc_weight(share, versine);
    const auto mix = [&](Fixed from, Fixed to) {
        return Fixed::from_raw(isa::weigh(from.raw, of_a, to.raw, of_b));
    };
    return {mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z), mix(a.w, b.w)};
}

/// Rounds halves up, which is shorter than rounding them away from zero.
[[gnu::always_inline]] inline Fixed row_product(Fixed x, Fixed y, Fixed z, const Vec3& v) {
    const auto term = [](Fixed a, Fixed b) { return static_cast<std::uint64_t>(long_product(a.raw, b.raw)); };
    return Fixed::from_raw(
        static_cast<std::int32_t>((0x8000 + term(x, v.x) + term(y, v.y) + term(z, v.z)) >> 16));
}

[[gnu::noinline]] void scale_axes(const Vec3& scale, Transform& transform) {
    transform.x_axis *= scale.x;
    transform.y_axis *= scale.y;
    transform.z_axis *= scale.z;
}

} // namespace

void compose(const Vec3& translation, const Quaternion& rotation, const Vec3& scale, Transform& result) {
    // Twice a product, in Q24 so that sums are rounded once.
    const auto twice = [](Fixed a, Fixed b) { return multiply_high(a.raw << 13, b.raw << 12); };
    const auto rounded = [](std::int32_t value) { return Fixed::from_raw((value + 0x80) >> 8); };
    constexpr std::int32_t one = 1 << 24;
    const auto [x, y, z, w] = rotation;
    const std::int32_t xx = twice(x, x);
    const std::int32_t yy = twice(y, y);
    const std::int32_t zz = twice(z, z);
    const std::int32_t xy = twice(x, y);
    const std::int32_t zw = twice(z, w);
    const std::int32_t xz = twice(x, z);
    const std::int32_t yw = twice(y, w);
    const std::int32_t yz = twice(y, z);
    const std::int32_t xw = twice(x, w);
    result.x_axis = {rounded(one - yy - zz), rounded(xy + zw), rounded(xz - yw)};
    result.y_axis = {rounded(xy - zw), rounded(one - xx - zz), rounded(yz + xw)};
    result.z_axis = {rounded(xz + yw), rounded(yz - xw), rounded(one - xx - yy)};
    result.origin = translation;
    if (scale != Vec3{1, 1, 1}) {
        scale_axes(scale, result);
    }
}

void apply(const Transform& outer, Transform& inner) {
    for (Vec3 Transform::*const column :
         {&Transform::x_axis, &Transform::y_axis, &Transform::z_axis, &Transform::origin}) {
        Vec3& v = inner.*column;
        const Vec3 given = v;
        v.x = row_product(outer.x_axis.x, outer.y_axis.x, outer.z_axis.x, given);
        v.y = row_product(outer.x_axis.y, outer.y_axis.y, outer.z_axis.y, given);
        v.z = row_product(outer.x_axis.z, outer.y_axis.z, outer.z_axis.z, given);
    }
    inner.origin += outer.origin;
}

Quaternion rotation_of(const Transform& turn) {
    // Each row is the answer times four of one of its components. The largest loses least to rounding.
    const auto& [x, y, z, origin] = turn;
    const std::array<Quaternion, 4> rows{{{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                                          {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                          {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                          {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}}};
    const std::array<Fixed, 4> sizes{rows[0].w, rows[1].x, rows[2].y, rows[3].z};
    return normalized(rows[static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin())]);
}

Quaternion short_arc(const Quaternion& from, const Quaternion& to, Fixed share) {
    const Fixed cosine = dot(from, to);
    return cosine >= 0 ? acute_arc(from, to, cosine, share) : acute_arc(from, negated(to), -cosine, share);
}

Quaternion great_arc(const Quaternion& from, const Quaternion& to, Fixed share) {
    if (const Fixed cosine = dot(from, to); cosine >= 0) {
        return acute_arc(from, to, cosine, share);
    }
    // The series is slow beyond a right angle, so a long arc is taken in halves.
    const Quaternion sum{from.x + to.x, from.y + to.y, from.z + to.z, from.w + to.w};
    if (std::max({abs(sum.x), abs(sum.y), abs(sum.z), abs(sum.w)}).raw <= 2) {
        return from; // Opposite ends are one rotation.
    }
    const Quaternion middle = normalized(sum);
    const Fixed cosine = dot(from, middle);
    return share < 0.5_fx ? acute_arc(from, middle, cosine, share + share)
                          : acute_arc(middle, to, cosine, share + share - 1);
}

} // namespace daub::scene

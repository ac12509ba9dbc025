// The general inverse is the adjugate over the determinant. Both are found exactly, so neither scale nor
// cancellation costs precision: only the final quotients are rounded.

#include "math/q30.hpp"

#include <daub/transform.hpp>

#include <array>
#include <bit>

namespace daub {
namespace {

using Cofactors = std::array<std::int64_t, 3>; // Q32

/// mantissa * 2^exponent. The mantissa's top bit is set, unless the number is zero.
struct Scaled {
    std::uint32_t mantissa;
    int exponent;
    bool negative;
};

Scaled scaled(std::int64_t value, int exponent = 0) {
    if (value == 0)
        return {};
    const std::uint64_t size = math::magnitude(value);
    const int zeros = std::countl_zero(size);
    return {static_cast<std::uint32_t>((size << zeros) >> 32), exponent + 32 - zeros, value < 0};
}

Cofactors exact_cross(const Vec3& a, const Vec3& b) {
    using detail::product;
    return {static_cast<std::int64_t>(product(a.y, b.z) - product(a.z, b.y)),
            static_cast<std::int64_t>(product(a.z, b.x) - product(a.x, b.z)),
            static_cast<std::int64_t>(product(a.x, b.y) - product(a.y, b.x))};
}

/// In Q48. The sum takes 96 bits, kept as high * 2^32 + low.
Scaled determinant(const Vec3& column, const Cofactors& cofactors) {
    const std::array<std::int64_t, 3> entries{column.x.raw, column.y.raw, column.z.raw};
    std::uint64_t high = 0;
    std::uint32_t low = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::int64_t low_sum = entries[i] * static_cast<std::uint32_t>(cofactors[i]) + low;
        high += static_cast<std::uint64_t>(entries[i] * (cofactors[i] >> 32) + (low_sum >> 32));
        low = static_cast<std::uint32_t>(low_sum);
    }
    const auto top = static_cast<std::int64_t>(high);
    if (top == static_cast<std::int32_t>(top))
        return scaled(static_cast<std::int64_t>((high << 32) | low));
    return scaled(top, 32);
}

Scaled one_over(const Scaled& x) {
    return {static_cast<std::uint32_t>(std::uint64_t{INT64_MAX} / x.mantissa), -63 - x.exponent, x.negative};
}

/// A Q32 cofactor times the reciprocal of a Q48 determinant, or nothing if that is out of range.
std::optional<Fixed> entry(std::int64_t cofactor, const Scaled& factor) {
    const Scaled x = scaled(cofactor);
    const int shift = -32 - x.exponent - factor.exponent;
    if (cofactor == 0 || shift > 64)
        return Fixed{};
    if (shift < 32)
        return std::nullopt;
    const std::uint64_t size = (((std::uint64_t{x.mantissa} * factor.mantissa) >> (shift - 1)) + 1) / 2;
    if (size > INT32_MAX)
        return std::nullopt;
    const auto raw = static_cast<std::int32_t>(size);
    return Fixed::from_raw(x.negative == factor.negative ? raw : -raw);
}

/// Whether dot(a, b) is in range, with a step to spare for its rounding.
bool dot_fits(const Vec3& a, const Vec3& b) {
    const auto quarter = [](Fixed p, Fixed q) { return (std::int64_t{p.raw} * q.raw) >> 2; };
    return math::magnitude(quarter(a.x, b.x) + quarter(a.y, b.y) + quarter(a.z, b.z)) <
           std::uint64_t{INT32_MAX} << 14;
}

std::optional<Vec3> inverse_row(const Cofactors& cofactors, const Scaled& factor, const Vec3& origin) {
    const auto x = entry(cofactors[0], factor);
    const auto y = entry(cofactors[1], factor);
    const auto z = entry(cofactors[2], factor);
    if (!x || !y || !z || !dot_fits({*x, *y, *z}, origin))
        return std::nullopt;
    return Vec3{*x, *y, *z};
}

/// The transform with rows a, b and c that takes `point` to zero. Using the rounded rows for this makes
/// the error grow with the distance from `point`, and not from the world's origin.
Transform from_rows(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
    return {
        {a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {-dot(a, point), -dot(b, point), -dot(c, point)}};
}

} // namespace

std::optional<Transform> inverse(const Transform& transform) {
    const auto& [x, y, z, origin] = transform;
    const Cofactors of_x = exact_cross(y, z);
    const Scaled volume = determinant(x, of_x);
    if (volume.mantissa == 0)
        return std::nullopt;

    const Scaled factor = one_over(volume);
    const auto a = inverse_row(of_x, factor, origin);
    const auto b = inverse_row(exact_cross(z, x), factor, origin);
    const auto c = inverse_row(exact_cross(x, y), factor, origin);
    if (!a || !b || !c)
        return std::nullopt;
    return from_rows(*a, *b, *c, origin);
}

Transform rigid_inverse(const Transform& transform) {
    return from_rows(transform.x_axis, transform.y_axis, transform.z_axis, transform.origin);
}

} // namespace daub

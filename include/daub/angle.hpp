#pragma once

#include <daub/fixed.hpp>

#include <cstdint>

namespace daub {

/// A direction on the circle, in 2^-32 of a turn. It wraps, so 360 degrees is 0 and angles have no order.
/// Reading or scaling one takes it as more than -180 and at most 180 degrees.
struct Angle {
    std::uint32_t raw;

    static constexpr Angle from_raw(std::uint32_t bits) { return {bits}; }
    static constexpr Angle turns(Fixed count) { return {static_cast<std::uint32_t>(count.raw) << 16}; }
    static constexpr Angle degrees(Fixed count) { return from_units(count, turns_per_degree); }
    static constexpr Angle radians(Fixed count) { return from_units(count, turns_per_radian); }

    /// `raw` as a number above -2^31 and at most 2^31.
    constexpr std::int64_t signed_raw() const { return -std::int64_t{static_cast<std::int32_t>(0 - raw)}; }

    constexpr Fixed to_turns() const { return to_units(std::int64_t{1} << 28); }
    constexpr Fixed to_degrees() const {
        return detail::narrow(static_cast<detail::Wide>(signed_raw() * 360));
    }
    constexpr Fixed to_radians() const { return to_units(two_pi_q28); }

    friend constexpr bool operator==(Angle, Angle) = default;

private:
    // Q48. Whole turns overflow out of the product, so a large count loses nothing.
    static constexpr std::uint64_t turns_per_degree = 781'874'935'307;
    static constexpr std::uint64_t turns_per_radian = 44'798'133'900'177;
    static constexpr std::int64_t two_pi_q28 = 1'686'629'713;

    static constexpr Angle from_units(Fixed count, std::uint64_t turns_per_unit) {
        const auto turns_q64 = static_cast<std::uint64_t>(count.raw) * turns_per_unit;
        return {static_cast<std::uint32_t>((turns_q64 + 0x8000'0000) >> 32)};
    }
    constexpr Fixed to_units(std::int64_t units_per_turn_q28) const {
        return detail::narrow(static_cast<detail::Wide>((signed_raw() * units_per_turn_q28) >> 28));
    }
};

constexpr Angle operator+(Angle a, Angle b) {
    return {a.raw + b.raw};
}

constexpr Angle operator-(Angle a, Angle b) {
    return {a.raw - b.raw};
}

constexpr Angle operator-(Angle a) {
    return {0 - a.raw};
}

constexpr Angle& operator+=(Angle& a, Angle b) {
    return a = a + b;
}

constexpr Angle& operator-=(Angle& a, Angle b) {
    return a = a - b;
}

/// For more than half a turn per unit, scale the number instead: `Angle::turns(2 * seconds)`.
constexpr Angle operator*(Angle a, Fixed factor) {
    return {static_cast<std::uint32_t>((a.signed_raw() * factor.raw) >> Fixed::fraction_bits)};
}

constexpr Angle operator*(Fixed factor, Angle a) {
    return a * factor;
}

/// Rounds towards zero. A zero divisor gives 0.
constexpr Angle operator/(Angle a, std::integral auto divisor) {
    if (divisor == 0)
        return {};
    return {static_cast<std::uint32_t>(a.signed_raw() / static_cast<std::int64_t>(divisor))};
}

/// Sine and cosine are within 0.51/65536, and exact at multiples of 90 degrees.
Fixed sin(Angle angle);
Fixed cos(Angle angle);

/// Saturates near 90 and -90 degrees.
Fixed tan(Angle angle);

/// From -90 to 90 degrees. The argument is clamped to [-1, 1].
Angle asin(Fixed sine);

/// From 0 to 180 degrees. The argument is clamped to [-1, 1].
Angle acos(Fixed cosine);

Angle atan(Fixed tangent);

/// The direction of (x, y), counter-clockwise from +X; 0 for (0, 0). Exact on the axes and diagonals.
Angle atan2(Fixed y, Fixed x);

inline namespace literals {

consteval Angle operator""_deg(long double count) {
    return {static_cast<std::uint32_t>(static_cast<std::uint64_t>(count / 360 * 0x1p33L + 1) / 2)};
}

consteval Angle operator""_deg(unsigned long long count) {
    return {static_cast<std::uint32_t>((((count % 360) << 32) + 180) / 360)};
}

} // namespace literals
} // namespace daub

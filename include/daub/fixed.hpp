#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

namespace daub {

namespace detail {
// Never defined: naming it in a constant expression makes the compiler report the cause.
void constant_is_outside_the_range_of_fixed();
} // namespace detail

/// A Q16.16 number, from -32768 to just under 32768 in steps of 1/65536, with the bits of `fix16_t`.
/// Sums and products wrap; quotients saturate. As with `int`, `Fixed x;` is unset and `Fixed x{};` is zero.
struct Fixed {
    static constexpr int fraction_bits = 16;

    std::int32_t raw;

    Fixed() = default;

    /// Integers outside the range wrap.
    template <std::integral Integer>
    constexpr Fixed(Integer whole)
        : raw{static_cast<std::int32_t>(static_cast<std::uint32_t>(whole) << fraction_bits)} {}

    /// Compile time only, so that soft float cannot slip into a program. Rounds to nearest.
    consteval Fixed(double value) : raw{} {
        const double scaled = value * 65536 + (value < 0 ? -0.5 : 0.5);
        if (scaled <= INT32_MIN - 1.0 || scaled >= INT32_MAX + 1.0)
            detail::constant_is_outside_the_range_of_fixed();
        raw = static_cast<std::int32_t>(scaled);
    }

    static constexpr Fixed from_raw(std::int32_t bits) {
        Fixed result{};
        result.raw = bits;
        return result;
    }
    static constexpr Fixed min() { return from_raw(INT32_MIN); }
    static constexpr Fixed max() { return from_raw(INT32_MAX); }

    friend constexpr bool operator==(Fixed a, Fixed b) { return a.raw == b.raw; }
    friend constexpr std::strong_ordering operator<=>(Fixed a, Fixed b) { return a.raw <=> b.raw; }
};

namespace detail {

/// A Q32.32 sum of products in two's complement. It is unsigned so that overflow wraps.
using Wide = std::uint64_t;

constexpr Wide product(Fixed a, Fixed b) {
    return static_cast<Wide>(std::int64_t{a.raw} * b.raw);
}

/// Rounds to nearest with ties away from zero, so that negating an operand negates the result.
constexpr Fixed narrow(Wide sum) {
    return Fixed::from_raw(static_cast<std::int32_t>((sum + 0x8000 - (sum >> 63)) >> Fixed::fraction_bits));
}

constexpr std::uint32_t magnitude(std::int32_t value) {
    const auto bits = static_cast<std::uint32_t>(value);
    return value < 0 ? 0 - bits : bits;
}

constexpr Fixed saturate(std::int64_t raw) {
    if (raw < INT32_MIN)
        return Fixed::min();
    return raw > INT32_MAX ? Fixed::max() : Fixed::from_raw(static_cast<std::int32_t>(raw));
}

} // namespace detail

constexpr Fixed operator+(Fixed a, Fixed b) {
    return Fixed::from_raw(static_cast<std::int32_t>(std::int64_t{a.raw} + b.raw));
}

constexpr Fixed operator-(Fixed a, Fixed b) {
    return Fixed::from_raw(static_cast<std::int32_t>(std::int64_t{a.raw} - b.raw));
}

constexpr Fixed operator-(Fixed a) {
    return Fixed{} - a;
}

/// Rounds to nearest, bit for bit as `fix16_mul` does.
constexpr Fixed operator*(Fixed a, Fixed b) {
    return detail::narrow(detail::product(a, b));
}

/// Rounds to nearest and saturates, also for a zero divisor; 0 / 0 is 0. Costs a 64-bit division.
constexpr Fixed operator/(Fixed a, Fixed b) {
    if (b.raw == 0)
        return detail::saturate(a.raw * INT64_C(0x1'0000'0000));
    const std::uint64_t dividend = std::uint64_t{detail::magnitude(a.raw)} << Fixed::fraction_bits;
    const std::uint32_t divisor = detail::magnitude(b.raw);
    const auto quotient = static_cast<std::int64_t>((dividend + divisor / 2) / divisor);
    return detail::saturate((a.raw < 0) == (b.raw < 0) ? quotient : -quotient);
}

constexpr Fixed& operator+=(Fixed& a, Fixed b) {
    return a = a + b;
}

constexpr Fixed& operator-=(Fixed& a, Fixed b) {
    return a = a - b;
}

constexpr Fixed& operator*=(Fixed& a, Fixed b) {
    return a = a * b;
}

constexpr Fixed& operator/=(Fixed& a, Fixed b) {
    return a = a / b;
}

/// Saturates at -32768, so the result is never negative.
constexpr Fixed abs(Fixed x) {
    return detail::saturate(detail::magnitude(x.raw));
}

constexpr int floor(Fixed x) {
    return static_cast<int>(x.raw >> Fixed::fraction_bits);
}

/// Halves go up, so that moving by a whole number moves the result by the same number.
constexpr int round(Fixed x) {
    return static_cast<int>(((x.raw >> (Fixed::fraction_bits - 1)) + 1) >> 1);
}

/// Rounds and saturates as division does.
constexpr Fixed reciprocal(Fixed x) {
    return Fixed{1} / x;
}

/// Exact at t = 0 and t = 1 and never outside the ends in between, however far apart they are.
constexpr Fixed lerp(Fixed a, Fixed b, Fixed t) {
    return a + detail::narrow(detail::product(b, t) - detail::product(a, t));
}

/// Rounds to nearest. Negative numbers give 0.
Fixed sqrt(Fixed x);

inline namespace literals {

consteval Fixed operator""_fx(long double value) {
    return {static_cast<double>(value)};
}

consteval Fixed operator""_fx(unsigned long long value) {
    return {static_cast<double>(value)};
}

} // namespace literals
} // namespace daub

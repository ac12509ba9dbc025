#pragma once

// Sines and unit vectors with 30 fraction bits, so that what is built from them is rounded only once.

#include "math/root.hpp"

#include <daub/angle.hpp>
#include <daub/fixed.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace daub::math {

inline constexpr std::int32_t one_q30 = std::int32_t{1} << 30;

/// Within 2^-23.
std::int32_t sin_q30(Angle angle);

inline std::int32_t cos_q30(Angle angle) {
    return sin_q30(angle + 90_deg);
}

constexpr Fixed from_q30(std::int32_t value) {
    return detail::narrow(static_cast<detail::Wide>(std::int64_t{value} * 4));
}

constexpr Fixed from_q60(std::int64_t value) {
    return from_q30(static_cast<std::int32_t>(value >> 30));
}

constexpr std::uint64_t magnitude(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < 0 ? 0 - bits : bits;
}

/// How many bits the largest component takes, without its sign.
template <std::size_t N>
int width(const std::array<std::int64_t, N>& v) {
    std::uint64_t all = 0;
    for (const std::int64_t component : v)
        all |= magnitude(component);
    return 64 - std::countl_zero(all);
}

/// The unit vector along v, which may be in any one scale. Zero stays zero.
template <std::size_t N>
requires(N <= 4) std::array<std::int32_t, N> unit_q30(const std::array<std::int64_t, N>& v) {
    std::array<std::int32_t, N> unit{};
    const int bits = width(v);

    // With 30 bits in the largest component, four squares fit and a short vector loses nothing.
    std::uint64_t squares = 0;
    for (std::size_t i = 0; i < N; ++i) {
        unit[i] = static_cast<std::int32_t>(bits > 30 ? v[i] >> (bits - 30) : v[i] << (30 - bits));
        squares += static_cast<std::uint64_t>(std::int64_t{unit[i]} * unit[i]);
    }
    if (squares == 0)
        return unit;
    const int half_shift = std::countl_zero(squares) / 2;
    const std::int64_t scale = inverse_root(static_cast<std::uint32_t>((squares << (2 * half_shift)) >> 32));
    for (std::int32_t& component : unit)
        component = static_cast<std::int32_t>((component * scale) >> (32 - half_shift));
    return unit;
}

} // namespace daub::math

// Division for the frame path: a table and a Newton step.
#pragma once

#include "math/isa.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace daub {

/// 2^15 / m at the middle of each 256th of 1 <= m < 2.
extern const std::array<std::int16_t, 256> reciprocal_seeds;

/// (2^31 - 1) / n, and 0 for n = 0.
extern const std::array<std::int32_t, 512> small_reciprocals;

/// A line for each 256th of 1 <= m < 2, whose low half serves as its slope too.
extern const std::array<std::int32_t, 256> reciprocal_lines;

/// 2^46 / m for m with its top bit set, within 2^-14 of itself and below 2^15.
[[gnu::always_inline]] inline std::int32_t short_reciprocal(std::uint32_t m) {
    const std::uint32_t fraction = m << 1;
    const std::int32_t line = reciprocal_lines[fraction >> 24];
    return isa::multiply_add_word_half(static_cast<std::int32_t>(fraction), line, line) >> 16;
}

/// 2^61 / m for m with its top bit set, at most 2^-17 of itself too low and a few units too high.
inline std::int32_t normal_reciprocal(std::uint32_t m) {
    const std::int32_t seed = reciprocal_seeds[m >> 23 & 0xFFU];
    const std::int32_t error = (1 << 29) - isa::multiply_word_half(static_cast<std::int32_t>(m >> 1), seed);
    return (seed << 15) + isa::multiply_word_half(error << 2, seed);
}

/// As normal_reciprocal, within a few units either way.
inline std::int32_t fine_reciprocal(std::uint32_t m) {
    const std::int32_t rough = normal_reciprocal(m);
    const std::int64_t error =
        (std::int64_t{1} << 61) -
        static_cast<std::int64_t>(std::uint64_t{m} * static_cast<std::uint32_t>(rough));
    return rough + (multiply_high(static_cast<std::int32_t>(error >> 16), rough) >> 13);
}

/// The leading zeros of each word below 256.
extern const std::array<std::uint8_t, 256> leading_zeros_of_bytes;

/// The leading zeros of a value that is not 0.
[[gnu::always_inline]] inline int leading_zeros(std::uint32_t value) {
#if (defined(__arm__) && !defined(__ARM_FEATURE_CLZ)) || (defined(__riscv) && !defined(__riscv_zbb))
    // With no instruction for it, the compiler would call libgcc and save registers around the call.
    int dropped = 0;
    if (value >> 16 != 0) {
        value >>= 16;
        dropped = 16;
    }
    if (value >> 8 != 0) {
        value >>= 8;
        dropped += 8;
    }
    return leading_zeros_of_bytes[value] - dropped;
#else
    return __builtin_clz(value);
#endif
}

/// As std::bit_width, of 32 or 64 bits.
template <class Unsigned>
[[gnu::always_inline]] inline int bit_width(Unsigned bits) {
    const auto high = static_cast<std::uint32_t>(std::uint64_t{bits} >> 32);
    const std::uint32_t top = high != 0 ? high : static_cast<std::uint32_t>(bits);
    return top == 0 ? 0 : (high != 0 ? 64 : 32) - leading_zeros(top);
}

/// The bits of |value|, or of |value| - 1 if it is negative: enough to tell how far it can be shifted.
template <class Integer>
constexpr auto magnitude_bits(Integer value) {
    return static_cast<std::make_unsigned_t<Integer>>(value < 0 ? ~value : value);
}

/// value x 2^shift for a shift of either sign, rounded down. Bits that leave at the top are lost.
constexpr std::int64_t scaled(std::int64_t value, int shift) {
    return shift >= 0 ? value << (shift < 63 ? shift : 63) : value >> (shift > -63 ? -shift : 63);
}

/// numerator x 2^shift / denominator, to about 28 bits and rounded. The denominator is positive and the
/// quotient fits 62 bits.
std::int64_t quotient(std::int64_t numerator, std::int64_t denominator, int shift);

} // namespace daub

// The few operations that some instruction set does better than the compiler. Each has a portable
// definition here, and every other definition must give the same bits.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace daub::portable {

/// a x (the low half of b, signed) / 65536, rounded down.
inline std::int32_t multiply_word_half(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(std::int64_t{a} * static_cast<std::int16_t>(b) >> 16);
}

/// The sum of three multiply_word_half products. `halves` is word-aligned, with two bytes after it.
inline std::int32_t dot_word_halves(std::int32_t x, std::int32_t y, std::int32_t z,
                                    const std::array<std::int16_t, 3>& halves) {
    return static_cast<std::int32_t>(std::int64_t{multiply_word_half(x, halves[0])} +
                                     multiply_word_half(y, halves[1]) + multiply_word_half(z, halves[2]));
}

/// Stores the low half of `pair`, whose halves are equal, `count` times; `count` is not negative.
inline void fill_pixels(std::uint16_t* pixels, int count, std::uint32_t pair) {
    for (int i = 0; i < count; ++i) {
        pixels[i] = static_cast<std::uint16_t>(pair);
    }
}

} // namespace daub::portable

#if defined(__ARM_ARCH_ISA_ARM) && !defined(__thumb__) && defined(__GNUC__)
#include "math/isa_arm.hpp"
#else
namespace daub {
namespace isa = portable;
}
#endif

namespace daub {

/// a x b / 2^32, rounded down.
constexpr std::int32_t multiply_high(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(std::int64_t{a} * b >> 32);
}

/// Stores two pixels with one write. `pixels` is word-aligned, and the processor little-endian.
inline void store_pair(std::uint16_t* pixels, std::uint32_t pair) {
    std::memcpy(__builtin_assume_aligned(pixels, 4), &pair, sizeof pair);
}

} // namespace daub

// The few operations that some instruction set does better than the compiler. Each has a portable
// definition here, and every other definition must give the same bits.
#pragma once

#include <daub/processor.hpp>

#include <array>
#include <cstdint>
#include <type_traits>

#if defined(__thumb__) && !defined(__thumb2__)
#define DAUB_HAS_LONG_MULTIPLY 0
#else
#define DAUB_HAS_LONG_MULTIPLY 1
#endif

#if !DAUB_HAS_LONG_MULTIPLY && __ARM_ARCH >= 6 && defined(__GNUC__)
#define DAUB_HAS_THUMB_PRODUCT
#include "math/isa_thumb.hpp"
#endif

namespace daub::portable {

/// a x b. Thumb has no long multiply, and four short ones are faster than the compiler's 64-bit routine.
constexpr std::int64_t long_product(std::int32_t a, std::int32_t b) {
#ifdef DAUB_HAS_THUMB_PRODUCT
    if (!std::is_constant_evaluated()) {
        return thumb::long_product(a, b);
    }
#endif
#if !DAUB_HAS_LONG_MULTIPLY
    const std::int32_t a_low = a & 0xFFFF;
    const std::int32_t b_low = b & 0xFFFF;
    const std::uint32_t low = static_cast<std::uint32_t>(a_low) * static_cast<std::uint32_t>(b_low);
    const std::int32_t first = (a >> 16) * b_low + static_cast<std::int32_t>(low >> 16);
    const std::int32_t second = a_low * (b >> 16) + (first & 0xFFFF);
    const std::int32_t high = (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
    return std::int64_t{high} << 32 | (static_cast<std::uint32_t>(second) << 16 | (low & 0xFFFFU));
#else
    return std::int64_t{a} * b;
#endif
}

/// sum + a x b, which wraps.
inline std::int64_t add_product(std::int64_t sum, std::int32_t a, std::int32_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(sum) +
                                     static_cast<std::uint64_t>(long_product(a, b)));
}

/// (a x a_weight + b x b_weight) / 2^26, rounded to nearest and wrapped to 32 bits.
inline std::int32_t weigh(std::int32_t a, std::int32_t a_weight, std::int32_t b, std::int32_t b_weight) {
    const auto sum = static_cast<std::uint64_t>(long_product(a, a_weight)) +
                     static_cast<std::uint64_t>(long_product(b, b_weight));
    return static_cast<std::int32_t>((sum + (1 << 25)) >> 26);
}

using Matrix = std::array<std::array<std::int32_t, 4>, 3>;
using Column = std::array<std::int32_t, 3>;

/// Each row . (x, y, z) / 2^32 + the row's fourth number, rounded down and wrapped to 32 bits.
inline Column apply_matrix(const Matrix& rows, std::int32_t x, std::int32_t y, std::int32_t z) {
    const auto apply = [=](const std::array<std::int32_t, 4>& row) {
        const std::int64_t sum = add_product(add_product(long_product(row[0], x), row[1], y), row[2], z);
        return static_cast<std::int32_t>((sum >> 32) + row[3]);
    };
    return {apply(rows[0]), apply(rows[1]), apply(rows[2])};
}

/// Each row . the high halves of (x, y, z) + its fourth number, which wraps. Its other three fit 16 bits.
inline Column apply_short_matrix(const Matrix& rows, std::int32_t x, std::int32_t y, std::int32_t z) {
    const auto apply = [=](const std::array<std::int32_t, 4>& row) {
        const auto term = [](std::int32_t word, std::int32_t half) {
            return static_cast<std::uint32_t>((word >> 16) * half);
        };
        return static_cast<std::int32_t>(term(x, row[0]) + term(y, row[1]) + term(z, row[2]) +
                                         static_cast<std::uint32_t>(row[3]));
    };
    return {apply(rows[0]), apply(rows[1]), apply(rows[2])};
}

/// a x (the low half of b, signed) / 65536, rounded down.
inline std::int32_t multiply_word_half(std::int32_t a, std::int32_t b) {
#if DAUB_HAS_LONG_MULTIPLY
    return static_cast<std::int32_t>(long_product(a, b << 16) >> 32);
#else
    const auto half = static_cast<std::int16_t>(b);
    return (a >> 16) * half + ((a & 0xFFFF) * half >> 16);
#endif
}

/// multiply_word_half(a, b) + c, which wraps.
inline std::int32_t multiply_add_word_half(std::int32_t a, std::int32_t b, std::int32_t c) {
    return static_cast<std::int32_t>(std::int64_t{multiply_word_half(a, b)} + c);
}

/// a x b + c, which wraps.
inline std::uint64_t multiply_add_long(std::uint64_t a, std::uint32_t b, std::uint64_t c) {
    return a * b + c;
}

/// The product of the low halves, plus that of the high halves times 65536, plus c. Halves are signed, and it
/// wraps.
inline std::uint32_t multiply_add_pairs(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto product = [&](int shift) {
        return static_cast<std::uint32_t>(static_cast<std::int16_t>(a >> shift) *
                                          static_cast<std::int16_t>(b >> shift));
    };
    return product(0) + (product(16) << 16) + c;
}

/// The sum of three multiply_word_half products. `halves` is word-aligned, with two bytes after it.
inline std::int32_t dot_word_halves(std::int32_t x, std::int32_t y, std::int32_t z,
                                    const std::array<std::int16_t, 3>& halves) {
    return static_cast<std::int32_t>(std::int64_t{multiply_word_half(x, halves[0])} +
                                     multiply_word_half(y, halves[1]) + multiply_word_half(z, halves[2]));
}

/// `sum` + the multiply_word_half products of the next `Count` words, 3 or 4, with the halves of `low` and
/// then of `high`, lowest first. It wraps, and moves `words` on.
template <int Count>
std::int32_t add_word_halves(const std::int32_t*& words, std::uint32_t low, std::uint32_t high,
                             std::int32_t sum) {
    for (int i = 0; i < Count; ++i) {
        sum = multiply_add_word_half(*words++,
                                     static_cast<std::int32_t>((i < 2 ? low : high) >> (i % 2 * 16)), sum);
    }
    return sum;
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

using isa::add_product;
using isa::long_product;
using portable::Matrix;

/// a x b / 2^32, rounded down.
[[gnu::always_inline]] inline std::int32_t multiply_high(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(long_product(a, b) >> 32);
}

} // namespace daub

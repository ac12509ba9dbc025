// 32-bit ARM state, from ARMv4T up. Included by isa.hpp, which says what each operation does.
#pragma once

#include <array>
#include <cstdint>

namespace daub::isa {

// Where it knows anything about a factor, GCC makes three multiplies of these two.
[[gnu::always_inline]] inline std::int64_t long_product(std::int32_t a, std::int32_t b) {
    std::uint32_t low;
    std::uint32_t high;
    asm("smull %0, %1, %2, %3" : "=&r"(low), "=&r"(high) : "r"(a), "r"(b));
    return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
}

[[gnu::always_inline]] inline std::int64_t add_product(std::int64_t sum, std::int32_t a, std::int32_t b) {
    auto low = static_cast<std::uint32_t>(sum);
    auto high = static_cast<std::uint32_t>(sum >> 32);
    asm("smlal %0, %1, %2, %3" : "+&r"(low), "+&r"(high) : "r"(a), "r"(b));
    return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
}

[[gnu::always_inline]] inline std::int32_t weigh(std::int32_t a, std::int32_t a_weight, std::int32_t b,
                                                 std::int32_t b_weight) {
    std::uint32_t low;
    std::int32_t high;
    asm(R"(
        .syntax unified
        smull   %0, %1, %2, %3
        smlal   %0, %1, %4, %5
        lsrs    %0, %0, #26
        adc     %1, %0, %1, lsl #6
    )"
        : "=&r"(low), "=&r"(high)
        : "r"(a), "r"(a_weight), "r"(b), "r"(b_weight)
        : "cc");
    return high;
}

// Each row is loaded at once as it is needed, where the compiler would load the whole matrix and spill it.
// The last result takes the place of the address.
#define DAUB_APPLY_MATRIX(apply)                                                                             \
    std::int32_t first;                                                                                      \
    std::int32_t second;                                                                                     \
    auto third = reinterpret_cast<std::intptr_t>(&rows);                                                     \
    asm("ldmia %[third]!, {r4-r7}\n" apply("%[first]") "ldmia %[third]!, {r4-r7}\n" apply(                   \
            "%[second]") "ldmia %[third], {r4-r7}\n" apply("%[third]")                                       \
        : [first] "=&r"(first), [second] "=&r"(second), [third] "+&r"(third)                                 \
        : [x] "r"(x), [y] "r"(y), [z] "r"(z)                                                                 \
        : "r4", "r5", "r6", "r7", "memory");                                                                 \
    return {                                                                                                 \
        first, second, third                                                                                 \
    }

// clang-format off
#define DAUB_APPLY_ROW(sum) \
    "smull  r4, " sum ", %[x], r4\n" \
    "smlal  r4, " sum ", %[y], r5\n" \
    "smlal  r4, " sum ", %[z], r6\n" \
    "add    " sum ", " sum ", r7\n"

#ifdef __ARM_FEATURE_DSP
#define DAUB_APPLY_SHORT_ROW(sum) \
    "smlatb " sum ", %[x], r4, r7\n" \
    "smlatb " sum ", %[y], r5, " sum "\n" \
    "smlatb " sum ", %[z], r6, " sum "\n"
#else
#define DAUB_APPLY_SHORT_ROW(sum) \
    "mla    " sum ", %[x], r4, r7\n" \
    "mla    " sum ", %[y], r5, " sum "\n" \
    "mla    " sum ", %[z], r6, " sum "\n"
#endif
// clang-format on

[[gnu::always_inline]] inline portable::Column apply_matrix(const portable::Matrix& rows, std::int32_t x,
                                                            std::int32_t y, std::int32_t z) {
    DAUB_APPLY_MATRIX(DAUB_APPLY_ROW);
}

[[gnu::always_inline]] inline portable::Column
apply_short_matrix(const portable::Matrix& rows, std::int32_t x, std::int32_t y, std::int32_t z) {
#ifndef __ARM_FEATURE_DSP
    x >>= 16, y >>= 16, z >>= 16;
#endif
    DAUB_APPLY_MATRIX(DAUB_APPLY_SHORT_ROW);
}

#undef DAUB_APPLY_MATRIX
#undef DAUB_APPLY_ROW
#undef DAUB_APPLY_SHORT_ROW

[[gnu::always_inline]] inline std::uint64_t multiply_add_long(std::uint64_t a, std::uint32_t b,
                                                              std::uint64_t c) {
    auto low = static_cast<std::uint32_t>(c);
    auto high = static_cast<std::uint32_t>(c >> 32);
    // The ARM7 is the faster, the smaller the second factor is.
    asm(R"(
        umlal   %[low], %[high], %[a_low], %[b]
        mla     %[high], %[a_high], %[b], %[high]
    )"
        : [low] "+&r"(low), [high] "+&r"(high)
        : [a_low] "r"(static_cast<std::uint32_t>(a)), [a_high] "r"(static_cast<std::uint32_t>(a >> 32)),
          [b] "r"(b));
    return std::uint64_t{high} << 32 | low;
}

#ifdef __ARM_FEATURE_DSP
inline std::int32_t multiply_word_half(std::int32_t a, std::int32_t b) {
    std::int32_t product;
    asm("smulwb %0, %1, %2" : "=r"(product) : "r"(a), "r"(b));
    return product;
}

inline std::int32_t multiply_add_word_half(std::int32_t a, std::int32_t b, std::int32_t c) {
    std::int32_t sum;
    asm("smlawb %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(c));
    return sum;
}

inline std::uint32_t multiply_add_pairs(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::uint32_t high;
    std::uint32_t low;
    asm(R"(
        smultt  %[high], %[a], %[b]
        smlabb  %[low], %[a], %[b], %[c]
    )"
        : [high] "=&r"(high), [low] "=r"(low)
        : [a] "r"(a), [b] "r"(b), [c] "r"(c));
    return low + (high << 16);
}

inline std::int32_t dot_word_halves(std::int32_t x, std::int32_t y, std::int32_t z,
                                    const std::array<std::int16_t, 3>& halves) {
    using Word [[gnu::may_alias]] = std::uint32_t;
    const auto* words = reinterpret_cast<const Word*>(&halves);
    std::int32_t sum;
    asm(R"(
        smulwb  %0, %1, %4
        smlawt  %0, %2, %4, %0
        smlawb  %0, %3, %5, %0
    )"
        : "=&r"(sum)
        : "r"(x), "r"(y), "r"(z), "r"(words[0]), "r"(words[1]));
    return sum;
}

/// One load of several registers has no wait for each word.
template <int Count>
[[gnu::always_inline]] inline std::int32_t add_word_halves(const std::int32_t*& words, std::uint32_t low,
                                                           std::uint32_t high, std::int32_t sum) {
    asm(R"(
        .if %c[count] == 4
        ldmia   %[words]!, {r4-r7}
        .else
        ldmia   %[words]!, {r4-r6}
        .endif
        smlawb  %[sum], r4, %[low], %[sum]
        smlawt  %[sum], r5, %[low], %[sum]
        smlawb  %[sum], r6, %[high], %[sum]
        .if %c[count] == 4
        smlawt  %[sum], r7, %[high], %[sum]
        .endif
    )"
        : [sum] "+&r"(sum), [words] "+&r"(words)
        : [low] "r"(low), [high] "r"(high), [count] "n"(Count)
        : "r4", "r5", "r6", "r7", "memory");
    return sum;
}
#else
using portable::add_word_halves;
using portable::dot_word_halves;
using portable::multiply_add_pairs;
using portable::multiply_add_word_half;
using portable::multiply_word_half;
#endif

} // namespace daub::isa

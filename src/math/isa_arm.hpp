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

/// Loads the row at once and only now, where the compiler would load the whole matrix and spill it.
[[gnu::always_inline]] inline std::int32_t apply_row(const std::array<std::int32_t, 4>& row, std::int32_t x,
                                                     std::int32_t y, std::int32_t z) {
    std::int32_t high;
    std::uint32_t low;
    asm(R"(
        ldmia   %[high], {r4-r7}
        smull   %[low], %[high], r4, %[x]
        smlal   %[low], %[high], r5, %[y]
        smlal   %[low], %[high], r6, %[z]
        add     %[high], %[high], r7
    )"
        : [high] "=&r"(high), [low] "=&r"(low)
        : "0"(row.data()), [x] "r"(x), [y] "r"(y), [z] "r"(z), "m"(row)
        : "r4", "r5", "r6", "r7");
    return high;
}

[[gnu::always_inline]] inline std::int32_t apply_short_row(const std::array<std::int32_t, 4>& row,
                                                           std::int32_t x, std::int32_t y, std::int32_t z) {
    std::int32_t sum;
#ifdef __ARM_FEATURE_DSP
    asm(R"(
        ldmia   %[sum], {r4-r7}
        smlatb  %[sum], %[x], r4, r7
        smlatb  %[sum], %[y], r5, %[sum]
        smlatb  %[sum], %[z], r6, %[sum]
    )"
#else
    x >>= 16, y >>= 16, z >>= 16;
    asm(R"(
        ldmia   %[sum], {r4-r7}
        mla     %[sum], %[x], r4, r7
        mla     %[sum], %[y], r5, %[sum]
        mla     %[sum], %[z], r6, %[sum]
    )"
#endif
        : [sum] "=&r"(sum)
        : "0"(row.data()), [x] "r"(x), [y] "r"(y), [z] "r"(z), "m"(row)
        : "r4", "r5", "r6", "r7");
    return sum;
}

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

// 32-bit ARM state, from ARMv4T up. Included by isa.hpp, which says what each operation does.
#pragma once

#include <array>
#include <cstdint>

namespace daub::isa {

#ifdef __ARM_FEATURE_DSP
inline std::int32_t multiply_word_half(std::int32_t a, std::int32_t b) {
    std::int32_t product;
    asm("smulwb %0, %1, %2" : "=r"(product) : "r"(a), "r"(b));
    return product;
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
#else
using portable::dot_word_halves;
using portable::multiply_word_half;
#endif

// Stores that miss the cache cost by the burst, not by the byte, so a long run is aligned to 16 bytes.
// A short one takes no branch: its count's bits go into the flags.
[[gnu::always_inline]] inline void fill_pixels(std::uint16_t* pixels, int count, std::uint32_t pair) {
    register std::uint32_t a asm("r4") = pair;
    register std::uint32_t b asm("r5") = pair;
    register std::uint32_t c asm("r6") = pair;
    register std::uint32_t d asm("r7") = pair;
    asm volatile(R"(
        .syntax unified
        cmp     %[count], #0
        tstne   %[pixels], #2
        strhne  r4, [%[pixels]], #2
        subne   %[count], %[count], #1
        cmp     %[count], #8
        blo     2f
        tst     %[pixels], #4
        strne   r4, [%[pixels]], #4
        subne   %[count], %[count], #2
        tst     %[pixels], #8
        stmne   %[pixels]!, {r4, r5}
        subne   %[count], %[count], #4
    1:  subs    %[count], %[count], #8
        stmhs   %[pixels]!, {r4-r7}
        bhi     1b
    2:  lsls    %[count], %[count], #30
        stmcs   %[pixels]!, {r4, r5}
        strmi   r4, [%[pixels]], #4
        tst     %[count], #0x40000000
        strhne  r4, [%[pixels]]
    )"
                 : [pixels] "+r"(pixels), [count] "+r"(count)
                 : "r"(a), "r"(b), "r"(c), "r"(d)
                 : "cc", "memory");
}

} // namespace daub::isa

// ARMv6-M, whose multiply gives only a low word. Included by isa.hpp, which says what each operation does.
// The compiler would keep the halves in high registers and on the stack, at twice the instructions.
#pragma once

#include <cstdint>

namespace daub::thumb {

[[gnu::always_inline]] inline std::int64_t long_product(std::int32_t a, std::int32_t b) {
    std::uint32_t low;
    std::int32_t first;
    std::int32_t second;
    asm(R"(
        .syntax unified
        uxth    %[first], %[a]
        asrs    %[a], #16
        uxth    %[second], %[b]
        asrs    %[b], #16
        movs    %[low], %[first]
        muls    %[low], %[second]
        muls    %[first], %[b]
        muls    %[second], %[a]
        muls    %[a], %[b]
        asrs    %[b], %[first], #16
        lsls    %[first], #16
        adds    %[low], %[first]
        adcs    %[a], %[b]
        asrs    %[b], %[second], #16
        lsls    %[second], #16
        adds    %[low], %[second]
        adcs    %[a], %[b]
    )"
        : [a] "+&l"(a), [b] "+&l"(b), [low] "=&l"(low), [first] "=&l"(first), [second] "=&l"(second)
        :
        : "cc");
    return std::int64_t{a} << 32 | low;
}

} // namespace daub::thumb

// 32-bit ARM state, from ARMv4T up. Included by loops.hpp, which says what each loop does.
//
// A store that misses the cache costs by the burst and not by the byte, so pixels go out in words or more
// wherever the loop would outrun the bus. The texture loops are unrolled and entered part of the way in.
#pragma once

namespace daub::raster::loops {

inline constexpr bool prefers_constant_rotation = has_cache;

#ifdef __ARM_FEATURE_DSP
inline constexpr bool has_effect_loops = true;
#else
inline constexpr bool has_effect_loops = false;
#endif

// Stores r4, which r5 equals, `count` times from `pixels` on.
#define DAUB_FILL_SHORT                                                                                      \
    ".syntax unified\n"                                                                                      \
    "   tst     %[pixels], #2\n"                                                                             \
    "   strhne  r4, [%[pixels]], #2\n"                                                                       \
    "   subne   %[count], %[count], #1\n"                                                                    \
    "9: subs    %[count], %[count], #4\n"                                                                    \
    "   stmhs   %[pixels]!, {r4, r5}\n"                                                                      \
    "   bhi     9b\n"                                                                                        \
    "   lsls    %[count], %[count], #31\n"                                                                   \
    "   strcs   r4, [%[pixels]], #4\n"                                                                       \
    "   strhmi  r4, [%[pixels]]\n"

[[gnu::always_inline]] inline void fill_short(std::uint16_t* pixels, std::int32_t count, std::uint32_t pair) {
    register std::uint32_t low asm("r4") = pair;
    register std::uint32_t high asm("r5") = pair;
    asm volatile(DAUB_FILL_SHORT
                 : [pixels] "+&r"(pixels), [count] "+&r"(count)
                 : "r"(low), "r"(high)
                 : "cc", "memory");
}

[[gnu::always_inline]] inline void fill_rows(Lines<std::uint16_t>& lines, const Trapezoid& part,
                                             std::uint32_t pair) {
    auto [left, left_step, right, right_step, rows] = part;
    register std::uint32_t low asm("r4") = pair;
    register std::uint32_t high asm("r5") = pair;
    std::uintptr_t pixels;
    std::int32_t count;
    asm volatile(R"(
    1:  mov     %[pixels], %[left], asr #16
        rsbs    %[count], %[pixels], %[right], asr #16
        add     %[pixels], %[line], %[pixels], lsl #1
        ble     2f
    )" DAUB_FILL_SHORT R"(
    2:  add     %[left], %[left], %[left_step]
        add     %[right], %[right], %[right_step]
        add     %[line], %[line], %[stride]
        subs    %[rows], %[rows], #1
        bne     1b
    )"
                 : [pixels] "=&r"(pixels), [count] "=&r"(count), [left] "+&r"(left), [right] "+&r"(right),
                   [line] "+&r"(lines.line), [rows] "+&r"(rows)
                 : [left_step] "r"(left_step), [right_step] "r"(right_step), [stride] "r"(lines.stride),
                   "r"(low), "r"(high)
                 : "cc", "memory");
}

#undef DAUB_FILL_SHORT

[[gnu::noinline]] inline void fill_long(std::uint16_t* pixels, std::int32_t count, std::uint32_t pair) {
    // Bursts start on 16 bytes.
    const auto head = static_cast<std::int32_t>(-reinterpret_cast<std::uintptr_t>(pixels) / 2 % 8);
    if (head != 0 && count >= head + 8) {
        fill_short(pixels, head, pair);
        pixels += head;
        count -= head;
    }
    if (count >= 8 && reinterpret_cast<std::uintptr_t>(pixels) % 4 == 0) {
        asm volatile(R"(
            .syntax unified
            mov     r4, %[pair]
            mov     r5, %[pair]
            mov     r6, %[pair]
            mov     r7, %[pair]
        1:  subs    %[count], %[count], #8
            stmhs   %[pixels]!, {r4-r7}
            bhi     1b
        )"
                     : [pixels] "+&r"(pixels), [count] "+&r"(count)
                     : [pair] "r"(pair)
                     : "r4", "r5", "r6", "r7", "cc", "memory");
        count &= 7;
    }
    if (count != 0) {
        fill_short(pixels, count, pair);
    }
}

// Sets `sum` from `a` and `b`, and changes them both.
#define DAUB_ADD_PAIRS                                                                                       \
    "adds    %[sum], %[a], %[b]\n"                                                                           \
    "eor     %[a], %[a], %[b]\n"                                                                             \
    "eor     %[a], %[a], %[sum]\n"                                                                           \
    "and     %[a], %[a], %[carries]\n"                                                                       \
    "and     %[b], %[a], %[carries], lsl #6\n"                                                               \
    "add     %[b], %[a], %[b], lsr #6\n"                                                                     \
    "sub     %[b], %[b], %[a], lsr #5\n"                                                                     \
    "orrcs   %[b], %[b], #0xF8000000\n"                                                                      \
    "bic     %[a], %[a], %[b]\n"                                                                             \
    "sub     %[sum], %[sum], %[a]\n"                                                                         \
    "orr     %[sum], %[sum], %[b]\n"

/// The bit above each channel of two RGB565 pixels, but for the last.
inline constexpr std::uint32_t pair_carries = 0x0821'0820U;

[[gnu::always_inline]] inline std::uint32_t add_pairs(std::uint32_t a, std::uint32_t b) {
    std::uint32_t sum;
    asm(DAUB_ADD_PAIRS : [sum] "=&r"(sum), [a] "+&r"(a), [b] "+&r"(b) : [carries] "r"(pair_carries) : "cc");
    return sum;
}

// The preprocessor does the repeating, because the compiler sizes assembly by counting its lines.
#define DAUB_FOUR_TIMES(code) code code code code
#define DAUB_EIGHT_TIMES(code) DAUB_FOUR_TIMES(code code)

#define DAUB_STEP_CURSOR                                                                                     \
    "adds %[low], %[low], %[low_step]\n"                                                                     \
    "adc  %[high], %[high], %[high_step]\n"

// clang-format off
#define DAUB_NEXT_TEXEL(into) \
    "and  " into ", %[mask], %[high], ror %[rotation]\n" \
    "ldrh " into ", [%[texels], " into "]\n" \
    DAUB_STEP_CURSOR

#define DAUB_NEXT_SHADED(delayed) \
    "and  %[texel], %[mask], %[high], ror %[rotation]\n" \
    "ldrb %[texel], [%[texels], %[texel]]\n" \
    delayed "\n" \
    "and  %[pixel], %[levels], %[low], lsr #10\n" \
    "add  %[pixel], %[pixel], %[texel], lsl #6\n" \
    "ldrh %[pixel], [%[ramps], %[pixel]]\n" \
    DAUB_STEP_CURSOR
// clang-format on

template <class Rotation>
[[gnu::always_inline]] inline void copy_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor,
                                               TexelCursor step,
                                               const Sampler<std::uint16_t, Rotation>& sample) {
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    // clang-format off
    asm volatile(R"(
        .syntax unified
        tst     %[pixels], #2
        beq     1f
    )"  DAUB_NEXT_TEXEL("%[a]") R"(
        sub     %[count], %[count], #1
        strh    %[a], [%[pixels]], #2
    1:  and     %[a], %[count], #14
        rsb     %[a], %[a], #16
        add     %[a], %[a], %[a], lsl #2
        add     pc, pc, %[a], lsl #2
        nop
    2:
    )"  DAUB_EIGHT_TIMES(DAUB_NEXT_TEXEL("%[a]") DAUB_NEXT_TEXEL("%[b]")
                         "orr %[a], %[a], %[b], lsl #16\n"
                         "str %[a], [%[pixels]], #4\n") R"(
        subs    %[count], %[count], #16
        bpl     2b
        and     %[a], %[mask], %[high], ror %[rotation]
        tst     %[count], #1
        ldrhne  %[a], [%[texels], %[a]]
        strhne  %[a], [%[pixels]]
    )"
                 // clang-format on
                 : [pixels] "+&r"(pixels), [count] "+&r"(count), [low] "+&r"(low), [high] "+&r"(high),
                   [a] "=&r"(a), [b] "=&r"(b)
                 : [low_step] "r"(static_cast<std::uint32_t>(step)),
                   [high_step] "r"(static_cast<std::uint32_t>(step >> 32)), [texels] "r"(sample.texels),
                   [mask] "r"(sample.mask), [rotation] "rI"(static_cast<int>(sample.rotation))
                 : "cc", "memory");
}

/// Each pixel is stored during the next one's load delay.
template <class Rotation>
[[gnu::always_inline]] inline void
shade_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor, TexelCursor step,
             const Sampler<std::uint8_t, Rotation>& sample, const ShadeRamp* ramps) {
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    std::uint32_t texel;
    std::uint32_t pixel;
    // clang-format off
    asm volatile(DAUB_NEXT_SHADED("sub %[count], %[count], #1") R"(
        and     %[texel], %[count], #7
        rsb     %[texel], %[texel], #8
        add     pc, pc, %[texel], lsl #5
        nop
    1:
    )"  DAUB_EIGHT_TIMES(DAUB_NEXT_SHADED("strh %[pixel], [%[pixels]], #2")) R"(
        subs    %[count], %[count], #8
        bpl     1b
        strh    %[pixel], [%[pixels]]
    )"
                 // clang-format on
                 : [pixels] "+&r"(pixels), [count] "+&r"(count), [low] "+&r"(low), [high] "+&r"(high),
                   [texel] "=&r"(texel), [pixel] "=&r"(pixel)
                 : [low_step] "r"(static_cast<std::uint32_t>(step)),
                   [high_step] "r"(static_cast<std::uint32_t>(step >> 32)), [texels] "r"(sample.texels),
                   [mask] "r"(sample.mask), [rotation] "rI"(static_cast<int>(sample.rotation)),
                   [ramps] "r"(ramps), [levels] "r"(0x3E)
                 : "cc", "memory");
}

template <class Rotation>
[[gnu::always_inline]] inline void add_texels(std::uint16_t* pixels, std::int32_t pairs, TexelCursor cursor,
                                              TexelCursor step,
                                              const Sampler<std::uint16_t, Rotation>& sample) {
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    std::uint32_t sum;
    // clang-format off
    asm volatile(R"(
        and     %[a], %[pairs], #7
        rsb     %[a], %[a], #8
        add     %[b], %[a], %[a], lsl #2
        add     %[a], %[a], %[b], lsl #1
        add     pc, pc, %[a], lsl #3
        nop
    1:
    )"  DAUB_EIGHT_TIMES(DAUB_NEXT_TEXEL("%[a]") DAUB_NEXT_TEXEL("%[sum]")
                        "ldr %[b], [%[pixels]]\n"
                        "orr %[a], %[a], %[sum], lsl #16\n"
                        DAUB_ADD_PAIRS
                        "str %[sum], [%[pixels]], #4\n") R"(
        subs    %[pairs], %[pairs], #8
        bpl     1b
    )"
                 // clang-format on
                 : [pixels] "+&r"(pixels), [pairs] "+&r"(pairs), [low] "+&r"(low), [high] "+&r"(high),
                   [a] "=&r"(a), [b] "=&r"(b), [sum] "=&r"(sum)
                 : [low_step] "r"(static_cast<std::uint32_t>(step)),
                   [high_step] "r"(static_cast<std::uint32_t>(step >> 32)), [texels] "r"(sample.texels),
                   [mask] "r"(sample.mask), [rotation] "rI"(static_cast<int>(sample.rotation)),
                   [carries] "r"(pair_carries)
                 : "cc", "memory");
}

template <class Rotation>
[[gnu::always_inline]] inline void
mix_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor, TexelCursor step,
           const Sampler<std::uint16_t, Rotation>& sample, const std::uint8_t* alphas) {
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    // In memory, for want of a register.
    const std::uint16_t* const end = pixels + count;
    std::int32_t weight = count;
    std::uint32_t own;
    std::uint32_t under;
    // clang-format off
    asm volatile(R"(
        and     %[own], %[weight], #3
        rsb     %[own], %[own], #4
        add     %[own], %[own], %[own], lsl #3
        add     pc, pc, %[own], lsl #3
        nop
    1:
    )"  DAUB_FOUR_TIMES(
        "and     %[own], %[mask], %[high], ror %[rotation]\n"
        "ldrb    %[weight], [%[alphas], %[own], lsr #1]\n"
        "ldrh    %[own], [%[texels], %[own]]\n"
        "ldrh    %[under], [%[pixels]]\n"
        "add     %[weight], %[weight], #4\n"
        "orr     %[own], %[own], %[own], lsl #16\n"
        "orr     %[under], %[under], %[under], lsl #16\n"
        "and     %[own], %[own], %[apart]\n"
        "and     %[under], %[under], %[apart]\n"
        "sub     %[own], %[own], %[under]\n"
        "add     %[under], %[rounding], %[under], lsl #5\n"
        "mov     %[weight], %[weight], lsr #3\n"
        "mla     %[under], %[own], %[weight], %[under]\n"
        DAUB_STEP_CURSOR
        "and     %[under], %[apart], %[under], lsr #5\n"
        "orr     %[under], %[under], %[under], lsr #16\n"
        "strh    %[under], [%[pixels]], #2\n") R"(
        ldr     %[own], %[end]
        cmp     %[pixels], %[own]
        bne     1b
    )"
                 // clang-format on
                 : [pixels] "+&r"(pixels), [low] "+&r"(low), [high] "+&r"(high), [own] "=&r"(own),
                   [under] "=&r"(under), [weight] "+&r"(weight)
                 : [low_step] "r"(static_cast<std::uint32_t>(step)),
                   [high_step] "r"(static_cast<std::uint32_t>(step >> 32)), [texels] "r"(sample.texels),
                   [mask] "r"(sample.mask), [rotation] "I"(Rotation::value), [alphas] "r"(alphas),
                   [apart] "r"(0x07E0'F81FU), [rounding] "r"(0x0200'8010U), [end] "m"(end)
                 : "cc", "memory");
}

template <class Pixel>
[[gnu::always_inline]] inline void tint_pixels(const Pixel* in, Pixel* out, std::int32_t count, Ramp red,
                                               Ramp green, Ramp blue) {
    // These two step during a load's delay, before they are used.
    red.at -= red.step;
    green.at -= green.step;
    std::uint32_t pixel;
    std::uint32_t high;
    std::uint32_t middle;
    // clang-format off
    asm volatile(R"(
        and     %[pixel], %[count], #3
        rsb     %[pixel], %[pixel], #4
        add     pc, pc, %[pixel], lsl #6
        nop
    1:
    )"  DAUB_FOUR_TIMES(
        "ldrh    %[pixel], [%[in]], #2\n"
        "add     %[red], %[red], %[red_step]\n"
        "add     %[green], %[green], %[green_step]\n"
        "mov     %[high], %[pixel], lsr #11\n"
        "smlawb  %[high], %[red], %[high], %[half]\n"
        "and     %[middle], %[pixel], #0x7E0\n"
        "smlawb  %[middle], %[green], %[middle], %[half]\n"
        "and     %[pixel], %[pixel], #31\n"
        "smlawb  %[pixel], %[blue], %[pixel], %[half]\n"
        "add     %[blue], %[blue], %[blue_step]\n"
        "bic     %[high], %[high], #255\n"
        "bic     %[middle], %[middle], #255\n"
        "mov     %[pixel], %[pixel], lsr #8\n"
        "orr     %[pixel], %[pixel], %[middle], lsr #3\n"
        "orr     %[pixel], %[pixel], %[high], lsl #3\n"
        "strh    %[pixel], [%[out]], #2\n") R"(
        subs    %[count], %[count], #4
        bpl     1b
    )"
        // clang-format on
        : [in] "+&r"(in), [out] "+&r"(out), [count] "+&r"(count), [red] "+&r"(red.at),
          [green] "+&r"(green.at), [blue] "+&r"(blue.at), [pixel] "=&r"(pixel), [high] "=&r"(high),
          [middle] "=&r"(middle)
        : [red_step] "r"(red.step), [green_step] "r"(green.step), [blue_step] "r"(blue.step), [half] "r"(128)
        : "cc", "memory");
}

#undef DAUB_ADD_PAIRS
#undef DAUB_FOUR_TIMES
#undef DAUB_EIGHT_TIMES
#undef DAUB_STEP_CURSOR
#undef DAUB_NEXT_TEXEL
#undef DAUB_NEXT_SHADED

} // namespace daub::raster::loops

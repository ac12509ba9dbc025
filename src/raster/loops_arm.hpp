// 32-bit ARM state, from ARMv4T up. Included by loops.hpp, which says what each loop does.
//
// A store that misses the cache costs by the burst and not by the byte, so pixels go out in words or more
// wherever the loop would outrun the bus. The texture loops are unrolled and entered part of the way in.
#pragma once

namespace daub::raster::loops {

inline constexpr bool prefers_constant_rotation = has_cache;
inline constexpr bool has_sweeps = true;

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

[[gnu::always_inline]] inline void fill_trapezoid(Lines<std::uint16_t>& lines, const Trapezoid& part,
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

[[gnu::always_inline]] inline void fill_long(std::uint16_t* pixels, std::int32_t count, std::uint32_t pair) {
    register std::uint32_t first asm("r4") = pair;
    register std::uint32_t second asm("r5") = pair;
    // Bursts start on 16 bytes.
    asm volatile(R"(
        .syntax unified
        rsb     r6, %[pixels], #0
        and     r6, r6, #14
        sub     %[count], %[count], r6, lsr #1
        lsls    r6, r6, #30
        strhmi  r4, [%[pixels]], #2
        strcs   r4, [%[pixels]], #4
        tst     %[pixels], #8
        stmne   %[pixels]!, {r4, r5}
        mov     r6, r4
        mov     r7, r4
    1:  subs    %[count], %[count], #8
        stmhs   %[pixels]!, {r4-r7}
        subshs  %[count], %[count], #8
        stmhs   %[pixels]!, {r4-r7}
        bhi     1b
        tst     %[count], #4
        stmne   %[pixels]!, {r4, r5}
        lsls    %[count], %[count], #31
        strcs   r4, [%[pixels]], #4
        strhmi  r4, [%[pixels]]
    )"
                 : [pixels] "+&r"(pixels), [count] "+&r"(count)
                 : "r"(first), "r"(second)
                 : "r6", "r7", "cc", "memory");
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

[[gnu::always_inline]] inline void walk_edge(std::int32_t* end, std::int32_t count, std::int32_t x,
                                             std::int32_t step) {
    std::int32_t skipped;
    // clang-format off
    asm volatile(R"(
        and     %[skipped], %[count], #7
        rsb     %[skipped], %[skipped], #8
        add     pc, pc, %[skipped], lsl #3
        nop
    1:
    )"  DAUB_EIGHT_TIMES("str %[x], [%[end]], #8\n"
                         "add %[x], %[x], %[step]\n") R"(
        subs    %[count], %[count], #8
        bpl     1b
    )"
                 // clang-format on
                 : [end] "+&r"(end), [count] "+&r"(count), [x] "+&r"(x), [skipped] "=&r"(skipped)
                 : [step] "r"(step)
                 : "cc", "memory");
}

#define DAUB_STEP_CURSOR                                                                                     \
    "adds %[low], %[low], %[low_step]\n"                                                                     \
    "adc  %[high], %[high], %[high_step]\n"

// clang-format off
#define DAUB_NEXT_TEXEL(into) \
    "and  " into ", %[mask], %[high], ror %[rotation]\n" \
    "ldrh " into ", [%[texels], " into "]\n" \
    DAUB_STEP_CURSOR

// An odd last pixel leaves the cursor and the pixels where they were.
#define DAUB_COPY_PAIRS \
    "    tst     %[pixels], #2\n" \
    "    beq     1f\n" \
    DAUB_NEXT_TEXEL("%[a]") \
    "    sub     %[count], %[count], #1\n" \
    "    strh    %[a], [%[pixels]], #2\n" \
    "1:  and     %[a], %[count], #14\n" \
    "    rsb     %[a], %[a], #16\n" \
    "    add     %[a], %[a], %[a], lsl #2\n" \
    "    add     pc, pc, %[a], lsl #2\n" \
    "    nop\n" \
    "2:\n" \
    DAUB_EIGHT_TIMES(DAUB_NEXT_TEXEL("%[a]") DAUB_NEXT_TEXEL("%[b]") \
                     "orr %[a], %[a], %[b], lsl #16\n" \
                     "str %[a], [%[pixels]], #4\n") \
    "    subs    %[count], %[count], #16\n" \
    "    bpl     2b\n" \
    "    and     %[a], %[mask], %[high], ror %[rotation]\n" \
    "    tst     %[count], #1\n" \
    "    ldrhne  %[a], [%[texels], %[a]]\n" \
    "    strhne  %[a], [%[pixels]]\n"

#define DAUB_RUN_OUTPUTS \
    [pixels] "+&r"(pixels), [count] "+&r"(count), [low] "+&r"(low), [high] "+&r"(high), [a] "=&r"(a), [b] "=&r"(b)

#define DAUB_RUN_INPUTS \
    [low_step] "r"(static_cast<std::uint32_t>(step)), [high_step] "r"(static_cast<std::uint32_t>(step >> 32)), \
    [texels] "r"(sample.texels), [mask] "r"(sample.mask), [rotation] "rI"(static_cast<int>(sample.rotation))

// Leaves the pixel in b.
#define DAUB_NEXT_SHADED(delayed) \
    "and  %[a], %[mask], %[high], ror %[rotation]\n" \
    "ldrb %[a], [%[texels], %[a]]\n" \
    delayed "\n" \
    "and  %[b], %[levels], %[low], lsr #10\n" \
    "add  %[b], %[b], %[a], lsl #6\n" \
    "ldrh %[b], [%[ramps], %[b]]\n" \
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
    asm volatile(".syntax unified\n" DAUB_COPY_PAIRS:DAUB_RUN_OUTPUTS:DAUB_RUN_INPUTS : "cc", "memory");
}

/// Each pixel is stored during the next one's load delay.
template <class Rotation>
[[gnu::always_inline]] inline void
shade_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor, TexelCursor step,
             const Sampler<std::uint8_t, Rotation>& sample, const ShadeRamp* ramps) {
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    // clang-format off
    asm volatile(DAUB_NEXT_SHADED("sub %[count], %[count], #1") R"(
        and     %[a], %[count], #7
        rsb     %[a], %[a], #8
        add     pc, pc, %[a], lsl #5
        nop
    1:
    )"  DAUB_EIGHT_TIMES(DAUB_NEXT_SHADED("strh %[b], [%[pixels]], #2")) R"(
        subs    %[count], %[count], #8
        bpl     1b
        strh    %[b], [%[pixels]]
    )"
                 // clang-format on
                 : DAUB_RUN_OUTPUTS
                 : DAUB_RUN_INPUTS, [ramps] "r"(ramps), [levels] "r"(0x3E)
                 : "cc", "memory");
}

template <class Rotation>
[[gnu::always_inline]] inline void
shade_keyed_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor, TexelCursor step,
                   const Sampler<std::uint8_t, Rotation>& sample, const ShadeRamp* ramps, std::uint32_t key) {
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    // clang-format off
    asm volatile(R"(
        .syntax unified
        and     %[a], %[count], #3
        rsb     %[a], %[a], #4
        add     %[b], %[a], %[a], lsl #2
        add     %[a], %[a], %[b], lsl #1
        add     pc, pc, %[a], lsl #2
        nop
    1:
    )"  DAUB_FOUR_TIMES(
        "and     %[a], %[mask], %[high], ror %[rotation]\n"
        "ldrb    %[a], [%[texels], %[a]]\n"
        "and     %[b], %[low], #0xF800\n"
        "add     %[b], %[ramps], %[b], lsr #10\n"
        "add     %[b], %[b], %[a], lsl #6\n"
        "ldrh    %[b], [%[b]]\n"
        DAUB_STEP_CURSOR
        "cmp     %[a], %[key]\n"
        "strhne  %[b], [%[pixels]]\n"
        "add     %[pixels], %[pixels], #2\n") R"(
        subs    %[count], %[count], #4
        bpl     1b
    )"
                 // clang-format on
                 : DAUB_RUN_OUTPUTS
                 : DAUB_RUN_INPUTS, [ramps] "r"(ramps), [key] "r"(key)
                 : "cc", "memory");
}

using portable_loops::BytePair;

// clang-format off
#define DAUB_NEXT_BYTE(into) \
    "and  " into ", %[mask], %[high], ror %[rotation]\n" \
    "ldrb " into ", [%[texels], " into "]\n" \
    DAUB_STEP_CURSOR

#define DAUB_SHADE_BYTE(byte) "ldrb " byte ", [%[level], " byte ", lsl #6]\n"

#define DAUB_STORE_PAIR(second) \
    "orr  %[a], %[a], " second ", lsl #8\n" \
    "strh %[a], [%[pixels]], #2\n"

// The jump measures a turn, and so serves bodies of any length.
#define DAUB_REPEAT(times, turns) \
    "    and     %[a], %[count], #" #times " - 1\n" \
    "    rsb     %[a], %[a], #" #times "\n" \
    "    mov     %[b], #(2f - 1f) / " #times "\n" \
    "    mul     %[b], %[a], %[b]\n" \
    "    add     pc, pc, %[b]\n" \
    "    nop\n" \
    "1:\n" turns \
    "2:  subs    %[count], %[count], #" #times "\n" \
    "    bpl     1b\n"

#define DAUB_REPEAT_PAIRS(body) DAUB_REPEAT(4, DAUB_FOUR_TIMES(body))
// clang-format on

template <bool Doubled>
[[gnu::always_inline]] inline void copy_bytes(BytePair* pixels, std::int32_t count, TexelCursor cursor,
                                              TexelCursor step, const Sampler<std::uint8_t>& sample) {
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    if constexpr (Doubled) {
        asm volatile(DAUB_REPEAT_PAIRS(DAUB_NEXT_BYTE("%[a]") DAUB_STORE_PAIR("%[a]"))
                     : DAUB_RUN_OUTPUTS:DAUB_RUN_INPUTS
                     : "cc", "memory");
    } else {
        asm volatile(DAUB_REPEAT_PAIRS(DAUB_NEXT_BYTE("%[a]") DAUB_NEXT_BYTE("%[b]") DAUB_STORE_PAIR("%[b]"))
                     : DAUB_RUN_OUTPUTS:DAUB_RUN_INPUTS
                     : "cc", "memory");
    }
}

/// Most runs stay at one level, which saves two instructions a texel.
template <bool Doubled>
[[gnu::always_inline]] inline void shade_bytes(BytePair* pixels, std::int32_t count, TexelCursor cursor,
                                               TexelCursor step, const Sampler<std::uint8_t>& sample,
                                               const ShadeRamp* ramps) {
    const std::int32_t shade = static_cast<std::uint16_t>(cursor);
    const std::int32_t last_shade =
        shade + static_cast<std::int16_t>(step) * ((Doubled ? count : 2 * count) - 1);
    auto low = static_cast<std::uint32_t>(cursor);
    auto high = static_cast<std::uint32_t>(cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    if ((shade ^ last_shade) >> 11 == 0) {
        const std::uint16_t* const level = ramps->data() + (shade >> 11);
        if constexpr (Doubled) {
            asm volatile(DAUB_REPEAT(8, DAUB_EIGHT_TIMES(DAUB_NEXT_BYTE("%[a]") DAUB_SHADE_BYTE("%[a]")
                                                             DAUB_STORE_PAIR("%[a]")))
                         : DAUB_RUN_OUTPUTS
                         : DAUB_RUN_INPUTS, [level] "r"(level)
                         : "cc", "memory");
        } else {
            asm volatile(DAUB_REPEAT_PAIRS(DAUB_NEXT_BYTE("%[a]") DAUB_NEXT_BYTE("%[b]") DAUB_SHADE_BYTE(
                "%[a]") DAUB_SHADE_BYTE("%[b]") DAUB_STORE_PAIR("%[b]"))
                         : DAUB_RUN_OUTPUTS
                         : DAUB_RUN_INPUTS, [level] "r"(level)
                         : "cc", "memory");
        }
    } else if constexpr (Doubled) {
        asm volatile(
            DAUB_REPEAT_PAIRS("and %[b], %[low], #0xF800\n"
                              "add %[b], %[ramps], %[b], lsr #10\n" DAUB_NEXT_BYTE(
                                  "%[a]") "ldrb %[a], [%[b], %[a], lsl #6]\n" DAUB_STORE_PAIR("%[a]"))
            : DAUB_RUN_OUTPUTS
            : DAUB_RUN_INPUTS, [ramps] "r"(ramps)
            : "cc", "memory");
    } else {
        // Two texels and two levels need more registers than there are to spare.
        portable_loops::shade_bytes<false>(pixels, count, cursor, step, sample, ramps);
    }
}

/// A sweep as the loops below want it. They have no registers to keep each row's start in, so they go on from
/// where the last row ended, as if the rows were laid end to end. A last, empty row stops them.
struct RowsEndToEnd {
    [[gnu::always_inline]] explicit RowsEndToEnd(const Sweep<std::uint16_t, TexelCursor>& sweep)
        : row{sweep.rows.first}, end{sweep.rows.end}, pixels{sweep.lines.line - sweep.lines.stride},
          stride{static_cast<std::uint32_t>(sweep.lines.stride >> 1)}, cursor{sweep.row_start - sweep.down},
          turn{sweep.down - sweep.across * stride} {
        *sweep.rows.end = {0, 0};
    }

    /// What stays in memory.
    [[gnu::always_inline]] [[nodiscard]] std::array<std::uintptr_t, 4> words() const {
        return {stride, static_cast<std::uint32_t>(turn), static_cast<std::uint32_t>(turn >> 32),
                reinterpret_cast<std::uintptr_t>(end)};
    }

    const Row* row;
    const Row* end;
    std::uintptr_t pixels; ///< At x = 0 in the row above, as is the cursor.
    std::uint32_t stride;  ///< In pixels.
    TexelCursor cursor;
    TexelCursor turn; ///< What a new row adds to the cursor, besides a step for each pixel skipped.
};

// clang-format off
// Moves from x = a in one row to the start of the next, whose length is then in count.
#define DAUB_NEXT_ROW \
    "5:  ldr     %[count], %[stride]\n" \
    "    ldr     %[b], [%[row]], #8\n" \
    "    sub     %[a], %[count], %[a], asr #16\n" \
    "    ldr     %[count], [%[row], #-4]\n" \
    "    mov     %[b], %[b], asr #16\n" \
    "    rsb     %[count], %[b], %[count], asr #16\n" \
    "    add     %[b], %[b], %[a]\n" \
    "    add     %[pixels], %[pixels], %[b], lsl #1\n" \
    "    umlal   %[low], %[high], %[low_step], %[b]\n" \
    "    ldr     %[a], %[low_turn]\n" \
    "    mla     %[high], %[high_step], %[b], %[high]\n" \
    "    ldr     %[b], %[high_turn]\n" \
    "    adds    %[low], %[low], %[a]\n" \
    "    adc     %[high], %[high], %[b]\n"

#define DAUB_EMPTY_ROW \
    "6:  ldr     %[b], %[end]\n" \
    "    ldr     %[a], [%[row], #-8]\n" \
    "    cmp     %[row], %[b]\n" \
    "    bls     5b\n"

#define DAUB_ROW_OUTPUTS \
    [pixels] "+&r"(rows.pixels), [row] "+&r"(rows.row), [low] "+&r"(low), [high] "+&r"(high), [a] "=&r"(a), \
    [b] "=&r"(b), [count] "=&r"(count)

#define DAUB_ROW_INPUTS \
    [low_step] "r"(static_cast<std::uint32_t>(sweep.across)), \
    [high_step] "r"(static_cast<std::uint32_t>(sweep.across >> 32)), [texels] "r"(sample.texels), \
    [mask] "r"(sample.mask), [rotation] "I"(Rotation::value), [stride] "m"(in_memory[0]), \
    [low_turn] "m"(in_memory[1]), [high_turn] "m"(in_memory[2]), [end] "m"(in_memory[3])
// clang-format on

template <class Rotation>
[[gnu::always_inline]] inline void copy_rows(const Sweep<std::uint16_t, TexelCursor>& sweep,
                                             const Sampler<std::uint16_t, Rotation>& sample) {
    RowsEndToEnd rows{sweep};
    const std::array in_memory = rows.words();
    auto low = static_cast<std::uint32_t>(rows.cursor);
    auto high = static_cast<std::uint32_t>(rows.cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    std::int32_t count;
    // clang-format off
    asm volatile(R"(
        .syntax unified
        mov     %[a], #0
    )"  DAUB_NEXT_ROW R"(
        cmp     %[count], #0
        ble     6f
    )"  DAUB_COPY_PAIRS R"(
        ldr     %[b], [%[row], #-4]
        and     %[a], %[count], #1
        sub     %[a], %[b], %[a], lsl #16
        b       5b
    )"  DAUB_EMPTY_ROW
                 // clang-format on
                 : DAUB_ROW_OUTPUTS:DAUB_ROW_INPUTS
                 : "cc", "memory");
}

template <class Rotation>
[[gnu::always_inline]] inline void shade_rows(const Sweep<std::uint16_t, TexelCursor>& sweep,
                                              const Sampler<std::uint8_t, Rotation>& sample,
                                              const ShadeRamp* ramps) {
    RowsEndToEnd rows{sweep};
    const std::array in_memory = rows.words();
    auto low = static_cast<std::uint32_t>(rows.cursor);
    auto high = static_cast<std::uint32_t>(rows.cursor >> 32);
    std::uint32_t a;
    std::uint32_t b;
    std::int32_t count;
    // The jump is backwards, so that one row runs straight on into the next.
    // clang-format off
    asm volatile(R"(
        mov     %[a], #0
        b       5f
    1:
    )"  DAUB_EIGHT_TIMES(DAUB_NEXT_SHADED("strh %[b], [%[pixels]], #2")) R"(
    2:  subs    %[count], %[count], #8
        bpl     1b
        ldr     %[a], [%[row], #-4]
        strh    %[b], [%[pixels]], #2
    )"  DAUB_NEXT_ROW R"(
        cmp     %[count], #0
        ble     6f
    )"  DAUB_NEXT_SHADED("sub %[count], %[count], #1") R"(
        and     %[a], %[count], #7
        add     %[a], %[a], #4
        sub     pc, pc, %[a], lsl #5
        .if . + 4 - 2b != 4 * 32
        .error  "the jump misses the end of the loop"
        .endif
    )"  DAUB_EMPTY_ROW
                 // clang-format on
                 : DAUB_ROW_OUTPUTS
                 : DAUB_ROW_INPUTS, [ramps] "r"(ramps), [levels] "r"(0x3E)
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
                 : DAUB_RUN_INPUTS, [carries] "r"(pair_carries)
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
#undef DAUB_COPY_PAIRS
#undef DAUB_NEXT_BYTE
#undef DAUB_SHADE_BYTE
#undef DAUB_STORE_PAIR
#undef DAUB_REPEAT
#undef DAUB_REPEAT_PAIRS
#undef DAUB_RUN_OUTPUTS
#undef DAUB_RUN_INPUTS
#undef DAUB_NEXT_ROW
#undef DAUB_EMPTY_ROW
#undef DAUB_ROW_OUTPUTS
#undef DAUB_ROW_INPUTS

} // namespace daub::raster::loops

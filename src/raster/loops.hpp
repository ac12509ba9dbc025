// The innermost pixel loops. Each has a portable definition here, and every other definition must give
// the same pixels.
#pragma once

#include "raster/polygon.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace daub::raster {

/// The first pixel of each row in turn. It is a number, because it ends up a row past the surface.
template <class Pixel>
struct Lines {
    Lines(const Surface& surface, std::int32_t top)
        : stride{static_cast<std::uintptr_t>(surface.stride) * sizeof(Pixel)},
          line{reinterpret_cast<std::uintptr_t>(surface.pixels) + static_cast<std::uintptr_t>(top) * stride} {
    }

    /// Calls visit(the row's first pixel, left, count) for each row. The count may be 0 or less.
    template <class Visit>
    [[gnu::always_inline]] void for_each_row(Trapezoid part, Visit visit) {
        do {
            // NOLINTNEXTLINE(*-no-int-to-ptr)
            visit(reinterpret_cast<Pixel*>(line), part.left >> 16, (part.right >> 16) - (part.left >> 16));
            part.left += part.left_step;
            part.right += part.right_step;
            line += stride;
        } while (--part.rows != 0);
    }

    /// The same for at least one row of a table.
    template <class Visit>
    [[gnu::always_inline]] void for_each_row(const Rows& rows, Visit visit) {
        const Row* row = rows.first;
        const Row* const end = rows.end;
        do {
            const auto& [left, right] = *row;
            // NOLINTNEXTLINE(*-no-int-to-ptr)
            visit(reinterpret_cast<Pixel*>(line), left >> 16, (right >> 16) - (left >> 16));
            line += stride;
        } while (++row != end);
    }

    std::uintptr_t stride;
    std::uintptr_t line;
};

/// Rows of a surface, and a cursor that is a plane over them.
template <class Pixel, class Cursor>
struct Sweep {
    /// Calls loop(pixels, count, cursor, step) for each row that is not empty.
    template <class Loop>
    [[gnu::always_inline]] void run(Loop loop) const {
        Cursor start = row_start;
        Lines{lines}.for_each_row(rows, [&, step = across] [[gnu::always_inline]] (
                                            Pixel * line, std::int32_t x, std::int32_t count) {
            if (count > 0) [[likely]] {
                loop(line + x, count, start + step * static_cast<std::uint32_t>(x), step);
            }
            start = start + down;
        });
    }

    Cursor across;
    Cursor down;
    Cursor row_start; ///< At x = 0 in the top row.
    Lines<Pixel> lines;
    const Rows& rows;
};

/// u and v in 64 bits: u in the top 22, as a fraction of the width, then ten bits of texel row and 16 of
/// its fraction. One rotation of the top word brings column and row together as a texel's index.
/// The lowest 16 bits are free for a shade.
using TexelCursor = std::uint64_t;

/// Finds the texel under a cursor. `Rotation` is int, or an integral_constant that holds the same.
template <class Texel, class Rotation = int>
struct Sampler {
    static constexpr int rotation_for(int width_bits) {
        return 32 - width_bits - std::countr_zero(sizeof(Texel));
    }

    Sampler(const Texels& texture, Rotation right)
        : texels{static_cast<const std::byte*>(texture.texels)},
          mask{((1U << (texture.width_bits + texture.height_bits)) - 1) * std::uint32_t{sizeof(Texel)}},
          rotation{right} {}

    explicit Sampler(const Texels& texture) : Sampler{texture, rotation_for(texture.width_bits)} {}

    /// In bytes.
    [[gnu::always_inline]] [[nodiscard]] std::uint32_t offset(TexelCursor cursor) const {
        return std::rotr(static_cast<std::uint32_t>(cursor >> 32), rotation) & mask;
    }

    [[gnu::always_inline]] Texel operator()(TexelCursor cursor) const {
        return *reinterpret_cast<const Texel*>(texels + offset(cursor));
    }

    const std::byte* texels;
    std::uint32_t mask;
    Rotation rotation;
};

} // namespace daub::raster

/// Every `count` is at least 1. A `pair` is a pixel in both halves of a word.
namespace daub::raster::portable_loops {

/// Whether a rotation that is known at compile time makes the texture loops faster.
inline constexpr bool prefers_constant_rotation = false;

/// Sets the same end of `count` rows in turn.
inline void walk_edge(std::int32_t* end, std::int32_t count, std::int32_t x, std::int32_t step) {
    constexpr std::ptrdiff_t to_next_row = sizeof(Row);
    for (auto* at = reinterpret_cast<std::byte*>(end); count != 0; --count, at += to_next_row, x += step) {
        *reinterpret_cast<std::int32_t*>(at) = x;
    }
}

/// At least 8 pixels.
inline void fill_long(std::uint16_t* pixels, std::int32_t count, std::uint32_t pair) {
    std::fill_n(pixels, count, static_cast<std::uint16_t>(pair));
}

/// Any number. It is quicker to start and slower to go on.
inline void fill_short(std::uint16_t* pixels, std::int32_t count, std::uint32_t pair) {
    std::fill_n(pixels, count, static_cast<std::uint16_t>(pair));
}

/// fill_short on each row.
[[gnu::always_inline]] inline void fill_trapezoid(Lines<std::uint16_t>& lines, const Trapezoid& part,
                                                  std::uint32_t pair) {
    lines.for_each_row(part, [pair](std::uint16_t* line, std::int32_t left, std::int32_t count) {
        if (count > 0) {
            fill_short(line + left, count, pair);
        }
    });
}

/// The saturating sum of two pairs of RGB565 pixels.
[[gnu::always_inline]] inline std::uint32_t add_pairs(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t sum = a + b;
    const std::uint32_t carries = (a ^ b ^ sum) & 0x0821'0820U;
    const std::uint32_t full =
        (carries - (carries >> 5)) | (carries & 0x0800'0800U) >> 6 | (sum < a ? 0xF800'0000U : 0);
    // A carry is taken back only from a channel that is not full, which therefore never borrows.
    return (sum - (carries & ~full)) | full;
}

template <class Rotation>
[[gnu::always_inline]] inline void copy_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor,
                                               TexelCursor step,
                                               const Sampler<std::uint16_t, Rotation>& sample) {
    do {
        *pixels++ = sample(cursor);
        cursor += step;
    } while (--count != 0);
}

template <class Rotation>
[[gnu::always_inline]] inline void
shade_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor, TexelCursor step,
             const Sampler<std::uint8_t, Rotation>& sample, const ShadeRamp* ramps) {
    do {
        *pixels++ = ramps[sample(cursor)][cursor >> 11 & 31U];
        cursor += step;
    } while (--count != 0);
}

/// Texels that equal the key are left out.
template <class Rotation>
[[gnu::always_inline]] inline void
shade_keyed_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor, TexelCursor step,
                   const Sampler<std::uint8_t, Rotation>& sample, const ShadeRamp* ramps, std::uint32_t key) {
    do {
        if (const std::uint32_t texel = sample(cursor); texel != key) {
            *pixels = ramps[texel][cursor >> 11 & 31U];
        }
        ++pixels;
        cursor += step;
    } while (--count != 0);
}

/// Two 8-bit pixels that start on a halfword.
using BytePair [[gnu::may_alias]] = std::uint16_t;

/// Gives the low bytes of texels' shades to `count` pairs. If `Doubled`, one texel serves both pixels.
template <bool Doubled>
[[gnu::always_inline]] inline void shade_bytes(BytePair* pairs, std::int32_t count, TexelCursor cursor,
                                               TexelCursor step, const Sampler<std::uint8_t>& sample,
                                               const ShadeRamp* ramps) {
    const auto next = [&] [[gnu::always_inline]] {
        const std::uint32_t byte = static_cast<std::uint8_t>(ramps[sample(cursor)][cursor >> 11 & 31U]);
        cursor += step;
        return byte;
    };
    do {
        const std::uint32_t first = next();
        *pairs++ = static_cast<BytePair>(first | (Doubled ? first : next()) << 8);
    } while (--count != 0);
}

/// The same with the texels themselves.
template <bool Doubled>
[[gnu::always_inline]] inline void copy_bytes(BytePair* pairs, std::int32_t count, TexelCursor cursor,
                                              TexelCursor step, const Sampler<std::uint8_t>& sample) {
    do {
        const std::uint32_t first = sample(cursor);
        const std::uint32_t second = Doubled ? first : sample(cursor += step);
        cursor += step;
        *pairs++ = static_cast<BytePair>(first | second << 8);
    } while (--count != 0);
}

/// Whether the two below exist. They give the pixels that Sweep::run does with the two above.
inline constexpr bool has_sweeps = false;

/// The rotation is a constant.
template <class Sample>
void copy_rows(const Sweep<std::uint16_t, TexelCursor>& sweep, const Sample& sample);

template <class Sample>
void shade_rows(const Sweep<std::uint16_t, TexelCursor>& sweep, const Sample& sample, const ShadeRamp* ramps);

/// Whether the three below exist. They are for RGB565, and give the pixels of PackedColours' add, mix and
/// tint, which serve in their place otherwise.
inline constexpr bool has_effect_loops = false;

/// To pairs of pixels that start on a word. There may be none.
template <class Sample>
void add_texels(std::uint16_t* pixels, std::int32_t pairs, TexelCursor cursor, TexelCursor step,
                const Sample& sample);

/// By the alphas of the same texels. The rotation is a constant.
template <class Sample>
void mix_texels(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor, TexelCursor step,
                const Sample& sample, const std::uint8_t* alphas);

template <class Pixel>
void tint_pixels(const Pixel* in, Pixel* out, std::int32_t count, Ramp red, Ramp green, Ramp blue);

} // namespace daub::raster::portable_loops

#if defined(__ARM_ARCH_ISA_ARM) && !defined(__thumb__) && defined(__GNUC__)
#include "raster/loops_arm.hpp"
#else
namespace daub::raster {
namespace loops = portable_loops;
}
#endif

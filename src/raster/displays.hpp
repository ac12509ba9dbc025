// How each encoding's pixels get into memory.
#pragma once

#include "raster/colours.hpp"

#include <type_traits>

namespace daub::raster {

using AliasedWord [[gnu::may_alias]] = std::uint32_t;
using AliasedHalf [[gnu::may_alias]] = std::uint16_t;

/// Two 16-bit pixels that start on a word.
// NOLINTNEXTLINE(readability-non-const-parameter): the result is written to.
[[gnu::always_inline]] inline AliasedWord& word_at(std::uint16_t* pixels) {
    return *reinterpret_cast<AliasedWord*>(pixels);
}

[[gnu::always_inline]] inline std::uint32_t word_at(const std::uint16_t* pixels) {
    return *reinterpret_cast<const AliasedWord*>(pixels);
}

template <class Pixel>
[[gnu::always_inline]] inline bool starts_mid_pair(const Pixel* pixels) {
    return (reinterpret_cast<std::uintptr_t>(pixels) & sizeof(Pixel)) != 0;
}

/// In one store, if there is one that wide. The colours have no bits above a pixel's.
template <class Pixel>
[[gnu::always_inline]] inline void put_pair(Pixel* pixels, std::uint32_t first, std::uint32_t second) {
    if constexpr (sizeof(Pixel) == 1) {
        *reinterpret_cast<AliasedHalf*>(pixels) = static_cast<std::uint16_t>(first | second << 8);
    } else if constexpr (sizeof(Pixel) == 2) {
        word_at(pixels) = first | second << 16;
    } else {
        pixels[0] = first, pixels[1] = second;
    }
}

/// Calls pair(address) for the aligned pairs of a run, and one(address) for a pixel left over at either end.
template <class Pixel>
[[gnu::always_inline]] inline void for_each_pair(Pixel* pixels, std::int32_t count, auto one, auto pair) {
    if (starts_mid_pair(pixels)) {
        one(pixels++);
        --count;
    }
    for (const Pixel* const end = pixels + (count & ~1); pixels != end; pixels += 2) {
        pair(pixels);
    }
    if ((count & 1) != 0) {
        one(pixels);
    }
}

/// Two at a time, so that one's work fills the other's load delays. Bits above a pixel's are dropped.
template <class Pixel>
[[gnu::always_inline]] inline void write_pixels(Pixel* pixels, std::int32_t count, auto next) {
    if ((count & 1) != 0) {
        *pixels++ = static_cast<Pixel>(next());
    }
    for (const Pixel* const end = pixels + (count & ~1); pixels != end; pixels += 2) {
        const std::uint32_t first = next();
        const std::uint32_t second = next();
        pixels[0] = static_cast<Pixel>(first);
        pixels[1] = static_cast<Pixel>(second);
    }
}

[[gnu::always_inline]] inline void fill_pixels(std::uint16_t* pixels, std::int32_t count,
                                               std::uint32_t pair) {
    constexpr std::int32_t longest_short = 12;
    if (count <= longest_short) [[likely]] {
        loops::fill_short(pixels, count, pair);
    } else {
        loops::fill_long(pixels, count, pair);
    }
}

constexpr std::uint32_t swap_bytes(std::uint32_t pixel) {
    return (pixel & 0xFFU) << 8 | (pixel >> 8 & 0xFFU);
}

template <Encoding To>
using ColoursOf =
    std::conditional_t<To == Encoding::indexed8, IndexedColours,
                       std::conditional_t<To == Encoding::xrgb8888, TrueColours,
                                          PackedColours<To == Encoding::bgr555 ? To : Encoding::rgb565>>>;

/// The colours in which a display's effects are worked out, and the way between them and what it stores.
/// Every `count` is at least 1.
template <Encoding To>
class Display : public ColoursOf<To> {
public:
    using Stored = PixelOf<To>;

    /// Whether it stores colours just as they are worked on.
    static constexpr bool works_in_place = To != Encoding::indexed8 && To != Encoding::rgb565_swapped;

    explicit Display(const Surface& surface) : ColoursOf<To>{surface} {
        if constexpr (To == Encoding::indexed8) {
            takes_bytes_.value = surface.stride % 2 != 0;
        }
    }

    [[gnu::always_inline]] static std::uint32_t store(std::uint32_t colour) {
        return To == Encoding::rgb565_swapped ? swap_bytes(colour) : colour;
    }

    [[gnu::always_inline]] static std::uint32_t load(std::uint32_t stored) { return store(stored); }

    /// For a texel or a ramp's entry in PixelFormat::texel_encoding.
    [[gnu::always_inline]] static std::uint32_t store_texel(std::uint32_t texel) {
        return To == Encoding::xrgb8888 ? TrueColours::from_rgb565(texel) : texel;
    }

    [[gnu::always_inline]] void put(Stored* pixel, std::uint32_t stored) const {
        if constexpr (To == Encoding::indexed8) {
            if (!takes_bytes_.value) [[likely]] {
                // Some video memory fills both halves of a halfword with any byte that is stored in it.
                starts_mid_pair(pixel) ? put_pair(pixel - 1, pixel[-1], stored)
                                       : put_pair(pixel, stored, pixel[1]);
                return;
            }
        }
        *pixel = static_cast<Stored>(stored);
    }

    /// next() gives each pixel as it is stored.
    [[gnu::always_inline]] void write(Stored* pixels, std::int32_t count, auto next) const {
        if constexpr (To == Encoding::indexed8) {
            for_each_pair(
                pixels, count, [&] [[gnu::always_inline]] (Stored * pixel) { put(pixel, next()); },
                [&] [[gnu::always_inline]] (Stored * pair) {
                    const std::uint32_t first = next();
                    put_pair(pair, first, next());
                });
        } else {
            write_pixels(pixels, count, next);
        }
    }

    [[gnu::always_inline]] void fill(Stored* pixels, std::int32_t count, std::uint32_t stored) const {
        if constexpr (To == Encoding::indexed8) {
            if (starts_mid_pair(pixels)) {
                put(pixels++, stored);
                --count;
            }
            if ((count & 1) != 0) {
                put(pixels + count - 1, stored);
            }
            if (count > 1) {
                fill_pixels(reinterpret_cast<AliasedHalf*>(pixels), count >> 1, stored * 0x0101'0101U);
            }
        } else if constexpr (To == Encoding::xrgb8888) {
            std::fill_n(pixels, count, stored);
        } else {
            fill_pixels(pixels, count, stored * 0x10001U);
        }
    }

private:
    struct Flag {
        bool value;
    };
    struct Nothing {};

    /// With an odd stride a pair can straddle two rows, and so two bands.
    [[no_unique_address]] std::conditional_t<To == Encoding::indexed8, Flag, Nothing> takes_bytes_{};
};

} // namespace daub::raster

// Arithmetic on colours as they lie in pixels. Each class has the same operations. A weight runs from 0 to
// 32, and a nudge is a dither's offset, within half of a 5-bit level of a Value.
#pragma once

#include "raster/loops.hpp"

namespace daub::raster {

/// Keeps the compiler from rearranging a step into one that needs more constants than ARM has registers for.
[[gnu::always_inline]] inline std::uint32_t opaque(std::uint32_t value) {
#ifdef __arm__
    asm("" : "+r"(value));
#endif
    return value;
}

constexpr std::uint32_t weight_of(std::uint32_t alpha) {
    return (alpha + 4) >> 3;
}

/// RGB565, or BGR555 with its top bit set. The operations that take no weight work on two pixels in one word.
template <Encoding Layout>
class PackedColours {
    static constexpr bool wide_green = Layout == Encoding::rgb565;
    static constexpr int red_shift = wide_green ? 11 : 0;
    static constexpr int blue_shift = wide_green ? 0 : 10;
    static constexpr std::uint32_t most_green = wide_green ? 63 : 31;
    static constexpr std::uint32_t spare = wide_green ? 0 : 0x8000;
    /// With green moved to the high half, each channel has five free bits above it.
    static constexpr std::uint32_t apart = 31U << red_shift | 31U << blue_shift | most_green << 21;
    static constexpr std::uint32_t lowest_bits = 1U << red_shift | 1U << blue_shift | 1U << 21;

public:
    using Pixel = std::uint16_t;
    static constexpr bool works_on_pairs = true;

    explicit PackedColours(const Surface& /*surface*/) {}

    [[gnu::always_inline]] static std::uint32_t from_values(std::int32_t red, std::int32_t green,
                                                            std::int32_t blue, std::int32_t nudge = 0) {
        if constexpr (wide_green) {
            return pixel_of(red + nudge, green + (nudge >> 1), blue + nudge);
        } else {
            // Green's Value is made for 63 steps, and this is 62 / 63 of it.
            const std::int32_t narrow = green - (green >> 6) - (green >> 12) + 520 + nudge;
            return static_cast<std::uint32_t>((red + nudge) >> 11 | narrow >> 11 << 5 |
                                              (blue + nudge) >> 11 << 10) |
                   spare;
        }
    }

    static std::uint32_t from_colour(Colour colour) { return encode(colour, Layout); }

    [[gnu::always_inline]] static std::uint32_t from_rgb565(std::uint32_t pixel) {
        return wide_green ? pixel : spare | pixel >> 11 | (pixel >> 1 & 0x3E0U) | (pixel & 31U) << 10;
    }

    /// `rounding` is from 0 to 31.
    [[gnu::always_inline]] static std::uint32_t mix(std::uint32_t from, std::uint32_t to,
                                                    std::uint32_t weight, std::uint32_t rounding = 16) {
        const std::uint32_t start = spread(from);
        return fold((spread(to) - start) * weight + opaque((start << 5) + lowest_bits * rounding));
    }

    [[gnu::always_inline]] static std::uint32_t dim(std::uint32_t pixel, std::uint32_t weight,
                                                    std::uint32_t rounding = 16) {
        return fold(spread(pixel) * weight + lowest_bits * rounding);
    }

    /// As mix, for two pixels in a word. Each multiplication takes one's green with the other's red and blue.
    [[gnu::always_inline]] static std::uint32_t mix_pair(std::uint32_t from, std::uint32_t to,
                                                         std::uint32_t weight) {
        const auto half_of = [&] [[gnu::always_inline]] (int turn) {
            const std::uint32_t start = std::rotr(from, turn) & apart;
            return (((std::rotr(to, turn) & apart) - start) * weight +
                    opaque((start << 5) + lowest_bits * 16)) >>
                       5 &
                   apart;
        };
        return half_of(0) | std::rotr(half_of(16), 16) | spare * 0x10001U;
    }

    /// Times three factors, in which 1 is 2^24 for red and blue, and 2^19 for green.
    [[gnu::always_inline]] static std::uint32_t tint(std::uint32_t pixel, std::int32_t red,
                                                     std::int32_t green, std::int32_t blue,
                                                     std::int32_t nudge = 0) {
        // Each comes out with eight bits of fraction.
        const auto channel = [&](std::uint32_t level, std::int32_t factor) {
            return static_cast<std::uint32_t>(
                isa::multiply_add_word_half(factor, static_cast<std::int32_t>(level), 128 + (nudge >> 3)));
        };
        const std::uint32_t high =
            opaque(channel(wide_green ? pixel >> 11 : pixel >> 10 & 31U, wide_green ? red : blue) & ~255U);
        const std::uint32_t middle = opaque(channel(pixel & most_green << 5, green) & ~255U);
        return channel(pixel & 31U, wide_green ? blue : red) >> 8 | middle >> 3 |
               high << (wide_green ? 3 : 2) | spare;
    }

    [[gnu::always_inline]] static std::uint32_t half(std::uint32_t a, std::uint32_t b) {
        constexpr std::uint32_t upper_bits = wide_green ? 0xF7DE'F7DEU : 0x7BDE'7BDEU;
        return ((a & b) + (((a ^ b) & upper_bits) >> 1)) | spare * 0x10001U;
    }

    [[gnu::always_inline]] static std::uint32_t add(std::uint32_t a, std::uint32_t b) {
        if constexpr (wide_green) {
            return loops::add_pairs(a, b);
        } else {
            constexpr std::uint32_t used = 0x7FFF'7FFFU;
            const std::uint32_t sum = (a & used) + (b & used);
            // With each channel's sum made even, no carry into it can cause one out of it.
            const std::uint32_t carries = (sum - ((a ^ b) & 0x0421'0421U)) & 0x8420'8420U;
            return (sum - carries) | (carries - (carries >> 5)) | ~used;
        }
    }

    [[gnu::always_inline]] static std::uint32_t subtract(std::uint32_t amount, std::uint32_t from) {
        return ~add(amount, ~from) | spare * 0x10001U;
    }

    /// a x (b + 1) over a power of two is within a level, and exact where either is none or full.
    template <int Gain>
    [[gnu::always_inline]] static std::uint32_t modulate(std::uint32_t a, std::uint32_t b) {
        constexpr std::uint32_t both = 0x10001;
        const auto channel = [&] [[gnu::always_inline]] (int shift, int bits) {
            const std::uint32_t most = ((1U << bits) - 1) * both;
            const std::uint32_t own = a >> shift & most;
            const std::uint32_t product = isa::multiply_add_pairs(own, b >> shift & most, own);
            if constexpr (Gain == 1) {
                return opaque(product >> bits & most) << shift;
            } else {
                const std::uint32_t over = product >> (2 * bits - 1) & both;
                return opaque((product >> (bits - 1) | ((over << bits) - over)) & most) << shift;
            }
        };
        return channel(red_shift, 5) | channel(5, wide_green ? 6 : 5) | channel(blue_shift, 5) | spare * both;
    }

private:
    [[gnu::always_inline]] static std::uint32_t spread(std::uint32_t pixel) {
        return (pixel | pixel << 16) & apart;
    }

    /// From 32 times a spread pixel. The high half is left over.
    [[gnu::always_inline]] static std::uint32_t fold(std::uint32_t scaled) {
        const std::uint32_t channels = scaled >> 5 & apart;
        return channels | channels >> 16 | spare;
    }
};

/// XRGB8888, which needs no dither.
class TrueColours {
    static constexpr std::uint32_t spare = 0xFF00'0000U;

public:
    using Pixel = std::uint32_t;
    static constexpr bool works_on_pairs = false;

    explicit TrueColours(const Surface& /*surface*/) {}

    static std::uint32_t from_values(std::int32_t red, std::int32_t green, std::int32_t blue,
                                     std::int32_t /*nudge*/ = 0) {
        return spare | byte_of<5>(red) << 16 | byte_of<6>(green) << 8 | byte_of<5>(blue);
    }

    static std::uint32_t from_colour(Colour colour) {
        return spare | std::uint32_t{colour.red} << 16 | std::uint32_t{colour.green} << 8 | colour.blue;
    }

    [[gnu::always_inline]] static std::uint32_t from_rgb565(std::uint32_t pixel) {
        const std::uint32_t red_blue = (pixel & 0xF800U) << 8 | (pixel & 31U) << 3;
        const std::uint32_t green = (pixel & 0x7E0U) << 5;
        return spare | red_blue | (red_blue >> 5 & 0x7'0007U) | green | (green >> 6 & 0x300U);
    }

    static std::uint32_t mix(std::uint32_t from, std::uint32_t to, std::uint32_t weight,
                             std::uint32_t /*rounding*/ = 0) {
        const auto channels = [&](std::uint32_t mask) {
            return ((from & mask) * (full_weight - weight) + (to & mask) * weight + (0x10'1010U & mask)) >>
                       5 &
                   mask;
        };
        return spare | channels(0xFF'00FFU) | channels(0xFF00U);
    }

    static std::uint32_t dim(std::uint32_t pixel, std::uint32_t weight, std::uint32_t /*rounding*/ = 0) {
        return mix(0, pixel, weight);
    }

    static std::uint32_t tint(std::uint32_t pixel, std::int32_t red, std::int32_t green, std::int32_t blue,
                              std::int32_t /*nudge*/ = 0) {
        const auto channel = [&](int shift, std::int32_t factor) {
            return ((pixel >> shift & 255U) * static_cast<std::uint32_t>(factor >> 8) + 0x8000) >>
                   16 << shift;
        };
        return spare | channel(16, red) | channel(8, green << 5) | channel(0, blue);
    }

    static std::uint32_t half(std::uint32_t a, std::uint32_t b) {
        return spare | ((a & b) + (((a ^ b) & 0xFE'FEFEU) >> 1));
    }

    static std::uint32_t add(std::uint32_t a, std::uint32_t b) {
        const auto channels = [&](std::uint32_t mask) {
            const std::uint32_t sum = (a & mask) + (b & mask);
            const std::uint32_t carries = sum & ~mask;
            return (sum | (carries - (carries >> 8))) & mask;
        };
        return spare | channels(0xFF'00FFU) | channels(0xFF00U);
    }

    static std::uint32_t subtract(std::uint32_t amount, std::uint32_t from) {
        return spare | ~add(amount, ~from);
    }

    template <int Gain>
    static std::uint32_t modulate(std::uint32_t a, std::uint32_t b) {
        const auto channel = [&](int shift) {
            const std::uint32_t level = ((a >> shift & 255U) * (b >> shift & 255U) * Gain + 128) * 257 >> 16;
            return (level < 255 ? level : 255) << shift;
        };
        return spare | channel(16) | channel(8) | channel(0);
    }

private:
    /// Undoes level_value.
    template <int Bits>
    static std::uint32_t byte_of(std::int32_t value) {
        constexpr std::int32_t reciprocal = (1 << 24) / channel_scale<Bits>;
        const std::int32_t byte = ((value - (1 << (15 - Bits))) * reciprocal + (1 << 21)) >> 22;
        return static_cast<std::uint32_t>(smaller(larger(byte, 0), 255));
    }
};

/// Indices into a palette: by its tables where it has them, and otherwise through RGB565.
class IndexedColours {
    using Rgb = PackedColours<Encoding::rgb565>;

public:
    using Pixel = std::uint16_t;
    static constexpr bool works_on_pairs = false;

    explicit IndexedColours(const Surface& surface) : palette_{surface.palette} {}

    [[nodiscard]] std::uint32_t from_values(std::int32_t red, std::int32_t green, std::int32_t blue,
                                            std::int32_t nudge = 0) const {
        // A palette's colours lie further apart than RGB565's.
        const auto nudged = [nudge](std::int32_t value) {
            return nudge == 0 ? value : smaller(larger(value + 3 * nudge, 0), 0xFFFF);
        };
        return from_rgb565(pixel_of(nudged(red), nudged(green), nudged(blue)));
    }

    [[nodiscard]] std::uint32_t from_colour(Colour colour) const { return palette_->index_of(colour); }
    [[nodiscard]] std::uint32_t from_rgb565(std::uint32_t pixel) const {
        return palette_->index_of_rgb565(pixel);
    }

    [[nodiscard]] std::uint32_t mix(std::uint32_t from, std::uint32_t to, std::uint32_t weight,
                                    std::uint32_t rounding = 16) const {
        if (weight % full_weight == 0) {
            return weight == 0 ? from : to;
        }
        return from_rgb565(Rgb::mix(rgb(from), rgb(to), weight, rounding));
    }

    [[nodiscard]] std::uint32_t dim(std::uint32_t pixel, std::uint32_t weight,
                                    std::uint32_t /*rounding*/ = 0) const {
        return (*palette_->shades)[pixel & 255U][(weight * 31 + 16) >> 5 & 31U];
    }

    [[nodiscard]] std::uint32_t tint(std::uint32_t pixel, std::int32_t red, std::int32_t green,
                                     std::int32_t blue, std::int32_t nudge = 0) const {
        return from_rgb565(Rgb::tint(rgb(pixel), red, green, blue, nudge));
    }

    [[nodiscard]] std::uint32_t half(std::uint32_t a, std::uint32_t b) const {
        return blend(palette_->half, Rgb::half, a, b);
    }
    [[nodiscard]] std::uint32_t add(std::uint32_t a, std::uint32_t b) const {
        return blend(palette_->add, Rgb::add, a, b);
    }

    [[nodiscard]] std::uint32_t subtract(std::uint32_t amount, std::uint32_t from) const {
        return blend(palette_->subtract, Rgb::subtract, amount, from);
    }

    template <int Gain>
    [[nodiscard]] std::uint32_t modulate(std::uint32_t a, std::uint32_t b) const {
        return from_rgb565(Rgb::modulate<Gain>(rgb(a), rgb(b)));
    }

private:
    [[nodiscard]] std::uint32_t rgb(std::uint32_t index) const { return (*palette_->colours)[index & 255U]; }

    [[gnu::always_inline]] std::uint32_t blend(const Palette::BlendTable* table, auto operation,
                                               std::uint32_t a, std::uint32_t b) const {
        if (table != nullptr) {
            return (*table)[a & 255U][b & 255U];
        }
        // The nearest to a colour of the palette may be another that is almost the same.
        const std::uint32_t result = operation(rgb(a), rgb(b)) & 0xFFFFU;
        return result == rgb(b) ? b : from_rgb565(result);
    }

    const Palette* palette_;
};

// Operations that take a face's colour and the one under it, and no weight.

struct Half {
    [[gnu::always_inline]] static std::uint32_t of(const auto& colours, std::uint32_t own,
                                                   std::uint32_t under) {
        return colours.half(own, under);
    }
};

struct Add {
    [[gnu::always_inline]] static std::uint32_t of(const auto& colours, std::uint32_t own,
                                                   std::uint32_t under) {
        return colours.add(own, under);
    }
};

struct Subtract {
    [[gnu::always_inline]] static std::uint32_t of(const auto& colours, std::uint32_t own,
                                                   std::uint32_t under) {
        return colours.subtract(own, under);
    }
};

template <int Gain>
struct Modulate {
    [[gnu::always_inline]] static std::uint32_t of(const auto& colours, std::uint32_t own,
                                                   std::uint32_t under) {
        return colours.template modulate<Gain>(own, under);
    }
};

} // namespace daub::raster

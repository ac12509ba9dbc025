#pragma once

#include <cstdint>

namespace daub {

/// A display (sRGB) colour.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    /// From 0xRRGGBB.
    static constexpr Colour hex(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb)};
    }

    /// Repeats each channel's top bits, so that 0xFFFF is pure white.
    static constexpr Colour from_rgb565(std::uint16_t pixel) {
        const unsigned r = pixel >> 11U;
        const unsigned g = pixel >> 5U & 63U;
        const unsigned b = pixel & 31U;
        return hex((r << 3 | r >> 2) << 16 | (g << 2 | g >> 4) << 8 | b << 3 | b >> 2);
    }

    /// The nearest RGB565 value. The constants divide by 255 exactly, with rounding.
    [[nodiscard]] constexpr std::uint16_t to_rgb565() const {
        return static_cast<std::uint16_t>((red * 249 + 1014) >> 11 << 11 | (green * 253 + 505) >> 10 << 5 |
                                          (blue * 249 + 1014) >> 11);
    }

    friend constexpr bool operator==(Colour, Colour) = default;
};

inline constexpr Colour black{0, 0, 0};
inline constexpr Colour white{255, 255, 255};

/// How a colour is stored in a pixel or a texel. Textures are never xrgb8888.
enum class Encoding : std::uint8_t {
    rgb565,         ///< 16 bits in the processor's byte order, red in the top five.
    rgb565_swapped, ///< The same with its two bytes swapped, as SPI panels take it.
    bgr555,         ///< 16 bits, red in the lowest five and the top one set, as on the GBA and DS.
    indexed8,       ///< An index into a Palette.
    xrgb8888,       ///< 32 bits, blue in the lowest eight and the top eight set.
};

/// The nearest value in one of the three 16-bit encodings.
constexpr std::uint16_t encode(Colour colour, Encoding encoding) {
    const unsigned pixel = colour.to_rgb565();
    if (encoding == Encoding::bgr555) {
        const unsigned green = (colour.green * 249U + 1014) >> 11;
        return static_cast<std::uint16_t>(0x8000 | (pixel & 31U) << 10 | green << 5 | pixel >> 11);
    }
    return static_cast<std::uint16_t>(encoding == Encoding::rgb565_swapped ? pixel << 8 | pixel >> 8 : pixel);
}

/// From one of the three 16-bit encodings.
constexpr Colour decode(std::uint16_t pixel, Encoding encoding) {
    if (encoding == Encoding::bgr555) {
        const auto channel = [pixel](int shift) {
            return static_cast<std::uint8_t>((pixel >> shift & 31) * 33 >> 2);
        };
        return {channel(0), channel(5), channel(10)};
    }
    return Colour::from_rgb565(
        static_cast<std::uint16_t>(encoding == Encoding::rgb565_swapped ? pixel << 8 | pixel >> 8 : pixel));
}

} // namespace daub

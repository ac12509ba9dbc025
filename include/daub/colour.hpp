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

} // namespace daub

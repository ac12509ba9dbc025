#pragma once

#include <daub/texture.hpp>

#include <array>
#include <cstdint>

namespace daub {

/// The 256 colours of an indexed8 display, and tables that do arithmetic on their indices. It is a view, as a
/// rule of an asset's.
struct Palette {
    /// The index of the result, by the index of the face's colour and then of the colour behind it.
    using BlendTable = std::array<std::array<std::uint8_t, 256>, 256>;
    /// By the fog's share from 0 to 32, and then by index.
    using FogTable = std::array<std::array<std::uint8_t, 256>, shade_levels + 1>;

    const std::array<std::uint16_t, 256>* colours = nullptr; ///< RGB565.
    /// The index of the nearest colour, by five bits each of red, green and blue, from the top.
    const std::array<std::uint8_t, 32768>* nearest = nullptr;
    /// Each colour's shades, as indices. They are the ramps of any texture whose texels are indices.
    const std::array<ShadeRamp, 256>* shades = nullptr;

    // These only save time. Without one, the colours are mixed and the nearest is looked up.
    const FogTable* fog = nullptr;
    Colour fog_colour; ///< What `fog` was made for.
    const BlendTable* half = nullptr;
    const BlendTable* add = nullptr;
    const BlendTable* subtract = nullptr;

    [[nodiscard]] constexpr Colour colour(std::uint8_t index) const {
        return Colour::from_rgb565((*colours)[index]);
    }

    [[nodiscard]] constexpr std::uint8_t index_of_rgb565(std::uint32_t pixel) const {
        return (*nearest)[(pixel >> 1 & 0x7FE0U) | (pixel & 31U)];
    }

    [[nodiscard]] constexpr std::uint8_t index_of(Colour colour) const {
        return index_of_rgb565(colour.to_rgb565());
    }
};

} // namespace daub

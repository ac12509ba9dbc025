#pragma once

#include <daub/effects.hpp>
#include <daub/palette.hpp>

#include <optional>
#include <vector>

namespace daub::compile {

/// What a daub::Palette views. A table that is left out is empty.
struct PaletteData {
    /// From 256 RGB565 values.
    explicit PaletteData(std::span<const std::uint16_t> rgb565);

    /// Adds the table of nearest colours, that of any fog, and those of the half, add and subtract among
    /// `blends`.
    void add_tables(std::optional<Colour> for_fog, Effects blends);

    [[nodiscard]] Palette view() const;

    std::vector<Colour> widened; ///< `colours` as they appear.
    std::array<std::uint16_t, 256> colours{};
    std::array<ShadeRamp, 256> shades{};
    std::vector<std::uint8_t> nearest;
    std::vector<std::uint8_t> fog;
    Colour fog_colour;
    std::vector<std::uint8_t> half;
    std::vector<std::uint8_t> add;
    std::vector<std::uint8_t> subtract;
};

} // namespace daub::compile

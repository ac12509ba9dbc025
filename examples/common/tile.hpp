#pragma once

#include <daub/texture.hpp>

namespace common {

/// A texture in four colours that is painted at compile time, and so lives in ROM.
class Tile {
public:
    static constexpr int side = 32;

    /// `pattern(x, y)` gives each texel's place in `palette`.
    consteval Tile(const std::array<std::uint32_t, 4>& palette, auto pattern) {
        for (std::size_t i = 0; i < palette.size(); ++i) {
            ramps_[i] = daub::shade_ramp(daub::Colour::hex(palette[i]));
        }
        for (std::size_t i = 0; i < texels_.size(); ++i) {
            texels_[i] =
                static_cast<std::uint8_t>(pattern(static_cast<int>(i % side), static_cast<int>(i / side)));
        }
    }

    /// Nothing if the pattern went outside the palette.
    [[nodiscard]] constexpr std::optional<daub::Texture> texture() const {
        return daub::Texture::indexed(texels_, side, ramps_);
    }

private:
    std::array<daub::ShadeRamp, 4> ramps_{};
    std::array<std::uint8_t, std::size_t{side} * side> texels_{};
};

} // namespace common

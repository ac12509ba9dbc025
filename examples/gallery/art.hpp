// The gallery's textures and palette, all worked out in integers.
#pragma once

#include <daub/daub.hpp>

#include <deque>
#include <functional>
#include <vector>

namespace gallery {

using namespace daub;

Colour mix(Colour from, Colour to, Fixed share);

/// The colour wheel, once round from 0 to 1.
Colour hue(Fixed turn);

/// Sixteen ramps, from one colour to another.
std::array<ShadeRamp, 16> gradient(Colour from, Colour to);

/// Makes textures, and keeps what they are views of.
class Studio {
public:
    Texture direct(Size size, const std::function<Colour(int x, int y)>& colour_at);
    /// Each texel is a step of a gradient. `bits` is 4 or 8.
    Texture paletted(int side, int bits, Colour dark, Colour light,
                     const std::function<int(int x, int y)>& step_at);
    Texture with_alphas(const Texture& texture, const std::function<Fixed(int x, int y)>& alpha_at);
    /// Of a square 16-bit texture whose side is a power of two.
    Texture with_mipmaps(const Texture& texture);
    Texture drawn(Size size, const std::function<void(Canvas&)>& draw);

private:
    std::deque<std::vector<std::uint16_t>> halfwords_;
    std::deque<std::vector<std::uint8_t>> bytes_;
    std::deque<std::array<ShadeRamp, 16>> ramps_;
};

/// For indexed8. A game takes its palette from the converter.
class FittedPalette : public Palette {
public:
    explicit FittedPalette(const Surface& picture);
    FittedPalette(const FittedPalette&) = delete;
    FittedPalette& operator=(const FittedPalette&) = delete;

private:
    std::array<std::uint16_t, 256> colours_{};
    std::array<std::uint8_t, 32768> nearest_{};
    std::array<ShadeRamp, 256> shades_{};
};

struct Art {
    Art();
    Art(const Art&) = delete;
    Art& operator=(const Art&) = delete;

    Studio studio;
    Texture paving; ///< 8-bit.
    Texture crate;  ///< 8-bit.
    Texture bricks; ///< 4-bit.
    Texture planet;
    Texture sign; ///< 37 by 23.
    Texture badge;
    Texture grid;  ///< With mipmaps.
    Texture tree;  ///< Keyed, 30 by 44.
    Texture hills; ///< Keyed, 96 by 40.
    Texture cloud; ///< With alphas.
    Texture glow;
    Texture stained_glass;
    Texture mirror_ball;
};

} // namespace gallery

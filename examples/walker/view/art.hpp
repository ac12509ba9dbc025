// The game's pictures, with shades that fade into a level's fog.
//
// A paletted texture is drawn through a ramp of 32 shades for each colour, which as a rule run down to black.
// These run down to the fog's colour. One brightness at each corner is then both light and fog, at a third of
// what Pass::fog costs for each pixel.
#pragma once

#include "shell/device.hpp"
#include "walker/rules/cells.hpp"

namespace walker {

class Art {
public:
    /// Fails the device if a picture is not as the game needs it.
    explicit Art(shell::Device& device);

    /// Costs nothing unless the colour is new.
    void set_fog(daub::Colour fog, const daub::Palette* palette);

    /// `surfaces` has one for each Tile, then each again at half its size, and then the sky.
    static constexpr std::uint16_t halved = tile_names.size();
    static constexpr std::uint16_t sky = 2 * halved;

    std::array<daub::Texture, sky + 1> surfaces;
    daub::Texture sprites;

private:
    using Ramps = std::array<daub::ShadeRamp, 256>;

    /// As converted.
    daub::Texture tile_sheet_;
    daub::Texture sprite_sheet_;
    std::optional<daub::Colour> fog_;
    alignas(32) Ramps tile_ramps_;
    alignas(32) Ramps sprite_ramps_;
};

/// Where the pictures lie in art/sprites.png.
namespace pictures {

/// Frames of one size. They follow each other to the right, and go on in the next row.
struct Strip {
    daub::Rect first;

    [[nodiscard]] constexpr daub::Rect frame(int index) const {
        daub::Rect rect = first;
        rect.x += index * rect.width;
        if (rect.x + rect.width > 256) {
            rect.x %= 256 / rect.width * rect.width;
            rect.y += rect.height;
        }
        return rect;
    }
};

/// A robot has four frames of walking, and then these.
inline constexpr int attacking_frame = 4;
inline constexpr int reeling_frame = 5;
inline constexpr int texels_per_cell = 72;

inline constexpr Strip strider{{0, 0, 42, 62}};
inline constexpr Strip drone{{0, 62, 42, 36}};
inline constexpr Strip warden{{0, 98, 58, 70}};
inline constexpr Strip lamp{{116, 168, 14, 66}};
inline constexpr Strip barrel{{130, 168, 26, 38}};
inline constexpr Strip wreck{{156, 168, 40, 20}};
inline constexpr Strip crystal{{196, 168, 44, 40}};
inline constexpr Strip blast{{0, 238, 50, 50}};
inline constexpr Strip medkit{{0, 288, 24, 19}};
inline constexpr Strip cells{{24, 288, 20, 19}};
inline constexpr Strip card{{44, 288, 20, 16}};
inline constexpr Strip bolt{{64, 288, 18, 18}};
inline constexpr Strip spark{{100, 288, 16, 16}};
inline constexpr daub::Rect gun{0, 307, 56, 50};
inline constexpr daub::Rect flash{56, 307, 40, 30};
inline constexpr daub::Rect logo{96, 307, 138, 34};

} // namespace pictures
} // namespace walker

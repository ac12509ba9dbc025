// The records of a .daub file that belong to no scene.
#pragma once

#include "asset/format.hpp"

namespace daub::format {

/// Each array is the whole of the Palette's table of that name, or empty. Only the colours are always there:
/// an asset whose palette is stored in another has no table of nearest colours.
struct PaletteRecord {
    Array<std::uint16_t> colours;
    Array<std::uint8_t> nearest;
    Array<ShadeRamp> shades;
    Array<std::uint8_t> fog;
    Array<std::uint8_t> half;
    Array<std::uint8_t> add;
    Array<std::uint8_t> subtract;
    Colour fog_colour;
    std::uint8_t reserved = 0;
};

struct FontRecord {
    Array<std::byte> bytes; ///< What Font::open takes.
};

static_assert(sizeof(PaletteRecord) == 60 && sizeof(FontRecord) == 8);

} // namespace daub::format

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

struct DetailRecord {
    std::uint32_t coarser = no_index; ///< A later mesh.
    Fixed error{};                    ///< How far this mesh strays from the finest.
};

static_assert(sizeof(DetailRecord) == 8 && sizeof(PaletteRecord) == 60 && sizeof(FontRecord) == 8);

} // namespace daub::format

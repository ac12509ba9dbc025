#include "asset/resources.hpp"

namespace daub {
namespace {

template <class Table, class Element>
void view(const format::Header& file, format::Array<Element> array, const Table*& table) {
    table = array.count != 0 ? reinterpret_cast<const Table*>(file[array].data()) : nullptr;
}

} // namespace

std::optional<Palette> Asset::palette() const {
    const format::Header& file = *header_;
    if (file.palettes.count == 0 || file[file.palettes][0].nearest.count == 0) {
        return std::nullopt;
    }
    const format::PaletteRecord& record = file[file.palettes][0];
    Palette palette;
    view(file, record.colours, palette.colours);
    view(file, record.nearest, palette.nearest);
    view(file, record.shades, palette.shades);
    view(file, record.fog, palette.fog);
    view(file, record.half, palette.half);
    view(file, record.add, palette.add);
    view(file, record.subtract, palette.subtract);
    palette.fog_colour = record.fog_colour;
    return palette;
}

// Checking it only now keeps that code out of programs with no fonts.
std::optional<Font> Asset::font() const {
    const format::Header& file = *header_;
    return file.fonts.count != 0 ? Font::open(file[file[file.fonts][0].bytes]) : std::nullopt;
}

} // namespace daub

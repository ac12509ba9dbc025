#include "compile/palette/tables.hpp"

#include "compile/palette/quantise.hpp"

namespace daub::compile {
namespace {

template <class Table>
const Table* viewed(const std::vector<std::uint8_t>& bytes) {
    return bytes.empty() ? nullptr : reinterpret_cast<const Table*>(bytes.data());
}

/// For each of `rows`, the index that `change` turns each colour into. One that stays keeps its index,
/// although an earlier entry may be the same.
std::vector<std::uint8_t> table_of(std::span<const Colour> palette, Matcher& matcher, std::size_t rows,
                                   const auto& change) {
    std::vector<std::uint8_t> table;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t i = 0; i < palette.size(); ++i) {
            const Colour result = nearest_colour(change(row, channels(palette[i])));
            table.push_back(result == palette[i] ? static_cast<std::uint8_t>(i) : matcher(result));
        }
    }
    return table;
}

} // namespace

PaletteData::PaletteData(std::span<const std::uint16_t> rgb565) {
    std::ranges::copy(rgb565, colours.begin());
    std::ranges::transform(colours, std::back_inserter(widened), Colour::from_rgb565);
    Matcher matcher{widened};
    const std::vector<std::uint8_t> dimmed =
        table_of(widened, matcher, shade_levels, [](std::size_t level, const glm::dvec3& colour) {
            return colour * (static_cast<double>(level) / (shade_levels - 1));
        });
    for (std::size_t i = 0; i < dimmed.size(); ++i) {
        shades[i % shades.size()][i / shades.size()] = dimmed[i];
    }
}

void PaletteData::add_tables(std::optional<Colour> for_fog, Effects blends) {
    Matcher matcher{widened};
    nearest.resize(1U << 15);
    for (std::size_t cell = 0; cell < nearest.size(); ++cell) {
        const Colour swapped = decode(static_cast<std::uint16_t>(cell), Encoding::bgr555);
        nearest[cell] = matcher.exactly({swapped.blue, swapped.green, swapped.red});
    }
    // Two colours can share a cell. The earlier gets it, which keeps black, white and the background exact.
    for (std::size_t i = colours.size(); i-- != 0;) {
        nearest[(colours[i] >> 1 & 0x7FE0U) | (colours[i] & 31U)] = static_cast<std::uint8_t>(i);
    }
    if (for_fog) {
        fog_colour = *for_fog;
        fog = table_of(widened, matcher, shade_levels + 1, [&](std::size_t share, const glm::dvec3& colour) {
            return glm::mix(colour, channels(fog_colour), static_cast<double>(share) / shade_levels);
        });
    }
    const auto blend = [&](Effects effect, double of_face, double of_behind) {
        const auto change = [&](std::size_t face, const glm::dvec3& behind) {
            return channels(widened[face]) * of_face + behind * of_behind;
        };
        return table_of(widened, matcher, any(blends & effect) ? widened.size() : 0, change);
    };
    half = blend(Effects::half, 0.5, 0.5);
    add = blend(Effects::add, 1, 1);
    subtract = blend(Effects::subtract, -1, 1);
}

Palette PaletteData::view() const {
    return {.colours = &colours,
            .nearest = viewed<std::array<std::uint8_t, 32768>>(nearest),
            .shades = &shades,
            .fog = viewed<Palette::FogTable>(fog),
            .fog_colour = fog_colour,
            .half = viewed<Palette::BlendTable>(half),
            .add = viewed<Palette::BlendTable>(add),
            .subtract = viewed<Palette::BlendTable>(subtract)};
}

} // namespace daub::compile

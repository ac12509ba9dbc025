// A font's bytes: a header, its ranges, its glyphs, and then the glyphs' data. All is little-endian, and
// offsets count from the header.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace daub::canvas {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::array<char, 4> font_magic{'D', 'F', 'N', 'T'};
inline constexpr std::uint8_t font_version = 1;
inline constexpr std::size_t font_alignment = 4;

/// Consecutive characters that have consecutive glyphs. Ranges ascend.
struct GlyphRange {
    std::uint32_t first_character;
    std::uint16_t count;
    std::uint16_t first_glyph;
};

/// Added to a glyph's advance if `next_glyph` follows. A glyph's pairs ascend.
struct KerningPair {
    std::uint16_t next_glyph;
    std::int16_t pixels;
};

/// Solid pixels of a glyph, from its top left corner. A glyph's boxes do not overlap.
struct InkBox {
    std::uint8_t x;
    std::uint8_t y;
    std::uint8_t width;
    std::uint8_t height;
};

struct Glyph {
    /// The offset of its kerning pairs. Its ink follows: boxes, or if anti-aliased, rows of one alpha a
    /// pixel.
    std::uint32_t data;
    std::uint16_t box_count;
    std::uint8_t pair_count;
    std::uint8_t advance;
    std::int8_t left; ///< From the pen.
    std::int8_t top;  ///< Down from the baseline.
    std::uint8_t width;
    std::uint8_t height;
};

struct FontHeader {
    std::array<char, 4> magic = font_magic;
    std::uint32_t bytes = 0;
    std::uint8_t version = font_version;
    std::uint8_t anti_aliased = 0;
    std::uint8_t line_height = 0;
    std::uint8_t ascent = 0;
    std::uint16_t range_count = 0;
    std::uint16_t glyph_count = 0; ///< The first glyph stands for any character that has none.
    /// All ink lies between these rows, counted down from the baseline.
    std::int16_t ink_top = 0;
    std::int16_t ink_bottom = 0;

    [[nodiscard]] constexpr std::size_t glyphs_offset() const {
        return sizeof(FontHeader) + range_count * sizeof(GlyphRange);
    }
    [[nodiscard]] constexpr std::size_t data_offset() const {
        return glyphs_offset() + glyph_count * sizeof(Glyph);
    }

    [[nodiscard]] std::span<const GlyphRange> ranges() const {
        return {at<GlyphRange>(sizeof(FontHeader)), range_count};
    }
    [[nodiscard]] std::span<const Glyph> glyphs() const { return {at<Glyph>(glyphs_offset()), glyph_count}; }
    [[nodiscard]] std::span<const KerningPair> pairs(const Glyph& glyph) const {
        return {at<KerningPair>(glyph.data), glyph.pair_count};
    }
    [[nodiscard]] std::span<const InkBox> boxes(const Glyph& glyph) const {
        return {at<InkBox>(ink_offset(glyph)), glyph.box_count};
    }
    [[nodiscard]] const std::uint8_t* alphas(const Glyph& glyph) const {
        return at<std::uint8_t>(ink_offset(glyph));
    }

    /// 0 if it has none.
    [[nodiscard]] std::uint32_t glyph_of(char32_t character) const {
        const std::span<const GlyphRange> all = ranges();
        const GlyphRange* range = all.data();
        // Most text is in the first range.
        if (character - range->first_character >= range->count) {
            range =
                &*(std::ranges::upper_bound(all.subspan(1), character, {}, &GlyphRange::first_character) - 1);
        }
        const std::uint32_t place = character - range->first_character;
        return place < range->count ? range->first_glyph + place : 0;
    }

private:
    static std::size_t ink_offset(const Glyph& glyph) {
        return glyph.data + glyph.pair_count * sizeof(KerningPair);
    }

    template <class Element>
    [[nodiscard]] const Element* at(std::size_t offset) const {
        return reinterpret_cast<const Element*>(reinterpret_cast<const std::byte*>(this) + offset);
    }
};

static_assert(sizeof(FontHeader) == 20 && sizeof(GlyphRange) == 8 && sizeof(Glyph) == 12);

/// Calls add(box) until the pixels that are not 0 are covered, and clears them.
constexpr void cover_with_boxes(std::span<std::uint8_t> pixels, std::size_t width, auto add) {
    const auto is_inked = [](std::uint8_t pixel) { return pixel != 0; };
    for (std::size_t first = 0; first < pixels.size(); ++first) {
        if (pixels[first] == 0) {
            continue;
        }
        const std::size_t x = first % width;
        std::size_t across = 1;
        while (x + across < width && pixels[first + across] != 0) {
            ++across;
        }
        std::size_t down = 0;
        for (std::size_t row = first;
             row < pixels.size() && std::ranges::all_of(pixels.subspan(row, across), is_inked);
             row += width) {
            std::ranges::fill(pixels.subspan(row, across), std::uint8_t{0});
            ++down;
        }
        add(InkBox{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(first / width),
                   static_cast<std::uint8_t>(across), static_cast<std::uint8_t>(down)});
    }
}

/// Calls add(range) for ascending characters whose glyphs are numbered from 1.
constexpr void gather_ranges(std::span<const char32_t> characters, auto add) {
    for (std::size_t first = 0, end = 1; first < characters.size(); ++end) {
        if (end == characters.size() || characters[end] != characters[end - 1] + 1) {
            add(GlyphRange{characters[first], static_cast<std::uint16_t>(end - first),
                           static_cast<std::uint16_t>(first + 1)});
            first = end;
        }
    }
}

} // namespace daub::canvas

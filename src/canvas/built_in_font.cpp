// Turns the drawings into a font's bytes at compile time.
#include <daub/font.hpp>

#include "canvas/built_in_art.hpp"
#include "canvas/font_format.hpp"

namespace daub {
namespace {

using namespace canvas;

template <class Element, std::size_t Room>
struct List {
    constexpr void add(const Element& element) { room[count++] = element; }

    template <std::size_t Count>
    [[nodiscard]] constexpr std::array<Element, Count> first() const {
        std::array<Element, Count> elements{};
        std::copy_n(room.begin(), Count, elements.begin());
        return elements;
    }

    std::array<Element, Room> room{};
    std::size_t count = 0;
};

/// Glyphs' offsets count from the first box.
struct Parts {
    List<char32_t, 256> characters;
    List<GlyphRange, 32> ranges;
    List<Glyph, 256> glyphs;
    List<InkBox, 2048> boxes;
};

constexpr void add_glyph(Parts& parts, const art::Sheet& sheet, std::size_t left, std::size_t width) {
    std::array<std::uint8_t, 8 * art::line_height> pixels{};
    std::size_t count = 0;
    for (const std::string_view row : sheet.rows) {
        for (const char mark : row.substr(left, width)) {
            pixels[count++] = mark == '#' ? 1 : 0;
        }
    }
    const std::size_t first = parts.boxes.count;
    cover_with_boxes(std::span{pixels}.first(count), width, [&](const InkBox& box) { parts.boxes.add(box); });
    parts.glyphs.add({.data = static_cast<std::uint32_t>(first * sizeof(InkBox)),
                      .box_count = static_cast<std::uint16_t>(parts.boxes.count - first),
                      .pair_count = 0,
                      .advance = static_cast<std::uint8_t>(width + 1),
                      .left = 0,
                      .top = -art::ascent,
                      .width = static_cast<std::uint8_t>(width),
                      .height = art::line_height});
}

constexpr Parts parts = [] {
    Parts all;
    for (const art::Sheet& sheet : art::sheets) {
        std::size_t left = 0;
        for (const char32_t character : sheet.characters) {
            const std::size_t right = std::min(sheet.rows[0].find(' ', left), sheet.rows[0].size());
            add_glyph(all, sheet, left, right - left);
            all.characters.add(character);
            left = right + 1;
        }
    }
    gather_ranges(std::span{all.characters.room}.subspan(1, all.characters.count - 1),
                  [&](const GlyphRange& range) { all.ranges.add(range); });
    return all;
}();

struct Bytes {
    FontHeader header{.bytes = sizeof(Bytes),
                      .line_height = art::line_height,
                      .ascent = art::ascent,
                      .range_count = parts.ranges.count,
                      .glyph_count = parts.glyphs.count,
                      .ink_top = -art::ascent,
                      .ink_bottom = art::line_height - art::ascent};
    std::array<GlyphRange, parts.ranges.count> ranges = parts.ranges.first<parts.ranges.count>();
    std::array<Glyph, parts.glyphs.count> glyphs = parts.glyphs.first<parts.glyphs.count>();
    std::array<InkBox, parts.boxes.count> boxes = parts.boxes.first<parts.boxes.count>();
};

constexpr Bytes built_in_bytes = [] {
    Bytes font;
    for (Glyph& glyph : font.glyphs) {
        glyph.data += static_cast<std::uint32_t>(font.header.data_offset());
    }
    return font;
}();

} // namespace

Font Font::built_in() {
    return reopen(reinterpret_cast<const std::byte*>(&built_in_bytes));
}

} // namespace daub

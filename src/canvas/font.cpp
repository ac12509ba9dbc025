#include <daub/font.hpp>

#include "canvas/text_layout.hpp"

namespace daub {
namespace {

using namespace canvas;

bool ranges_are_sound(const FontHeader& font) {
    std::uint32_t least = 0;
    for (const GlyphRange& range : font.ranges()) {
        if (range.first_character < least || range.first_character > last_character || range.count == 0 ||
            range.first_glyph + range.count > font.glyph_count) {
            return false;
        }
        least = range.first_character + range.count;
    }
    return least <= not_a_character;
}

std::size_t data_bytes(const FontHeader& font, const Glyph& glyph) {
    return glyph.pair_count * sizeof(KerningPair) + glyph.box_count * sizeof(InkBox) +
           (font.anti_aliased != 0 ? std::size_t{glyph.width} * glyph.height : 0);
}

/// Its data lies in the font.
bool is_sound(const FontHeader& font, const Glyph& glyph) {
    int least = 0;
    for (const KerningPair& pair : font.pairs(glyph)) {
        if (pair.next_glyph < least || pair.pixels < -glyph.advance) {
            return false;
        }
        least = pair.next_glyph + 1;
    }
    const auto is_inside = [&](const InkBox& box) {
        return box.width != 0 && box.height != 0 && box.x + box.width <= glyph.width &&
               box.y + box.height <= glyph.height;
    };
    return glyph.top >= font.ink_top && glyph.top + glyph.height <= font.ink_bottom &&
           (font.anti_aliased == 0 || glyph.box_count == 0) &&
           std::ranges::all_of(font.boxes(glyph), is_inside);
}

bool glyphs_are_sound(const FontHeader& font) {
    // Data that overlapped could make checking take quadratic time.
    std::size_t least = font.data_offset();
    for (const Glyph& glyph : font.glyphs()) {
        if (glyph.data < least || glyph.data % font_alignment != 0 || glyph.data > font.bytes ||
            data_bytes(font, glyph) > font.bytes - glyph.data || !is_sound(font, glyph)) {
            return false;
        }
        least = glyph.data + data_bytes(font, glyph);
    }
    return true;
}

} // namespace

const char* Font::fault_in(std::span<const std::byte> bytes) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % font_alignment != 0) {
        return "the font's address is not a multiple of 4";
    }
    if (bytes.size() < sizeof(FontHeader) || reopen(bytes.data()).header().magic != font_magic) {
        return "this is not a Daub font";
    }
    const FontHeader& font = reopen(bytes.data()).header();
    if (font.version != font_version) {
        return "the font was baked by another version of Daub";
    }
    if (font.bytes > bytes.size()) {
        return "the font is cut short";
    }
    if (font.data_offset() > font.bytes || font.range_count == 0 || font.line_height == 0 ||
        font.anti_aliased > 1) {
        return "the font's header is damaged";
    }
    if (!ranges_are_sound(font)) {
        return "the font's table of characters is damaged";
    }
    return glyphs_are_sound(font) ? nullptr : "a glyph of the font is damaged";
}

std::optional<Font> Font::open(std::span<const std::byte> bytes) {
    return fault_in(bytes) == nullptr ? std::optional{reopen(bytes.data())} : std::nullopt;
}

std::span<const std::byte> Font::bytes() const {
    return {reinterpret_cast<const std::byte*>(header_), header_->bytes};
}

int Font::line_height() const {
    return header_->line_height;
}

int Font::ascent() const {
    return header_->ascent;
}

bool Font::is_anti_aliased() const {
    return header_->anti_aliased != 0;
}

bool Font::has(char32_t character) const {
    return header_->glyph_of(character) != 0;
}

Size Font::measure(std::string_view utf8, int scale, int wrap_width) const {
    scale = scale_in_range(scale);
    TextLines lines{*header_, utf8, scale, wrap_width};
    Size size{0, lines.height() * scale};
    while (!lines.done()) {
        size.width = std::max(size.width, width_of(*header_, lines.take()) * scale);
    }
    return size;
}

} // namespace daub

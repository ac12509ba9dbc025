// From UTF-8 to lines and glyphs, in the font's own pixels. Measuring and drawing share it.
#pragma once

#include "canvas/font_format.hpp"
#include "canvas/utf8.hpp"
#include <daub/font.hpp>

namespace daub::canvas {

/// Widths and heights stop growing here, so that they can be scaled and added to a place.
inline constexpr int longest_text = 1 << 23;

/// Walks along one line.
class Pen {
public:
    explicit Pen(const FontHeader& font) : font_{font}, glyphs_{font.glyphs().data()} {}

    /// Moves past a character, and gives its glyph. Null for one that takes no room.
    [[gnu::always_inline]] const Glyph* take(char32_t character) {
        if (character == '\r' || character == byte_order_mark) [[unlikely]] {
            return nullptr;
        }
        const std::uint32_t index = font_.glyph_of(character == '\t' ? ' ' : character);
        start_ = end_;
        if (last_ != nullptr && last_->pair_count != 0) {
            const std::span<const KerningPair> pairs = font_.pairs(*last_);
            const auto pair = std::ranges::lower_bound(pairs, index, {}, &KerningPair::next_glyph);
            start_ += pair != pairs.end() && pair->next_glyph == index ? pair->pixels : 0;
        }
        last_ = glyphs_ + index;
        end_ = std::min(start_ + last_->advance, int{longest_text});
        return last_;
    }

    /// Where the last glyph's advance starts and ends. Neither ever goes back past the start before.
    [[nodiscard]] int start() const { return start_; }
    [[nodiscard]] int end() const { return end_; }

private:
    const FontHeader& font_;
    const Glyph* glyphs_;
    const Glyph* last_ = nullptr;
    int start_ = 0;
    int end_ = 0;
};

/// Cuts text at line feeds and, where a line would be too wide, at spaces or else between characters.
class TextLines {
public:
    /// As for Canvas::text, but the scale is in range.
    TextLines(const FontHeader& font, std::string_view text, int scale, int wrap_width);

    [[nodiscard]] bool done() const { return done_; }
    std::string_view take();

    /// Of those that are left, up to longest_text.
    [[nodiscard]] int height() const;

private:
    std::string_view take_wrapped();

    const FontHeader& font_;
    const char* next_;
    const char* end_;
    int room_; ///< 0 if lines do not wrap.
    bool done_;
};

int width_of(const FontHeader& font, std::string_view line);

constexpr int scale_in_range(int scale) {
    return std::clamp(scale, 1, max_text_scale);
}

} // namespace daub::canvas

#include "canvas/text_layout.hpp"

namespace daub::canvas {

TextLines::TextLines(const FontHeader& font, std::string_view text, int scale, int wrap_width)
    : font_{font}, next_{text.data()}, end_{text.data() + text.size()},
      room_{wrap_width > 0 ? std::max(wrap_width / scale, 1) : 0}, done_{text.empty()} {}

std::string_view TextLines::take() {
    if (room_ != 0) {
        return take_wrapped();
    }
    const std::string_view line{next_, std::find(next_, end_, '\n')};
    done_ = line.data() + line.size() == end_;
    next_ += line.size() + (done_ ? 0 : 1);
    return line;
}

std::string_view TextLines::take_wrapped() {
    const char* const first = next_;
    const char* word_end = first; // Of the last word that a space follows.
    const char* word_start = first;
    const char* ink_end = first;
    Pen pen{font_};
    while (next_ != end_) {
        const char* const here = next_;
        const char32_t character = take_character(next_, end_);
        if (character == '\n') {
            return {first, ink_end};
        }
        if (pen.take(character) == nullptr) {
            continue;
        }
        if (character == ' ' || character == '\t') {
            word_end = ink_end;
            word_start = next_;
        } else if (pen.end() > room_ && ink_end != first) {
            next_ = word_end != first ? word_start : here;
            return {first, word_end != first ? word_end : here};
        } else {
            ink_end = next_;
        }
    }
    done_ = true;
    return {first, ink_end};
}

int TextLines::height() const {
    int height = 0;
    for (TextLines rest = *this; !rest.done(); rest.take()) {
        height = std::min(height + font_.line_height, longest_text);
    }
    return height;
}

int width_of(const FontHeader& font, std::string_view line) {
    Pen pen{font};
    const char* const end = line.data() + line.size();
    for (const char* next = line.data(); next != end;) {
        pen.take(take_character(next, end));
    }
    return pen.end();
}

} // namespace daub::canvas

#include "shell/lines.hpp"

namespace shell {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Removes up to `count` characters from the front of `text`, and gives them.
std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view front{text.data(), std::min(count, text.size())};
    text.remove_prefix(front.size());
    return front;
}

bool skip(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    take(text, found ? prefix.size() : 0);
    return found;
}

} // namespace

Lines::Lines(std::string_view text) {
    if (text.size() > max_text_bytes) {
        refusal_ = {1, 1, "the file is larger than 256 KiB"};
    } else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        refusal_ = {1, 1, "the file is in UTF-16; save it as UTF-8"};
    } else {
        rest_ = text;
        skip(rest_, byte_order_mark);
    }
}

bool Lines::next() {
    column_ = 1;
    while (!rest_.empty()) {
        ++number_;
        const auto* const end =
            std::find_if(rest_.begin(), rest_.end(), [](char c) { return c == '\n' || c == '\r'; });
        line_ = take(rest_, static_cast<std::size_t>(end - rest_.begin()));
        line_start_ = line_.data();
        skip(rest_, "\r");
        skip(rest_, "\n");
        line_ = take(line_, line_.find_last_not_of(blanks) + 1);
        if (!line_.starts_with(';')) {
            return true;
        }
    }
    line_ = {};
    number_ = std::max(number_, 1);
    return false;
}

bool Lines::next_filled() {
    while (next()) {
        if (!line_.empty()) {
            return true;
        }
    }
    return false;
}

std::string_view Lines::word() {
    take(line_, line_.find_first_not_of(blanks));
    if (line_.data() != nullptr) {
        column_ = static_cast<int>(line_.data() - line_start_) + 1;
    }
    return take(line_, line_.find_first_of(blanks));
}

std::optional<int> Lines::integer(int low, int high) {
    return to_integer(word(), low, high);
}

std::optional<int> to_integer(std::string_view word, int low, int high) {
    int value = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, value);
    return error == std::errc{} && stop == end && value >= low && value <= high ? std::optional{value}
                                                                                : std::nullopt;
}

} // namespace shell

// The statements of OBJ and MTL files.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace daub::import::obj {

inline std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Removes the first word of `text`, and returns it.
inline std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trim(text.substr(word.size()));
    return word;
}

struct Statement {
    std::size_t line = 0; ///< From 1.
    std::string_view keyword;
    std::string_view rest; ///< Trimmed.
};

/// Calls `visit` with each statement. Lines that end in a backslash are joined, and comments are dropped.
/// After a name, only a "#" with spaces round it starts one, because of names such as 3ds Max's "Material
/// #25".
void for_each_statement(std::string_view text, const auto& visit) {
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::string joined;
    for (std::size_t line = 1; !text.empty(); ++line) {
        const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view raw{text.begin(), end};
        text.remove_prefix(raw.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        joined += trim(raw);
        if (joined.ends_with('\\') && !joined.starts_with('#') && !text.empty()) {
            joined.back() = ' ';
            continue;
        }
        std::string_view rest = joined;
        const std::string_view keyword = take_word(rest);
        const bool names = keyword.size() > 2 || keyword == "o" || keyword == "g";
        rest = trim(rest.substr(0, rest.find(names ? " # " : "#")));
        if (!keyword.empty() && !keyword.starts_with('#')) {
            visit(Statement{line, keyword, rest});
        }
        joined.clear();
    }
}

} // namespace daub::import::obj

// Text files as people save them.
#pragma once

#include "shell/text.hpp"

#include <optional>

namespace shell {

/// The longest level or recording.
inline constexpr std::size_t max_text_bytes = std::size_t{256} * 1024;

/// What is wrong with a text, and where. Lines and columns count from 1.
struct TextFault {
    int line;
    int column;
    const char* cause;

    /// "line 3, column 7: cause".
    [[nodiscard]] Text message() const {
        return Text{} << "line " << line << ", column " << column << ": " << cause;
    }
};

/// Walks through a text, which must outlive it. A byte order mark, blanks at the ends of lines and comments,
/// which are lines that start with ';', are passed over. A line ends at LF, CRLF or CR.
class Lines {
public:
    explicit Lines(std::string_view text);

    /// Why the text as a whole is refused: it is too long, or in UTF-16. It then has no lines.
    [[nodiscard]] const std::optional<TextFault>& refusal() const { return refusal_; }

    /// Moves to the next line, which may be empty. False at the end.
    bool next();
    /// The same, passing over empty lines.
    bool next_filled();

    /// What `word` has left of the line.
    [[nodiscard]] std::string_view line() const { return line_; }
    [[nodiscard]] int number() const { return number_; }

    /// Takes the next run of characters with no blank from the line. Empty at its end.
    std::string_view word();
    /// Takes a word, which must be a whole number from `low` to `high`.
    std::optional<int> integer(int low, int high);

    /// At the last word taken, or else at the start of the line.
    [[nodiscard]] TextFault fault(const char* cause) const { return {number_, column_, cause}; }

private:
    std::string_view rest_;
    std::string_view line_;
    const char* line_start_ = nullptr;
    int number_ = 0;
    int column_ = 1;
    std::optional<TextFault> refusal_;
};

/// The whole of `word` as a number from `low` to `high`.
std::optional<int> to_integer(std::string_view word, int low, int high);

} // namespace shell

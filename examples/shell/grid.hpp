// Maps that are drawn in characters.
#pragma once

#include "shell/lines.hpp"

#include <span>

namespace shell {

/// A view of cells, with row 0 first in the text.
class Grid {
public:
    /// Reads the next rows, up to an empty line or the end, into `cells`, whose size is the limit. Rows are
    /// equally long, and have only the characters in `legend`. After a fault the grid is empty.
    std::optional<TextFault> read(Lines& lines, std::string_view legend, std::span<char> cells);

    /// The same for a text that has nothing else.
    std::optional<TextFault> read(std::string_view text, std::string_view legend, std::span<char> cells);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    [[nodiscard]] bool contains(int x, int y) const { return x >= 0 && x < width_ && y >= 0 && y < height_; }

    [[nodiscard]] char at(int x, int y, char outside = '#') const {
        return contains(x, y) ? cells_[y * width_ + x] : outside;
    }

    /// The cell must be inside.
    void set(int x, int y, char cell) { cells_[y * width_ + x] = cell; }

    /// For a game's own checks, while the text lasts.
    [[nodiscard]] TextFault fault_at(int x, int y, const char* cause) const;

private:
    std::optional<TextFault> add_row(const Lines& lines, std::string_view legend, std::size_t room);

    char* cells_ = nullptr;
    int width_ = 0;
    int height_ = 0;
    Lines first_row_{{}};
};

} // namespace shell

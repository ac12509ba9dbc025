#include "shell/grid.hpp"

namespace shell {

std::optional<TextFault> Grid::add_row(const Lines& lines, std::string_view legend, std::size_t room) {
    const std::string_view row = lines.line();
    const auto width = static_cast<std::size_t>(width_);
    const std::size_t used = width * static_cast<std::size_t>(height_);
    const auto fault = [&](std::size_t index, const char* cause) {
        return TextFault{lines.number(), static_cast<int>(index) + 1, cause};
    };
    if (const std::size_t stranger = row.find_first_not_of(legend); stranger != std::string_view::npos) {
        return fault(stranger, "this character is not one of the map's");
    }
    if (row.size() != width) {
        return fault(std::min(row.size(), width), row.size() < width ? "the row is shorter than the first"
                                                                     : "the row is longer than the first");
    }
    if (width > room - used) {
        return fault(room - used, "the map has too many cells");
    }
    std::copy_n(row.data(), width, cells_ + used);
    ++height_;
    return std::nullopt;
}

std::optional<TextFault> Grid::read(Lines& lines, std::string_view legend, std::span<char> cells) {
    *this = {};
    if (!lines.next_filled()) {
        return lines.refusal().value_or(lines.fault("there is no map"));
    }
    first_row_ = lines;
    cells_ = cells.data();
    width_ = static_cast<int>(lines.line().size());
    do {
        if (const auto fault = add_row(lines, legend, cells.size())) {
            *this = {};
            return fault;
        }
    } while (lines.next() && !lines.line().empty());
    return std::nullopt;
}

std::optional<TextFault> Grid::read(std::string_view text, std::string_view legend, std::span<char> cells) {
    Lines lines{text};
    std::optional<TextFault> fault = read(lines, legend, cells);
    if (!fault && lines.next_filled()) {
        *this = {};
        fault = lines.fault("the map goes on after an empty line");
    }
    return fault;
}

TextFault Grid::fault_at(int x, int y, const char* cause) const {
    // Comments may lie between rows.
    Lines lines = first_row_;
    for (int row = 0; row < y; ++row) {
        lines.next();
    }
    return {lines.number(), x + 1, cause};
}

} // namespace shell

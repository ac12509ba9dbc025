#pragma once

#include <daub/board.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <string_view>

namespace daub::bench {

/// Prints a short name and some whole numbers as one line.
template <class... Figures>
void print(std::string_view name, Figures... figures) {
    std::array<char, 80> line{};
    char* end = std::copy(name.begin(), name.end(), line.data());
    for (const std::uint32_t figure : {static_cast<std::uint32_t>(figures)...}) {
        *end = ' ';
        end = std::to_chars(end + 1, &line.back(), figure).ptr;
    }
    board::print({line.data(), end});
}

} // namespace daub::bench

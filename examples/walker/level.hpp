// The map. A cell is one unit square; x grows to the right of the text and z downwards.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace walker {

inline constexpr int level_side = 14;

/// # brick, = blue stone, * a gem, @ the start.
inline constexpr std::array<std::string_view, level_side> level{
    // clang-format off
    "##############",
    "#*...#......*#",
    "#.##.#.####..#",
    "#.#.......#..#",
    "#.#.=====.##.#",
    "#...=...=....#",
    "###.=.*...==.#",
    "#...=...=....#",
    "#.=.==.==.#.##",
    "#.........#..#",
    "#.*.=.=.=.##.#",
    "#..........#.#",
    "#.@..=.*.=.#*#",
    "##############",
    // clang-format on
};

/// Everything outside the map is brick.
constexpr char cell_at(int x, int z) {
    const bool inside = x >= 0 && x < level_side && z >= 0 && z < level_side;
    return inside ? level[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)] : '#';
}

constexpr bool is_wall(int x, int z) {
    return cell_at(x, z) == '#' || cell_at(x, z) == '=';
}

inline constexpr std::size_t gem_count = [] {
    std::size_t count = 0;
    for (const std::string_view row : level) {
        count += static_cast<std::size_t>(std::ranges::count(row, '*'));
    }
    return count;
}();

} // namespace walker

// The grid that a level is built on.
#pragma once

#include "walker/rules/list.hpp"
#include "walker/rules/maths.hpp"

#include <string_view>

namespace walker {

inline constexpr int max_side = 32;

struct Cell {
    int x = 0;
    int y = 0;

    static constexpr Cell at(Vec2 place) { return {floor(place.x), floor(place.y)}; }
    [[nodiscard]] constexpr Vec2 middle() const { return {x + 0.5_fx, y + 0.5_fx}; }

    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr bool operator==(Cell, Cell) = default;
};

/// North, east, south and west.
inline constexpr std::array<Cell, 4> compass{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// A byte for each cell.
template <class Value>
struct CellMap {
    std::array<Value, std::size_t{max_side} * max_side> values{};

    Value& operator[](Cell cell) { return values[index_of(cell)]; }
    Value operator[](Cell cell) const { return values[index_of(cell)]; }

    static constexpr std::size_t index_of(Cell cell) {
        return static_cast<unsigned>(cell.y * max_side + cell.x);
    }
};

/// An index into tile_names.
using Tile = std::uint8_t;

/// The pictures of art/tiles.png from the top: those for walls, and then those for floors and ceilings.
inline constexpr std::array<std::string_view, 19> tile_names{
    "panel", "stone", "pipes", "console", "concrete", "rock",  "reactor", "door",    "vault", "jamb",
    "tiles", "grate", "dirt",  "slime",   "pad",      "plain", "lamps",   "girders", "vents"};

inline constexpr Tile door_tile = 7;
inline constexpr Tile vault_tile = 8;
inline constexpr Tile jamb_tile = 9;
inline constexpr Tile first_flat_tile = 10;

/// What a character of the map stands for.
struct CellType {
    bool is_wall = false;
    bool is_tall = false;
    bool is_outdoors = false;
    bool is_door = false;
    bool is_locked = false;
    bool is_exit = false;
    bool hurts = false;
    Tile tile = 0; ///< A wall's sides, or else the floor.
    Tile ceiling = 0;
    std::uint8_t light = 0; ///< Up to 255.
};

/// Its rim is all walls, so an open cell has four neighbours.
struct Cells {
    int width = 0;
    int height = 0;
    List<CellType, 32> types;
    CellMap<std::uint8_t> type_indices;

    const CellType& operator[](Cell cell) const { return types[type_indices[cell]]; }

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
    }
};

} // namespace walker

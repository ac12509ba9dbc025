// A level's open cells, joined into rectangles. A polygon costs as much as some hundreds of pixels, so the
// view draws rooms and whole stretches of wall, and never single cells.
#pragma once

#include "walker/rules/cells.hpp"

#include <optional>
#include <span>

namespace walker {

inline constexpr std::size_t max_rooms = 128;
inline constexpr std::size_t max_edges = 1024;
inline constexpr std::uint8_t no_room = 255;

/// A stretch of a room's side with one thing behind it. Seen from inside, it runs from left to right.
struct Edge {
    Cell left;
    Cell right;
    std::uint8_t side;   ///< An index into compass.
    std::uint8_t beyond; ///< The room that it opens into, or no_room for a wall.
    Tile tile;           ///< Of the wall, or of the lintel if the room beyond is lower.
};

/// Cells of one type, from `low` up to but not including `high`.
struct Room {
    Cell low;
    Cell high;
    std::uint16_t first_edge;
    std::uint16_t edge_count;
};

struct Plan {
    /// If there are too many rooms or edges, gives the cell at which they ran out.
    std::optional<Cell> make(const Cells& cells);

    [[nodiscard]] std::span<const Edge> edges_of(const Room& room) const {
        return {edges.begin() + room.first_edge, room.edge_count};
    }

    List<Room, max_rooms> rooms;
    List<Edge, max_edges> edges;
    CellMap<std::uint8_t> room_at;
};

} // namespace walker

#include "walker/rules/plan.hpp"

namespace walker {
namespace {

/// The far corner of the largest rectangle of free cells of one type that has `low` as its first.
Cell largest_room(const Cells& cells, const Plan& plan, Cell low) {
    Cell best = low + Cell{1, 1};
    if (cells[low].is_door) {
        return best;
    }
    const auto joins = [&](Cell cell) {
        return cells.type_indices[cell] == cells.type_indices[low] && plan.room_at[cell] == no_room;
    };
    const auto area = [&](Cell high) { return (high.x - low.x) * (high.y - low.y); };
    int limit = cells.width;
    for (int y = low.y; joins({low.x, y}); ++y) {
        int x = low.x;
        while (x < limit && joins({x, y})) {
            ++x;
        }
        limit = x;
        if (area({x, y + 1}) > area(best)) {
            best = {x, y + 1};
        }
    }
    return best;
}

bool add_room(const Cells& cells, Plan& plan, Cell low) {
    const Cell high = largest_room(cells, plan, low);
    for (int y = low.y; y < high.y; ++y) {
        std::fill_n(&plan.room_at[{low.x, y}], high.x - low.x, static_cast<std::uint8_t>(plan.rooms.size()));
    }
    return plan.rooms.add({low, high, 0, 0});
}

/// Goes once round the room, clockwise.
bool add_edges(const Cells& cells, Plan& plan, Room& room) {
    const std::array<Cell, 4> corners{
        {room.low, {room.high.x, room.low.y}, room.high, {room.low.x, room.high.y}}};
    // From the left end of a cell's side to the cell behind that side.
    constexpr std::array<Cell, 4> to_behind{{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}};
    const bool is_door = cells[room.low].is_door;

    room.first_edge = static_cast<std::uint16_t>(plan.edges.size());
    Tile tile = 0;
    for (std::uint8_t side = 0; side < 4; ++side) {
        const Cell along = compass[(side + 1U) % 4];
        for (Cell left = corners[side]; left != corners[(side + 1U) % 4]; left = left + along) {
            const Cell behind = left + to_behind[side];
            const std::uint8_t beyond = plan.room_at[behind];
            // A lintel goes on from the wall at its left.
            if (const CellType& wall = cells[beyond == no_room ? behind : behind - along]; wall.is_wall) {
                tile = is_door ? jamb_tile : wall.tile;
            }
            if (left != corners[side] && plan.edges.back().beyond == beyond &&
                plan.edges.back().tile == tile) {
                plan.edges.back().right = left + along;
            } else if (!plan.edges.add({left, left + along, side, beyond, tile})) {
                return false;
            }
        }
    }
    room.edge_count = static_cast<std::uint16_t>(plan.edges.size() - room.first_edge);
    return true;
}

} // namespace

std::optional<Cell> Plan::make(const Cells& cells) {
    rooms.clear();
    edges.clear();
    room_at.values.fill(no_room);
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            if (!cells[{x, y}].is_wall && room_at[{x, y}] == no_room && !add_room(cells, *this, {x, y})) {
                return Cell{x, y};
            }
        }
    }
    for (Room& room : rooms) {
        if (!add_edges(cells, *this, room)) {
            return room.low;
        }
    }
    return std::nullopt;
}

} // namespace walker

#include "walker/rules/maze.hpp"

namespace walker {
namespace {

constexpr Fixed door_speed = 0.09;
constexpr Fixed wide_enough = 0.7;

/// A ray's progress across the lines of the grid that one axis meets.
struct Crossings {
    Crossings(Fixed from, Fixed rate)
        : step{rate < 0 ? -1 : 1}, apart{divide(1, std::max(abs(rate), 0.001_fx))},
          next{apart * (rate < 0 ? from - floor(from) : floor(from) + 1 - from)} {}

    /// Moves `cell` over the next line, and gives how far along the ray that is.
    Fixed cross(int& cell) {
        cell += step;
        next += apart;
        return next - apart;
    }

    int step;
    Fixed apart;
    Fixed next;
};

} // namespace

void Maze::reset() {
    doors.clear();
    for (const Cell cell : level_.doors) {
        doors.add({cell, level_.cells[cell].is_locked});
    }
}

void Maze::move_doors() {
    for (Door& door : doors) {
        if (door.held > 0) {
            --door.held;
            door.opening = std::min(door.opening + door_speed, 1_fx);
        } else if (door.opening > 0) {
            door.opening = std::max(door.opening - door_speed, 0_fx);
        }
    }
}

const Door& Maze::door_at(Cell cell) const {
    return *std::find_if(doors.begin(), doors.end(), [cell](const Door& door) { return door.cell == cell; });
}

bool Maze::blocks(Cell cell) const {
    const CellType& type = level_.cells[cell];
    return type.is_wall || (type.is_door && door_at(cell).opening < wide_enough);
}

Vec2 Maze::slide(Vec2 place, Vec2 move) const {
    // One axis at a time: the other goes on when this one is stopped.
    for (const auto& [along, across] : {std::pair{&Vec2::x, &Vec2::y}, std::pair{&Vec2::y, &Vec2::x}}) {
        const Fixed ahead = move.*along < 0 ? -body_reach : body_reach;
        Vec2 corner = place;
        corner.*along += move.*along + ahead;
        corner.*across -= body_reach;
        Vec2 other_corner = corner;
        other_corner.*across += 2 * body_reach;
        if (!blocks(Cell::at(corner)) && !blocks(Cell::at(other_corner))) {
            place.*along += move.*along;
        } else if (const int line = floor(place.*along + ahead); line != floor(corner.*along)) {
            // Right up to the line, with the body still on this side of it.
            place.*along = (ahead < 0 ? Fixed{line} : line + 1 - Fixed::from_raw(1)) - ahead;
        }
    }
    return place;
}

Fixed Maze::trace(Vec2 from, Vec2 direction, Fixed limit) const {
    Cell cell = Cell::at(from);
    Crossings columns{from.x, direction.x};
    Crossings rows{from.y, direction.y};
    for (;;) {
        const Fixed gone = columns.next < rows.next ? columns.cross(cell.x) : rows.cross(cell.y);
        if (gone >= limit || blocks(cell)) {
            return std::min(gone, limit);
        }
    }
}

} // namespace walker

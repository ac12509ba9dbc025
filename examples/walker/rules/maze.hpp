// What stands in the way: walls, and doors as they are now.
#pragma once

#include "walker/rules/level.hpp"

namespace walker {

/// Two leaves across the middle of a cell, which part.
struct Door {
    Cell cell;
    bool is_locked = false;
    Fixed opening = 0; ///< From 0 to 1.
    int held = 0;      ///< Steps until it starts to close.
};

class Maze {
public:
    explicit Maze(const Level& level) : level_{level} {}

    /// Shuts the level's doors.
    void reset();
    void move_doors();

    /// The cell must have one.
    [[nodiscard]] const Door& door_at(Cell cell) const;

    /// Whether nothing can walk into it.
    [[nodiscard]] bool blocks(Cell cell) const;

    /// Where a body ends up that tries a move of less than body_reach. It slides along what it meets.
    [[nodiscard]] Vec2 slide(Vec2 place, Vec2 move) const;

    /// How many times `direction` a ray goes before it meets a wall or a shut door, up to `limit`.
    [[nodiscard]] Fixed trace(Vec2 from, Vec2 direction, Fixed limit) const;

    [[nodiscard]] bool is_clear(Vec2 from, Vec2 to) const { return trace(from, to - from, 1) == 1; }

    List<Door, max_doors> doors;

private:
    const Level& level_;
};

} // namespace walker

// Finds what can be seen, by looking from room to room through the openings between them.
#pragma once

#include "walker/rules/maze.hpp"
#include "walker/view/eye.hpp"

#include <bitset>

namespace walker {

/// A door's leaves as the eye sees them. Each runs from left to right.
struct Leaves {
    Leaves(const Eye& eye, const Level& level, const Door& door);

    Wedge left;
    Wedge right;
    std::uint8_t side; ///< As for an Edge.
};

class Sight {
public:
    void look(const Eye& eye, const Level& level, const Maze& maze);

    /// Those in sight, in an order in which none hides an earlier one.
    [[nodiscard]] std::span<const std::uint8_t> rooms() const { return {rooms_.begin(), rooms_.end()}; }

    [[nodiscard]] bool sees_room(std::uint8_t room) const { return seen_rooms_[room]; }
    [[nodiscard]] bool sees_edge(std::size_t edge) const { return seen_edges_[edge]; }

    /// Cuts from a flat figure's wedge what walls hide. False if that is all of it. A figure is narrower than
    /// any pillar, so what is left is in one piece.
    bool trim(const Eye& eye, Spot middle, Wedge& figure) const;

private:
    struct Search {
        const Eye& eye;
        const Level& level;
        const Maze& maze;
    };

    void enter(const Search& search, std::uint8_t index, Wedge window);
    bool pass_door(const Search& search, const Door& door, bool is_new, Wedge& window);
    void sort_rooms(const Eye& eye, const Plan& plan);

    List<std::uint8_t, max_rooms> rooms_;
    List<Wedge, 192> walls_;
    std::bitset<no_room + 1> seen_rooms_;
    std::bitset<max_edges> seen_edges_;
};

} // namespace walker

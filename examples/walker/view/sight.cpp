#include "walker/view/sight.hpp"

namespace walker {
namespace {

/// False if a line of the grid has `a` on its far side, and both `b` and the eye on its near side.
bool may_hide(const Room& a, const Room& b, Cell eye) {
    return std::max(b.high.x, eye.x + 1) > a.low.x && std::min(b.low.x, eye.x) < a.high.x &&
           std::max(b.high.y, eye.y + 1) > a.low.y && std::min(b.low.y, eye.y) < a.high.y;
}

} // namespace

Leaves::Leaves(const Eye& eye, const Level& level, const Door& door) {
    const Spot middle = eye.spot(door.cell.middle());
    if (level.cells[door.cell + compass[1]].is_wall) {
        side = middle.y < 0 ? 0 : 2;
    } else {
        side = middle.x > 0 ? 1 : 3;
    }
    const Cell along = compass[(side + 1U) % 4];
    const auto at = [&](int offset) { return middle + Spot{along.x * offset, along.y * offset}; };
    const int half_gap = in_spots(door.opening) / 2;
    left = {at(-Spot::cell / 2), at(-half_gap)};
    right = {at(half_gap), at(Spot::cell / 2)};
}

void Sight::look(const Eye& eye, const Level& level, const Maze& maze) {
    rooms_.clear();
    walls_.clear();
    seen_rooms_.reset();
    seen_edges_.reset();
    enter({eye, level, maze}, level.plan.room_at[eye.cell({})], eye.view);
    sort_rooms(eye, level.plan);
}

/// Each call is a cell or more further on, so the fog bounds the recursion.
void Sight::enter(const Search& search, std::uint8_t index, Wedge window) {
    const auto& [eye, level, maze] = search;
    const Room& room = level.plan.rooms[index];
    const bool is_new = !seen_rooms_[index];
    if (is_new) {
        seen_rooms_[index] = true;
        rooms_.add(index);
    }
    // The jambs show on this side of a door, whether or not it is open.
    Wedge onwards = window;
    const bool goes_on =
        !level.cells[room.low].is_door || pass_door(search, maze.door_at(room.low), is_new, onwards);

    std::size_t number = room.first_edge;
    for (const Edge& edge : level.plan.edges_of(room)) {
        const Wedge ends{eye.spot(edge.left), eye.spot(edge.right)};
        const bool is_wall = edge.beyond == no_room;
        Wedge part = is_wall ? window : onwards;
        if (turn(ends.left, ends.right) > 0 && (is_wall || goes_on) && part.narrow_to(ends) &&
            std::min(eye.depth(ends.left), eye.depth(ends.right)) < eye.far) {
            if (!is_wall) {
                enter(search, edge.beyond, part);
            } else if (!seen_edges_[number]) {
                walls_.add(ends);
            }
            seen_edges_[number] = true;
        }
        ++number;
    }
}

bool Sight::pass_door(const Search& search, const Door& door, bool is_new, Wedge& window) {
    // From inside the doorway, the way out may not lead between the leaves.
    if (door.cell == search.eye.cell({})) {
        return true;
    }
    const Leaves leaves{search.eye, search.level, door};
    if (is_new) {
        walls_.add(leaves.left);
        walls_.add(leaves.right);
    }
    return door.opening > 0 && window.narrow_to({leaves.left.right, leaves.right.left});
}

/// The order of finding is nearly right, so this seldom has to look past the next room.
void Sight::sort_rooms(const Eye& eye, const Plan& plan) {
    const Cell here = eye.cell({});
    for (std::uint8_t* next = rooms_.begin(); next != rooms_.end(); ++next) {
        std::uint8_t* const unhidden = std::find_if(next, rooms_.end(), [&](std::uint8_t room) {
            return std::none_of(next, rooms_.end(), [&](std::uint8_t other) {
                return other != room && may_hide(plan.rooms[other], plan.rooms[room], here);
            });
        });
        if (unhidden != rooms_.end()) {
            std::swap(*next, *unhidden);
        }
    }
}

bool Sight::trim(const Eye& eye, Spot middle, Wedge& figure) const {
    if (!figure.narrow_to(eye.view)) {
        return false;
    }
    const int depth = eye.depth(middle);
    // One wall's end is often the next one's start, so a cut calls for another round.
    for (const Wedge* wall = walls_.begin(); wall != walls_.end();) {
        const Wedge& ends = *wall++;
        if (turn(ends.right - ends.left, middle - ends.left) >= 0) {
            continue;
        }
        const bool hides_left = ends.holds_right_of(figure.left);
        const bool hides_right = ends.holds_left_of(figure.right);
        if ((hides_left || hides_right) && std::min(eye.depth(ends.left), eye.depth(ends.right)) < depth) {
            if (hides_left && hides_right) {
                return false;
            }
            figure = hides_left ? Wedge{ends.right, figure.right} : Wedge{figure.left, ends.left};
            wall = walls_.begin();
        }
    }
    return true;
}

} // namespace walker

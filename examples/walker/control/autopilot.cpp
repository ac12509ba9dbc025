#include "walker/control/autopilot.hpp"

namespace walker {
namespace {

using shell::Button;
using shell::Controls;

constexpr Fixed fighting_range = 5;

/// Turns until the place lies within `slack` of the line of sight. True once it does.
bool turn_to(const Player& player, Vec2 place, Fixed slack, Controls& controls) {
    const Vec2 offset = place - player.place;
    const Fixed aside = cross(player.facing, offset);
    const bool is_lined_up = dot(player.facing, offset) > 0 && abs(aside) < slack;
    controls.hold(aside < 0 ? Button::left : Button::right, !is_lined_up);
    return is_lined_up;
}

const Thing* nearest_threat(const World& world) {
    const Thing* nearest = nullptr;
    Fixed least = fighting_range;
    for (const Thing& thing : world.things) {
        if (const Fixed apart = gap(thing.place, world.player.place);
            is_robot(thing.kind) && apart < least && world.maze.is_clear(world.player.place, thing.place)) {
            nearest = &thing;
            least = apart;
        }
    }
    return nearest;
}

Controls fight(const World& world, const Thing& robot) {
    const Player& player = world.player;
    Controls controls;
    controls.hold(Button::a, turn_to(player, robot.place, 0.25, controls));

    const auto is_safe = [&](Vec2 direction) {
        const Cell cell = Cell::at(player.place + direction * 0.8_fx);
        return !world.maze.blocks(cell) && !world.level.cells[cell].hurts;
    };
    controls.hold(Button::down, gap(robot.place, player.place) < 2 && is_safe(-player.facing));
    for (const Thing& bolt : world.things) {
        const Vec2 offset = player.place - bolt.place;
        if (bolt.kind == Kind::bolt && gap(offset, {}) < 2.5_fx && dot(offset, bolt.aim) > 0 &&
            abs(cross(offset, bolt.aim)) < 0.09_fx) {
            // Out of its way by the nearer side, if there is room.
            const Vec2 right = right_of(player.facing);
            const bool prefers_right = cross(offset, bolt.aim) > 0;
            const bool goes_right = prefers_right ? is_safe(right) : !is_safe(-right);
            return controls.hold(goes_right ? Button::r : Button::l, is_safe(goes_right ? right : -right));
        }
    }
    return controls;
}

bool is_wanted(const Player& player, const Thing& thing) {
    const bool is_near = gap(thing.place, player.place) < 5;
    return thing.kind == Kind::card || thing.kind == Kind::warden ||
           (thing.kind == Kind::medkit && player.health <= (is_near ? 75 : 30)) ||
           (thing.kind == Kind::cells && player.ammo <= (is_near ? 45 : 5));
}

} // namespace

Controls Autopilot::choose(const Campaign& campaign) {
    if (campaign.phase != Phase::playing) {
        return Controls{}.hold(Button::a, campaign.age % 40 == 39);
    }
    const Thing* const threat = nearest_threat(campaign.world);
    return threat != nullptr ? fight(campaign.world, *threat) : travel(campaign.world);
}

Controls Autopilot::travel(const World& world) {
    const Player& player = world.player;
    note_things(world);
    if (!find_route(world, false) && !find_route(world, true)) {
        return Controls{}.hold(Button::right);
    }
    // Cuts corners: makes for the furthest of the next few cells that it can walk straight to.
    const auto is_open = [&](Vec2 place) {
        const Cell cell = Cell::at(place);
        return !world.level.cells[cell].is_wall && !world.level.cells[cell].hurts &&
               worth_[cell] != Worth::in_the_way;
    };
    const auto is_straight = [&](Vec2 goal) {
        const Vec2 aside = right_of(towards(player.place, goal)) * body_reach;
        for (Fixed share = 0.125; share < 1; share += 0.125_fx) {
            const Vec2 place = lerp(player.place, goal, share);
            if (!is_open(place + aside) || !is_open(place - aside)) {
                return false;
            }
        }
        return true;
    };
    std::size_t index = cells_.size() - std::min<std::size_t>(cells_.size(), 4);
    while (index + 1 < cells_.size() && !is_straight(cells_[index].middle())) {
        ++index;
    }
    const Vec2 goal = cells_[index].middle();
    Controls controls;
    turn_to(player, goal, gap(goal, player.place) * 0.12_fx, controls);
    return controls.hold(Button::up, dot(player.facing, towards(player.place, goal)) > 0.75_fx);
}

void Autopilot::note_things(const World& world) {
    worth_.values.fill(Worth::nothing);
    for (const Thing& thing : world.things) {
        if (is_wanted(world.player, thing)) {
            worth_[Cell::at(thing.place)] = Worth::wanted;
        } else if (is_solid(thing.kind) && !is_robot(thing.kind)) {
            worth_[Cell::at(thing.place)] = Worth::in_the_way;
        }
    }
}

/// A breadth-first search for the nearest cell that is worth going to.
bool Autopilot::find_route(const World& world, bool wades) {
    const Cell start = Cell::at(world.player.place);
    came_by_.values.fill(0);
    came_by_[start] = 1;
    cells_.clear();
    cells_.add(start);
    for (std::size_t next = 0; next < cells_.size(); ++next) {
        Cell cell = cells_[next];
        if (worth_[cell] == Worth::wanted || world.level.cells[cell].is_exit) {
            cells_.clear();
            cells_.add(cell);
            while (cell != start && (cell = cell - compass[came_by_[cell] - 1U]) != start) {
                cells_.add(cell);
            }
            return true;
        }
        for (std::uint8_t side = 0; side < 4; ++side) {
            const Cell beside = cell + compass[side];
            const CellType& type = world.level.cells[beside];
            if (came_by_[beside] == 0 && !type.is_wall && worth_[beside] != Worth::in_the_way &&
                (wades || !type.hurts) && (world.player.has_card || !type.is_locked)) {
                came_by_[beside] = static_cast<std::uint8_t>(side + 1);
                cells_.add(beside);
            }
        }
    }
    return false;
}

} // namespace walker

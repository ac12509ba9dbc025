// Robots, pickups and the gun: flat pictures, painted over the scenery from the back.
#pragma once

#include "walker/rules/world.hpp"
#include "walker/view/scenery.hpp"

#include <daub/canvas.hpp>

namespace walker {

void draw_things(daub::Canvas& canvas, const Art& art, const Scene& scene, const World& world);

void draw_gun(daub::Canvas& canvas, const Art& art, const Scene& scene, const World& world);

/// Where the player is in a stride: to the right and downwards, from -1 to 1. Zero at rest.
Vec2 sway_of(const World& world);

/// Whether the gun has just fired.
constexpr bool is_flashing(const Player& player) {
    return player.reloading > reload_steps - 3;
}

} // namespace walker

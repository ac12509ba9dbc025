#pragma once

#include "racer/art.hpp"
#include "racer/game.hpp"

namespace racer {

/// The score, lives, speed and notices, or the cabinet's menus.
void draw_dashboard(const daub::Surface& screen, const Game& game, const Art& art);

} // namespace racer

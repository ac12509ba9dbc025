#pragma once

#include "shooter/art.hpp"
#include "shooter/game.hpp"

namespace shooter {

/// The score, health and stage, or the cabinet's menus.
void draw_dashboard(const daub::Surface& screen, const Game& game, const Art& art);

} // namespace shooter

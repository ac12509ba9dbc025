#pragma once

#include "shooter/art.hpp"
#include "shooter/game.hpp"

#include <daub/renderer.hpp>

namespace shooter {

/// Paints every pixel. A `slow` device gets a few stars in place of the nebula, planet and dust.
daub::Report draw_space(daub::Renderer& renderer, const daub::Surface& screen, const Game& game,
                        const Art& art, bool slow);

} // namespace shooter

#pragma once

#include "racer/art.hpp"
#include "racer/game.hpp"

#include <daub/renderer.hpp>

namespace racer {

/// Paints the sky, the road and the cars. A `slow` device gets a shorter view and simpler models.
daub::Report draw_world(daub::Renderer& renderer, const daub::Surface& screen, const Game& game,
                        const Art& art, bool slow);

} // namespace racer

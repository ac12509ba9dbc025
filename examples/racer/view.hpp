#pragma once

#include "racer/art.hpp"
#include "racer/game.hpp"

#include <daub/renderer.hpp>

namespace racer {

/// Queues the sky, the road and the cars. A `slow` device gets a shorter view and simpler models.
void draw_world(daub::Renderer& renderer, daub::Size picture, const Game& game, const Art& art, bool slow);

} // namespace racer

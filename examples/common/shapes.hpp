// Shapes that both games use.
#pragma once

#include <daub/daub.hpp>

#include <initializer_list>

namespace common {

/// From the bottom left corner, counter-clockwise. The texture shows `repeats` times across and down.
void add_quad(daub::MeshBuilder& mesh, const daub::Look& look, const std::array<daub::Vec3, 4>& corners,
              daub::Vec2 repeats = {1, 1});

/// A circle about the Y axis.
struct Ring {
    daub::Fixed radius;
    daub::Fixed y;
};

/// The faces between `rings`, which run from bottom to top. A radius of 0 closes an end.
void add_lathe(daub::MeshBuilder& mesh, const daub::Look& look, int sides, std::initializer_list<Ring> rings);

/// On the screen, in pixels.
void fill_rectangle(const daub::Surface& screen, daub::Vec2 top_left, daub::Vec2 size, daub::Colour colour);

} // namespace common

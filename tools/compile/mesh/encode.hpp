#pragma once

#include "compile/mesh/tree.hpp"

namespace daub::compile {

/// Lays mended trees out as the renderer's arrays, and adds the boxes that are worth testing.
MeshData encode(Tree& opaque, Tree& see_through);

/// The cheapest that gives the polygon's look.
Material material_of(const Polygon& polygon);

/// One for each corner, with only what the material reads.
std::vector<Attributes> attributes_of(const Polygon& polygon, const Material& material);

} // namespace daub::compile

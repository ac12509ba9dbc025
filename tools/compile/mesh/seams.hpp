#pragma once

#include "compile/mesh.hpp"
#include "compile/mesh/polygon.hpp"

namespace daub::compile {

/// Marks the polygons whose texture goes on past every edge: into a neighbour, or into its own next repeat.
void mark_seamless(Polygons& polygons, std::span<const TextureData> textures);

/// Pairs seamless triangles that meet smoothly into bent quads, which mostly cost as much as one of them.
void pair_triangles(Polygons& polygons);

} // namespace daub::compile

#pragma once

#include "compile/mesh/polygon.hpp"
#include "compile/mesh/textures.hpp"

namespace daub::compile {

/// A mesh's triangles as one-sided polygons on the grid, with textures that repeat. Slivers too thin to
/// have a plane are left out.
Polygons to_polygons(const source::Scene& scene, const source::Mesh& mesh, TextureBank& bank);

/// Cuts polygons until none has more texture across it than the rasterizer takes.
void limit_texture_spans(Polygons& polygons, std::span<const TextureData> textures);

/// The most repeats, in u and v, that may lie across one face.
glm::dvec2 longest_span(const TextureData& texture);

} // namespace daub::compile

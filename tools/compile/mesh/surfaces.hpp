#pragma once

#include "compile/mesh/textures.hpp"
#include "compile/mesh/treatment.hpp"
#include "compile/mesh/wrapping.hpp"

namespace daub::compile {

/// A mesh's triangles as one-sided polygons on the grid, with their textures in the bank. Slivers too thin to
/// have a plane are left out, and so is what its corners' alphas make clear.
Polygons to_polygons(const source::Scene& scene, std::span<const Treatment> treatments,
                     const source::Mesh& mesh, Cutting cutting, TextureBank& bank);

} // namespace daub::compile

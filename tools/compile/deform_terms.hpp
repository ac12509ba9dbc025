// From bindings and morph targets to the sums of terms that daub/deformation.hpp describes.
#pragma once

#include "compile/deform.hpp"

namespace daub::compile {

struct Corner {
    glm::dvec3 position; ///< In the mesh's own coordinates, like the normal.
    glm::dvec3 normal;
    std::uint32_t row = 0;
    int side = 1; ///< Multiplies the normal: -1 on the back of a face, and 0 where it is not read.
};

/// Fills in all of `result` but its mesh, and gives the vertex of each corner. Corners that move alike share
/// one.
std::vector<std::size_t> write_terms(const source::Mesh& mesh, const source::Skin& skin,
                                     std::span<const Corner> corners, DeformedMesh& result);

} // namespace daub::compile

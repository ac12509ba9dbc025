// Fewer triangles for the same shape, by meshoptimizer.
#pragma once

#include "source/scene.hpp"

namespace daub::compile {

struct Simplified {
    source::Mesh mesh;
    double error = 0; ///< About how far its surface strays, in its own units.
};

/// With at most this many triangles. Every corner keeps the place and the row of an old one.
Simplified simplify(const source::Mesh& mesh, std::size_t triangles);

/// Simplifies all meshes in proportion, until the nodes together show at most this many triangles.
void limit_triangles(source::Scene& scene, std::size_t triangles);

} // namespace daub::compile

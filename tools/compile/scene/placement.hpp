// What the passes over a scene share: moving triangles, and measuring where they go.
#pragma once

#include "source/scene.hpp"

#include <span>
#include <string>
#include <vector>

namespace daub::compile {

/// Such as "node 'wheel'", or "node 7" if it has no name.
std::string label(const source::Scene& scene, std::size_t node);

/// Appends the triangles of `mesh` as `transform` places them. Fronts stay fronts under a mirror.
void append_placed(const source::Mesh& mesh, const glm::dmat4& transform, source::Mesh& target);

/// Points that the meshes, and the cameras if wanted, reach in the world during the first clip.
/// Their hull is within a few percent of the true one at the times sampled.
std::vector<glm::dvec3> outermost_points(const source::Scene& scene, bool with_cameras);

struct Extent {
    glm::dvec3 centre{0};
    double diagonal = 0;
};

/// Of the axis-aligned box round the points.
Extent extent_of(std::span<const glm::dvec3> points);

} // namespace daub::compile

// What the passes over a scene share: moving triangles, and measuring where they go.
#pragma once

#include "source/scene.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace daub::compile {

/// Such as "node 'wheel'", or "node 7" if it has no name.
std::string label(const source::Scene& scene, std::size_t node);

/// Appends the shapes of `mesh` as `transform` places them. Fronts stay fronts under a mirror.
void append_placed(const source::Mesh& mesh, const glm::dmat4& transform, source::Mesh& target);

/// Takes normals as `transform` takes surfaces, and keeps their length if its scale is even.
glm::dmat3 for_normals(const glm::dmat4& transform);

/// For each joint of a node's skin, how far from it a vertex that it moves can be, or -1 if it moves none.
/// Each morph weight may be from -1 to 1, or as far beyond as the clips take it.
std::vector<double> joint_reaches(const source::Scene& scene, std::size_t node);

/// Calls `visit` for each corner of the triangles, lines and points.
template <class Mesh, class Visit>
void for_each_corner(Mesh& mesh, Visit visit) {
    const auto visit_all = [&](auto& shapes) {
        for (auto& shape : shapes) {
            std::ranges::for_each(shape.corners, std::ref(visit));
        }
    };
    visit_all(mesh.triangles);
    visit_all(mesh.lines);
    visit_all(mesh.points);
}

/// Points that the meshes and sprites, and the cameras if wanted, reach in the world during any clip.
/// Their hull is within a few percent of the true one at the times sampled.
std::vector<glm::dvec3> outermost_points(const source::Scene& scene, bool with_cameras);

struct Extent {
    glm::dvec3 centre{0};
    double diagonal = 0;
};

/// Of the axis-aligned box round the points.
Extent extent_of(std::span<const glm::dvec3> points);

} // namespace daub::compile

// Geometry, and what deforms it. Morph targets act first, then the skin.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace daub::source {

struct Vertex {
    glm::dvec3 position{};
    glm::dvec3 normal{};  ///< Unit length. The face's normal where the file gives none.
    glm::dvec2 uv{};      ///< (0, 0) is the image's top left corner, (1, 1) its bottom right.
    glm::dvec3 colour{1}; ///< sRGB in 0..1: the material's colour times the vertex's own.
    double alpha = 1;     ///< Likewise.
    /// Its place in Mesh::bindings and in the lists of each morph target; meaningless in a mesh with neither.
    /// Corners with the same row have the same position, and move as one.
    std::uint32_t row = 0;
};

/// Counter-clockwise seen from the front.
struct Triangle {
    std::array<Vertex, 3> corners{};
    std::size_t material = 0;
};

/// One pixel wide. Its material is unlit and has no image.
struct Line {
    std::array<Vertex, 2> corners{};
    std::size_t material = 0;
};

/// One pixel. Its material is unlit and has no image.
struct Point {
    std::array<Vertex, 1> corners{};
    std::size_t material = 0;
};

/// The joints that move one vertex, heaviest first. The weights add up to 1; a place that is not needed has
/// joint 0 and weight 0. A vertex on a rigid bone has the weights 1, 0, 0, 0.
struct Binding {
    std::array<std::uint16_t, 4> joints{}; ///< Places in Skin::joints.
    std::array<double, 4> weights{1, 0, 0, 0};
};

/// Differences from the base shape, by Vertex::row: a vertex becomes base + sum(weight x difference), and its
/// normal is then brought back to unit length. `positions` has every row; each other list has every row, or
/// is empty if the target leaves that part alone.
struct MorphTarget {
    std::string name;
    std::vector<glm::dvec3> positions{};
    std::vector<glm::dvec3> normals{};
};

struct Mesh {
    std::string name;
    std::vector<Triangle> triangles;
    std::vector<Line> lines{};
    std::vector<Point> points{};
    std::vector<Binding> bindings{}; ///< By Vertex::row. Used only by a node with a skin.
    std::vector<MorphTarget> targets{};
};

struct Joint {
    std::size_t node = 0;       ///< Any node, earlier or later than the one with the skin.
    glm::dmat4 inverse_bind{1}; ///< From the mesh's coordinates to the joint's. Affine.
};

/// A vertex v lands in the world at sum(weight x world(joint.node) x joint.inverse_bind x v). As in glTF, the
/// transform of the node that shows the mesh plays no part, unless that node is a joint or above one.
struct Skin {
    std::string name;
    std::vector<Joint> joints; ///< Never empty.
};

} // namespace daub::source

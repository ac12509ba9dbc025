#include "compile/deform.hpp"

#include "compile/deform_terms.hpp"
#include "compile/mesh/compiler.hpp"
#include "compile/mesh/encode.hpp"
#include "compile/scene/numbers.hpp"
#include "source/evaluate.hpp"

namespace daub::compile {
namespace {

/// The mesh compiler drops what has no area, but a pose may open such a triangle.
void open_slivers(source::Mesh& mesh) {
    for (source::Triangle& triangle : mesh.triangles) {
        auto& [a, b, c] = triangle.corners;
        const double longest =
            std::max({glm::distance(a.position, b.position), glm::distance(b.position, c.position),
                      glm::distance(c.position, a.position)});
        const bool is_thin = glm::length(glm::cross(b.position - a.position, c.position - a.position)) <=
                             16 * quantum * longest;
        if (is_thin && a.row != b.row && b.row != c.row && c.row != a.row) {
            b.position = a.position + glm::dvec3{256 * quantum, 0, 0};
            c.position = a.position + glm::dvec3{0, 256 * quantum, 0};
        }
    }
}

std::vector<Corner> corners_of(const Polygons& triangles, const source::Mesh& given,
                               const source::Mesh& at_rest) {
    std::vector<Corner> corners;
    for (const Polygon& triangle : triangles) {
        const auto& [a, b, c] = at_rest.triangles[triangle.rank].corners;
        const int side =
            glm::dot(triangle.plane.normal, glm::cross(b.position - a.position, c.position - a.position)) < 0
                ? -1
                : 1;
        for (const source::Vertex& corner : triangle.corners) {
            const source::Vertex& own =
                *std::ranges::find(given.triangles[triangle.rank].corners, corner.row, &source::Vertex::row);
            corners.push_back({own.position, own.normal, own.row, triangle.look.lit ? side : 0});
        }
    }
    return corners;
}

/// Encodes the triangles, whose corners are these vertices.
MeshData encode_with(Polygons triangles, std::span<const std::size_t> vertices) {
    std::vector<source::Vertex> at_rest(std::ranges::max(vertices) + 1);
    Tree opaque;
    Tree see_through;
    opaque.kind = see_through.kind = Branch::Kind::keyed;
    auto vertex = vertices.begin();
    for (Polygon& triangle : triangles) {
        for (source::Vertex& corner : triangle.corners) {
            at_rest[*vertex] = corner;
            // The encoder joins equal positions, so each vertex passes through it as its own number. With no
            // normal, no face seems flat: its light must follow the pose.
            corner.position = {static_cast<double>(*vertex++) * quantum, 0, 0};
            corner.normal = {};
        }
        (triangle.look.finish.is_see_through() ? see_through : opaque)
            .polygons.push_back(std::move(triangle));
    }
    MeshData mesh = encode(opaque, see_through);
    mesh.boxes.clear();
    for (std::vector<Branch>* const tree : {&mesh.tree, &mesh.see_through_tree}) {
        std::erase_if(*tree, [](const Branch& branch) { return branch.kind == Branch::Kind::bound; });
    }
    for (Face& face : mesh.faces) {
        for (std::uint16_t& index : std::span{mesh.indices}.subspan(face.first_index(), 3)) {
            index = static_cast<std::uint16_t>(mesh.positions[index].x.raw);
        }
        face.offset = 0;
    }

    const Rounder fixed{"a skinned vertex"};
    Bounds bounds;
    mesh.positions.clear();
    for (const source::Vertex& corner : at_rest) {
        const glm::i8vec3 normal{glm::round(corner.normal * 127.0)};
        mesh.positions.push_back(fixed(corner.position));
        mesh.normals.push_back({normal.x, normal.y, normal.z, 0});
        bounds.add(corner.position);
    }
    mesh.bounds = {fixed(bounds.centre()), fixed(bounds.size() / 2.0 + quantum)};
    mesh.radius = length(mesh.bounds.half);
    return mesh;
}

} // namespace

DeformedMesh compile_deformed(const source::Scene& scene, std::size_t node, std::span<const glm::dmat4> world,
                              MeshCompiler& compiler) {
    const source::Mesh& mesh = scene.meshes[scene.nodes[node].mesh.value()];
    source::Mesh at_rest = source::deform(scene, node, world);
    open_slivers(at_rest);
    Polygons triangles = compiler.whole_triangles(at_rest);
    DeformedMesh result;
    if (!triangles.empty()) {
        const std::vector<std::size_t> vertices = write_terms(
            mesh, scene.skins[scene.nodes[node].skin.value()], corners_of(triangles, mesh, at_rest), result);
        result.mesh = encode_with(std::move(triangles), vertices);
    }
    return result;
}

} // namespace daub::compile

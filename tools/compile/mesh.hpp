#pragma once

#include "source/scene.hpp"
#include <daub/mesh.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace daub::compile {

/// The arrays that a daub::Mesh views.
struct MeshData {
    std::vector<Vec3> positions;
    std::vector<Attributes> attributes;
    std::vector<std::uint16_t> indices;
    std::vector<Face> faces;
    std::vector<Material> materials;
    std::vector<Branch> tree; ///< Empty only if there are no faces.
    std::vector<Branch> see_through_tree;
    std::vector<Box> boxes;
    Box bounds;
    Fixed radius{};
};

/// What a daub::Texture views: either direct texels, or indexed ones and their ramps.
struct TextureData {
    TextureShape shape;
    std::vector<std::uint16_t> direct;
    std::vector<std::uint8_t> indexed;
    std::vector<ShadeRamp> ramps;
};

struct Meshes {
    std::vector<MeshData> meshes;
    std::vector<TextureData> textures; ///< Shared by all the meshes' materials.
};

/// Compiles each of `meshes`, whose triangles use the materials and images of `scene`, and whose
/// coordinates lie within 16384 of the origin. Of triangles that lie on each other, the later one shows.
Meshes compile_meshes(const source::Scene& scene, std::span<const source::Mesh> meshes);

} // namespace daub::compile

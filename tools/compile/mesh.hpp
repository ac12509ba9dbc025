#pragma once

#include "compile/compile.hpp"
#include "compile/palette/tables.hpp"
#include <daub/mesh.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace daub::compile {

/// The arrays that a daub::Mesh views.
struct MeshData {
    std::vector<Vec3> positions;
    std::vector<PositionNormal> normals; ///< Empty unless the mesh deforms.
    std::vector<Attributes> attributes;
    std::vector<std::uint16_t> indices;
    std::vector<Face> faces;
    std::vector<Material> materials;
    std::vector<Branch> tree; ///< Empty only if there are no faces.
    std::vector<Branch> see_through_tree;
    std::vector<Box> boxes;
    Box bounds;
    Fixed radius{};
    std::vector<MeshData> coarser; ///< Levels of detail, which have none of their own.
    Fixed error{};                 ///< Of such a level.
};

/// What a daub::Texture views: either direct texels or indexed ones.
struct TextureData {
    TextureShape shape;
    std::vector<std::uint16_t> direct;
    std::vector<std::uint8_t> indexed;
    std::vector<ShadeRamp> ramps; ///< Empty if indexed texels use the shades of the palette.
    std::vector<std::uint8_t> alphas;
    std::array<bool, 2> tiles{}; ///< Whether no seam shows where it starts again, across and down.
};

struct Meshes {
    std::vector<MeshData> meshes;
    std::vector<TextureData> textures; ///< Shared by all the meshes' materials.
    Encoding encoding = Encoding::rgb565;
    std::optional<PaletteData> palette{};
    std::vector<std::byte> font{};
};

/// Compiles each of `meshes`, whose triangles use the materials and images of `scene`, and whose
/// coordinates lie within 16384 of the origin. Of triangles that lie on each other, the later one shows.
/// MeshCompiler does the same step by step.
Meshes compile_meshes(const source::Scene& scene, std::span<const source::Mesh> meshes,
                      const Options& options = {});

} // namespace daub::compile

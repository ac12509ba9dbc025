#pragma once

#include "compile/mesh/surfaces.hpp"

namespace daub::compile {

/// Compiles meshes and whatever else shares the materials and images of one scene. The scene and the
/// options must outlive it.
class MeshCompiler {
public:
    MeshCompiler(const source::Scene& scene, const Options& options);

    /// A rigid mesh, with its order solved, and any levels of detail.
    MeshData compile(const source::Mesh& mesh);

    /// For a mesh that deforms: one-sided triangles that are never cut, so that each corner keeps its row.
    /// material_of and attributes_of, in encode.hpp, turn them into faces.
    Polygons whole_triangles(const source::Mesh& mesh);

    /// In white, over all of its image in texture coordinates from 0 to 1: for sprites, lines and points.
    Material material(std::size_t index);

    /// An opaque texture of all of an image, for a background or a sphere map.
    std::uint16_t texture(std::size_t image);

    [[nodiscard]] const std::vector<TextureData>& textures() const { return bank_.textures(); }

    /// These with the textures and the palette.
    [[nodiscard]] Meshes finish(std::vector<MeshData> meshes) const {
        return bank_.finish(std::move(meshes));
    }

private:
    MeshData compile_level(const source::Mesh& mesh);

    const source::Scene& scene_;
    TextureBank bank_;
    std::vector<Treatment> treatments_;
    std::size_t compiled_ = 0;
};

} // namespace daub::compile

#pragma once

#include "compile/deform.hpp"

#include <map>
#include <optional>

namespace daub::compile {

/// All that the mesh compiler makes of a scene.
struct Contents {
    Meshes meshes;
    std::vector<DeformedMesh> deformed; ///< Their meshes have been moved to the end of `meshes`.
    /// By node: an index into `deformed` if it has a skin, and otherwise into the meshes. Nothing if it shows
    /// no triangle.
    std::vector<std::optional<std::size_t>> shown;
    std::map<std::size_t, Material> looks; ///< Of sprites, lines and points, by source material.
    std::optional<std::uint16_t> backdrop{};
    std::optional<std::uint16_t> sphere_map{};

    [[nodiscard]] std::size_t mesh_of_deformed(std::size_t index) const {
        return meshes.meshes.size() - deformed.size() + index;
    }
};

/// For a scene that fit_units has passed.
Contents compile_contents(const source::Scene& scene, const Options& options);

/// The material of a mesh that has only one.
std::size_t only_material(const source::Mesh& mesh);

} // namespace daub::compile

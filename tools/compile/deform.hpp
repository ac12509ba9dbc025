// Skinned and morphed meshes. Their order cannot be solved here, so they stay triangles, sorted when drawn.
#pragma once

#include "compile/mesh.hpp"
#include <daub/deformation.hpp>

namespace daub::compile {

class MeshCompiler;

/// The arrays that a daub::Deformation views, and the mesh that they pose.
struct DeformedMesh {
    MeshData mesh; ///< At rest, in the world. It has no faces if nothing of the source's can show.
    std::vector<InfluenceRun> runs;
    std::vector<Influence> influences;
    std::uint32_t rigid_count = 0;
    std::vector<std::size_t> joints; ///< For each bone, its place in the skin.
};

/// Compiles the mesh of a node with a skin. `world` has the nodes at rest.
DeformedMesh compile_deformed(const source::Scene& scene, std::size_t node, std::span<const glm::dmat4> world,
                              MeshCompiler& compiler);

} // namespace daub::compile

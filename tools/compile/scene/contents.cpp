#include "compile/scene/contents.hpp"

#include "compile/mesh/compiler.hpp"

#include <bit>

namespace daub::compile {
namespace {

/// Equal for nodes whose meshes deform alike about their joints.
using Recipe = std::pair<std::size_t, std::vector<std::array<std::uint64_t, 16>>>;

void add_deformed(const source::Scene& scene, MeshCompiler& compiler, Contents& contents) {
    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    std::map<Recipe, std::optional<std::size_t>> made;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const source::Node& node = scene.nodes[i];
        if (!node.skin || !node.mesh) {
            continue;
        }
        Recipe recipe{*node.mesh, {}};
        for (const source::Joint& joint : scene.skins[*node.skin].joints) {
            recipe.second.push_back(std::bit_cast<std::array<std::uint64_t, 16>>(joint.inverse_bind));
        }
        const auto [entry, is_new] = made.try_emplace(recipe);
        if (is_new) {
            if (DeformedMesh deformed = compile_deformed(scene, i, world, compiler);
                !deformed.mesh.faces.empty()) {
                entry->second = contents.deformed.size();
                contents.deformed.push_back(std::move(deformed));
            }
        }
        contents.shown[i] = entry->second;
    }
}

void add_pictures(const source::Scene& scene, MeshCompiler& compiler, Contents& contents) {
    for (const source::Node& node : scene.nodes) {
        if (node.sprite || (node.mesh && scene.meshes[*node.mesh].triangles.empty())) {
            const std::size_t material =
                node.sprite ? node.sprite->material : only_material(scene.meshes[*node.mesh]);
            if (!contents.looks.contains(material)) {
                contents.looks[material] = compiler.material(material);
            }
        }
    }
    if (scene.background && scene.background->image) {
        contents.backdrop = compiler.texture(*scene.background->image);
    }
    if (scene.sphere_map) {
        contents.sphere_map = compiler.texture(*scene.sphere_map);
    }
}

} // namespace

std::size_t only_material(const source::Mesh& mesh) {
    if (!mesh.triangles.empty()) {
        return mesh.triangles.front().material;
    }
    return mesh.lines.empty() ? mesh.points.front().material : mesh.lines.front().material;
}

Contents compile_contents(const source::Scene& scene, const Options& options) {
    MeshCompiler compiler{scene, options};
    Contents contents;
    std::vector<MeshData> meshes;
    std::map<std::size_t, std::size_t> places;
    for (const source::Node& node : scene.nodes) {
        std::optional<std::size_t>& shown = contents.shown.emplace_back();
        if (node.mesh && !node.skin && !scene.meshes[*node.mesh].triangles.empty()) {
            const auto [entry, is_new] = places.try_emplace(*node.mesh, meshes.size());
            if (is_new) {
                meshes.push_back(compiler.compile(scene.meshes[*node.mesh]));
            }
            shown = entry->second;
        }
    }
    add_deformed(scene, compiler, contents);
    add_pictures(scene, compiler, contents);
    for (DeformedMesh& deformed : contents.deformed) {
        meshes.push_back(std::move(deformed.mesh));
    }
    contents.meshes = compiler.finish(std::move(meshes));
    return contents;
}

} // namespace daub::compile

#include "compile/mesh.hpp"

#include "compile/mesh/encode.hpp"
#include "compile/mesh/junctions.hpp"
#include "compile/mesh/merge.hpp"
#include "compile/mesh/occlusion.hpp"
#include "compile/mesh/seams.hpp"
#include "compile/mesh/surfaces.hpp"

namespace daub::compile {

Meshes compile_meshes(const source::Scene& scene, std::span<const source::Mesh> meshes) {
    Meshes result;
    TextureBank bank{scene.images};
    for (const source::Mesh& mesh : meshes) {
        Polygons polygons = to_polygons(scene, mesh, bank);
        if (polygons.empty()) {
            result.meshes.emplace_back();
            continue;
        }
        merge_polygons(polygons, bank.textures(), Merging::neighbours);
        mark_seamless(polygons, bank.textures());
        limit_texture_spans(polygons, bank.textures());
        allow_slack(polygons);
        pair_triangles(polygons);
        Tree tree = build_tree(std::move(polygons), bank.textures());
        mend_junctions(tree);
        result.meshes.push_back(encode(tree));
    }
    result.textures = bank.textures();
    return result;
}

} // namespace daub::compile

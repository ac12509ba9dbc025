#include "compile/mesh/compiler.hpp"

#include "compile/mesh/encode.hpp"
#include "compile/mesh/junctions.hpp"
#include "compile/mesh/merge.hpp"
#include "compile/mesh/occlusion.hpp"
#include "compile/mesh/seams.hpp"

namespace daub::compile {

MeshCompiler::MeshCompiler(const source::Scene& scene, const Options& options)
    : scene_{scene}, bank_{scene, options}, treatments_{treatments_of(scene, options)} {}

MeshData MeshCompiler::compile(const source::Mesh& mesh) {
    Polygons polygons = to_polygons(scene_, treatments_, mesh, Cutting::allowed, bank_);
    if (polygons.empty()) {
        return {};
    }
    merge_polygons(polygons, textures(), Merging::neighbours);
    mark_seamless(polygons, textures());
    limit_texture_spans(polygons, textures());
    allow_slack(polygons);

    Polygons opaque;
    Polygons see_through;
    for (Polygon& polygon : polygons) {
        (polygon.look.finish.is_see_through() ? see_through : opaque).push_back(std::move(polygon));
    }
    pair_triangles(opaque);
    // The two trees meet along edges, so they are mended as one.
    Tree both;
    both.children.push_back(build_tree(std::move(opaque), textures(), Ordering::cheapest));
    both.children.push_back(build_tree(std::move(see_through), textures(), Ordering::exact));
    mend_junctions(both);
    return encode(both.children[0], both.children[1]);
}

Polygons MeshCompiler::whole_triangles(const source::Mesh& mesh) {
    Polygons polygons = to_polygons(scene_, treatments_, mesh, Cutting::never, bank_);
    mark_seamless(polygons, textures());
    return polygons;
}

Material MeshCompiler::material(std::size_t index) {
    const source::Material& source = scene_.materials[index];
    const Treatment& treatment = treatments_[index];
    Material material{.lighting = Lighting::none, .finish = treatment.finish};
    if (source.image) {
        const TextureRequest request{.image = *source.image, .alpha = treatment.alpha_use(1)};
        material.texture = bank_.add(request);
        material.finish.keyed = bank_.opacity(request.image, request.alpha) == Opacity::keyed;
    }
    return material;
}

std::uint16_t MeshCompiler::texture(std::size_t image) {
    return bank_.add({.image = image});
}

Meshes compile_meshes(const source::Scene& scene, std::span<const source::Mesh> meshes,
                      const Options& options) {
    MeshCompiler compiler{scene, options};
    std::vector<MeshData> compiled;
    for (const source::Mesh& mesh : meshes) {
        compiled.push_back(compiler.compile(mesh));
    }
    return compiler.finish(std::move(compiled));
}

} // namespace daub::compile

#include "compile/mesh/compiler.hpp"

#include "compile/mesh/encode.hpp"
#include "compile/mesh/junctions.hpp"
#include "compile/mesh/merge.hpp"
#include "compile/mesh/occlusion.hpp"
#include "compile/mesh/seams.hpp"
#include "compile/simplify.hpp"

namespace daub::compile {

MeshCompiler::MeshCompiler(const source::Scene& scene, const Options& options)
    : scene_{scene}, bank_{scene, options}, treatments_{treatments_of(scene, options)} {}

MeshData MeshCompiler::compile(const source::Mesh& mesh) {
    constexpr std::size_t fewest_triangles = 12;
    MeshData finest = compile_level(mesh);
    double error = 0;
    std::size_t faces = finest.faces.size();
    for (std::size_t triangles = mesh.triangles.size() / 2;
         finest.coarser.size() < bank_.options().coarser_levels && triangles >= fewest_triangles;
         triangles /= 2) {
        const Simplified simplified = simplify(mesh, triangles);
        // Merging may have done as much already.
        if (MeshData level = compile_level(simplified.mesh);
            !level.faces.empty() && 4 * level.faces.size() <= 3 * faces) {
            faces = level.faces.size();
            error = std::max(error, simplified.error);
            level.error =
                Fixed::from_raw(static_cast<std::int32_t>(std::min<double>(error / quantum, INT32_MAX)));
            finest.coarser.push_back(std::move(level));
        }
    }
    return finest;
}

MeshData MeshCompiler::compile_level(const source::Mesh& mesh) {
    const std::string work = "ordering the faces of mesh " + std::to_string(++compiled_);
    const Progress progress = [&](double share) {
        if (bank_.options().progress != nullptr) {
            (*bank_.options().progress)(work, share);
        }
    };
    progress(0);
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
    both.children.push_back(build_tree(std::move(opaque), textures(), Ordering::cheapest, progress));
    both.children.push_back(build_tree(std::move(see_through), textures(), Ordering::exact, progress));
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

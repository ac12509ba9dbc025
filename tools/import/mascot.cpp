// An MBAC figure, its textures and its actions as a scene.
#include "import/formats.hpp"
#include "import/geometry.hpp"
#include "import/mascot_actions.hpp"
#include "import/mascot_bitmap.hpp"
#include "import/mascot_figure.hpp"
#include "source/files.hpp"

#include <algorithm>
#include <map>

namespace daub::import {
namespace mascot {
namespace {

namespace fs = std::filesystem;

constexpr glm::dvec3 neutral_colour{0.8};
constexpr int last_pattern = 31; // A mask has no bit for pattern 32.

// Adds each texture and material to the scene when it is first asked for.
class Looks {
public:
    Looks(const Figure& figure, Job& job) : has_normals_{!figure.normals.empty()}, builder_{job.builder} {
        if (std::ranges::none_of(figure.polygons,
                                 [](const Polygon& polygon) { return polygon.slot.has_value(); })) {
            return;
        }
        std::vector<fs::path> paths = job.options.textures;
        paths.resize(job.textures_used = std::min(paths.size(), figure.slots));
        if (paths.empty()) {
            paths = find_texture(job);
        }
        for (const fs::path& path : paths) {
            textures_.push_back(decode_texture(source::read_file(path), path.filename().string()));
        }
    }

    /// Null for a polygon of one colour, and for one whose slot is empty.
    [[nodiscard]] const source::Image* texture(const Polygon& polygon) const {
        return polygon.slot && *polygon.slot < textures_.size() ? &textures_[*polygon.slot] : nullptr;
    }

    std::size_t material(const Polygon& polygon) {
        const std::tuple key{polygon.slot, polygon.attributes & (2 * attribute::sort_farthest - 1),
                             polygon.pattern};
        if (!materials_.contains(key)) {
            materials_[key] = builder_.add_material(describe(polygon));
        }
        return materials_[key];
    }

private:
    static std::vector<fs::path> find_texture(Job& job) {
        if (const auto namesake = job.folder.find(job.path.stem().string() + ".bmp")) {
            return {*namesake};
        }
        std::vector<fs::path> beside = job.folder.list(".bmp");
        if (beside.size() != 1) {
            return {};
        }
        job.builder.warn("the model names no texture, so it takes ", beside[0].filename().string(),
                         ", the only BMP beside it; choose another with --texture");
        return beside;
    }

    source::Material describe(const Polygon& polygon) {
        constexpr std::array blends{source::Blend::replace, source::Blend::half, source::Blend::add,
                                    source::Blend::subtract};
        const auto has = [&](std::uint32_t bit) { return (polygon.attributes & bit) != 0; };
        source::Material material;
        material.blend = blends[(polygon.attributes & attribute::blend) >> 1];
        material.double_sided = has(attribute::double_sided);
        material.lit = has(attribute::lit) && has_normals_;
        material.sphere_mapped = material.lit && has(attribute::sphere_map);
        material.pattern = polygon.pattern;
        if (has(attribute::sort_nearest | attribute::sort_farthest)) {
            material.depth_key =
                has(attribute::sort_nearest) ? source::DepthKey::nearest : source::DepthKey::farthest;
        }
        if (texture(polygon) != nullptr) {
            material.image = image(*polygon.slot, has(attribute::colour_key));
            material.wrap_u = material.wrap_v = source::Wrap::clamp;
            if (has(attribute::colour_key)) {
                material.alpha_cutoff = 0.5;
            }
        } else if (polygon.slot) {
            material.lit = true; // Or its shape would not show.
            builder_.warn("texture slot ", *polygon.slot,
                          " is empty and is drawn grey; fill it with --texture");
        }
        return material;
    }

    // Polygons that do not ask for the key get an opaque copy, since blending would heed the alpha.
    std::size_t image(std::size_t slot, bool keyed) {
        if (!images_.contains({slot, keyed})) {
            source::Image copy = textures_[slot];
            for (auto& texel : copy.texels) {
                texel[3] = keyed ? texel[3] : 255;
            }
            images_[{slot, keyed}] = builder_.add_image(std::move(copy));
        }
        return images_[{slot, keyed}];
    }

    bool has_normals_;
    Builder& builder_;
    std::vector<source::Image> textures_;
    std::map<std::pair<std::size_t, bool>, std::size_t> images_;
    std::map<std::tuple<std::optional<std::size_t>, std::uint32_t, int>, std::size_t> materials_;
};

// Returns the node that each bone's actions drive. Node 0 is the figure.
std::vector<std::size_t> add_bones(const Figure& figure, Builder& builder) {
    std::vector<std::size_t> nodes;
    for (const Bone& bone : figure.bones) {
        source::Node node;
        node.name = join("bone", nodes.size());
        node.parent = bone.parent ? nodes[*bone.parent] : 0;
        const Decomposition parts = decompose(bone.matrix);
        if (!parts.first_turn && glm::distance(parts.scale, glm::dvec3{1}) < 4 / one) {
            node.translation = parts.translation;
            node.rotation = parts.rotation;
        } else {
            // An action turns inside the bone's scale, which one node cannot do.
            source::Node rest;
            rest.parent = node.parent;
            node.parent = builder.add_node(rest, bone.matrix);
        }
        nodes.push_back(builder.add_node(node));
    }
    return nodes;
}

// Moves vertices from their bones' spaces to the figure's at rest, so that the mesh is whole without its
// skin.
std::vector<source::Vertex> bind_vertices(const Figure& figure, std::span<const std::size_t> bones,
                                          source::Mesh& mesh, source::Skin& skin,
                                          const source::Scene& scene) {
    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    std::vector<source::Vertex> vertices;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        // Vertices stay in the space of a lone bone, and of a flattened one, which has no inverse.
        const bool stays = bones.size() == 1 || !(std::abs(glm::determinant(world[bones[bone]])) > 1e-12);
        const glm::dmat4 rest = stays ? glm::dmat4{1} : world[bones[bone]];
        const glm::dmat4 inverse = glm::inverse(rest);
        skin.joints.push_back({bones[bone], inverse});
        for (std::size_t i = 0; i < figure.bones[bone].vertices; ++i) {
            const std::size_t row = vertices.size();
            const glm::dvec3 normal = figure.normals.empty() ? glm::dvec3{0} : figure.normals[row];
            vertices.push_back({.position = glm::dvec3{rest * glm::dvec4{figure.positions[row], 1}},
                                .normal = normal * glm::dmat3{inverse},
                                .row = static_cast<std::uint32_t>(row)});
            mesh.bindings.push_back({.joints = {static_cast<std::uint16_t>(bone), 0, 0, 0}});
        }
    }
    return vertices;
}

void add_polygon(const Polygon& polygon, std::span<const source::Vertex> vertices, Looks& looks,
                 source::Mesh& mesh) {
    const source::Image* texture = looks.texture(polygon);
    const auto corner = [&](std::size_t i) {
        source::Vertex vertex = vertices[polygon.vertices[i]];
        if ((polygon.attributes & attribute::flat) != 0) {
            vertex.normal = vertices[polygon.vertices[0]].normal;
        }
        if (texture != nullptr) {
            // A corner names a whole texel. Its middle is safe from rounding into the next.
            vertex.uv = (polygon.texels[i] + 0.5) / glm::dvec2{texture->width, texture->height};
        } else {
            vertex.colour = polygon.slot ? neutral_colour : polygon.colour;
        }
        return vertex;
    };
    // The strip's two triangles, wound the other way.
    constexpr std::array<std::array<std::size_t, 3>, 2> halves{{{0, 2, 1}, {1, 2, 3}}};
    for (const auto& [a, b, c] : std::span{halves}.first(polygon.corners - 2)) {
        mesh.triangles.push_back({{corner(a), corner(b), corner(c)}, looks.material(polygon)});
        finish_normals(mesh.triangles.back());
    }
}

// With nothing in pattern 0, the first pattern that has something is shown.
std::uint32_t choose_patterns(const source::Scene& scene) {
    const auto first = std::ranges::min_element(scene.materials, {}, &source::Material::pattern);
    return first == scene.materials.end() || first->pattern == 0 ? 0 : 1U << first->pattern;
}

void add_actions(Job& job, std::span<const std::size_t> bones) {
    std::vector<source::Clip>& clips = job.builder.scene.clips;
    std::vector<std::string> wanted;
    const auto add_file = [&](const fs::path& path) {
        read_actions(source::read_file(path), path.stem().string(), bones, job.builder);
    };
    for (const std::string& name : job.options.animations) {
        const std::size_t before = clips.size();
        if (lower_case(fs::path{name}.extension().string()) == ".mtra" || fs::is_regular_file(name)) {
            add_file(name);
        } else if (const auto beside = job.folder.find(fs::path{name}.filename().string() + ".mtra")) {
            add_file(*beside);
        } else {
            wanted.push_back(name);
        }
        for (const source::Clip& clip : std::span{clips}.subspan(before)) {
            wanted.push_back(clip.name);
        }
    }
    if (const auto namesake =
            clips.empty() ? job.folder.find(job.path.stem().string() + ".mtra") : std::nullopt) {
        add_file(*namesake);
    }
    job.first_clips = wanted;
}

} // namespace
} // namespace mascot

void read_mbac(Job& job) {
    using namespace mascot;
    const Figure figure = parse_figure(job.bytes);
    Builder& builder = job.builder;
    source::Scene& scene = builder.scene;
    source::Node root;
    root.name = job.path.stem().string();
    builder.add_node(root);
    const std::vector<std::size_t> bones = add_bones(figure, builder);

    source::Mesh mesh{root.name, {}};
    source::Skin skin{root.name, {}};
    const std::vector<source::Vertex> vertices = bind_vertices(figure, bones, mesh, skin, scene);
    Looks looks{figure, job};
    scene.counts = {0, vertices.size(), bones.size()};
    for (const Polygon& polygon : figure.polygons) {
        scene.counts.triangles += polygon.corners - 2;
        if (polygon.pattern > last_pattern) {
            builder.warn("pattern 32 is left out, since a mask has no bit for it");
        } else {
            add_polygon(polygon, vertices, looks, mesh);
        }
    }
    scene.pattern_mask = choose_patterns(scene);
    add_actions(job, bones);

    if (mesh.triangles.empty()) {
        return;
    }
    // A figure of one bone needs no skin, which costs more to draw: it hangs on that bone.
    if (bones.size() == 1) {
        mesh.bindings.clear();
        scene.nodes[bones[0]].mesh = 0;
    } else {
        scene.nodes[0].mesh = scene.nodes[0].skin = 0;
        scene.skins.push_back(std::move(skin));
    }
    scene.meshes.push_back(std::move(mesh));
}

} // namespace daub::import

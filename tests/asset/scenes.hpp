// Small source scenes, and their way through the converter to a picture.
#pragma once

#include "catch.hpp"
#include "compile/compile.hpp"
#include "import/load.hpp"
#include "preview/preview.hpp"
#include <daub/model.hpp>

#include <algorithm>
#include <string>

namespace daub::test {

inline std::string scene_path(const std::string& name) {
    return DAUB_SOURCE_DIR "/tests/scenes/" + name + ".glb";
}

/// A cube of side 1 about the origin, in twelve triangles.
inline source::Mesh unit_cube(const glm::dvec3& colour, std::size_t material = 0) {
    source::Mesh mesh;
    for (int side = 0; side < 6; ++side) {
        const glm::dmat3 axes{1};
        const double sign = side < 3 ? 1 : -1;
        const glm::dvec3 normal = axes[side % 3] * sign;
        const auto corner = [&](double u, double v) {
            const glm::dvec3 across = axes[(side + 1) % 3] * sign * (u - 0.5);
            return source::Vertex{
                normal / 2.0 + across + axes[(side + 2) % 3] * (v - 0.5), normal, {u, v}, colour};
        };
        mesh.triangles.push_back({{corner(0, 0), corner(1, 0), corner(1, 1)}, material});
        mesh.triangles.push_back({{corner(0, 0), corner(1, 1), corner(0, 1)}, material});
    }
    return mesh;
}

inline source::Node& add_node(source::Scene& scene, const std::string& name, std::optional<std::size_t> mesh,
                              const glm::dvec3& translation = {}, std::optional<std::size_t> parent = {}) {
    source::Node& node = scene.nodes.emplace_back();
    node.name = name;
    node.mesh = mesh;
    node.translation = translation;
    node.parent = parent;
    return node;
}

/// Adds to the first clip a move of a node from where it rests, between 0 s and 2 s.
inline void add_move(source::Scene& scene, std::size_t node, const glm::dvec3& offset) {
    if (scene.clips.empty()) {
        scene.clips.push_back({"move", {}});
    }
    const glm::dvec3 from = scene.nodes[node].translation;
    scene.clips[0].tracks.push_back({node,
                                     source::Property::translation,
                                     source::Interpolation::linear,
                                     {{0, {from, 0}}, {2, {from + offset, 0}}}});
}

/// One red cube as mesh 0, and no nodes.
inline source::Scene cube_kit() {
    source::Scene scene;
    scene.materials.resize(1);
    scene.meshes.push_back(unit_cube({1, 0.2, 0.2}));
    return scene;
}

/// Under one root: a textured floor, a post through it, a cart that moves with its load, a camera and a sun.
inline source::Scene yard() {
    source::Scene scene = cube_kit();
    source::Image& chequer = scene.images.emplace_back(source::Image{"chequer", 8, 8, {}});
    for (int i = 0; i < 64; ++i) {
        const std::uint8_t level = (i + i / 8) % 2 == 0 ? 250 : 60;
        chequer.texels.push_back({level, 200, level, 255});
    }
    scene.materials.emplace_back().image = 0;
    scene.meshes.push_back(unit_cube({1, 1, 1}, 1));

    const glm::dvec3 up{0, 1, 0};
    add_node(scene, "root", {});
    add_node(scene, "floor", 1, {0, -1, 0}, 0).scale = {6, 0.5, 6};
    add_node(scene, "post", 0, {1.5, -0.5, 0}, 0).rotation = glm::angleAxis(0.7, glm::dvec3{0.6, 0, 0.8});
    add_node(scene, "cart", 0, {-2, -0.2, 1}, 0).rotation = glm::angleAxis(0.4, up);
    add_node(scene, "load", 1, {0, 0.7, 0}, 3).scale = {-0.5, 0.8, 0.5};
    add_node(scene, "eye", {}, {0, 2, 6}, 0).rotation = glm::angleAxis(-0.4, glm::dvec3{1, 0, 0});
    scene.nodes.back().camera = source::Camera{false, 0.9, 0, 0.1, 50};
    add_node(scene, "sun", {}, {}, 0).rotation = glm::angleAxis(-0.9, glm::dvec3{0.8, 0.6, 0});
    scene.nodes.back().sun = true;
    add_move(scene, 3, {2, 0, 0.5});
    return scene;
}

/// A model with its own memory, which is no more than it asks for.
struct Instance : private std::vector<std::byte>, Model {
    explicit Instance(Asset asset) : vector(memory_bytes(asset)), Model{asset, static_cast<vector&>(*this)} {}
};

/// A converted scene with the bytes that its asset views.
struct Converted {
    explicit Converted(const source::Scene& scene, const compile::Options& options = {})
        : bytes{compile::compile(scene, options)}, asset{*Asset::open(bytes)} {}
    Converted(const Converted&) = delete;
    Converted& operator=(const Converted&) = delete;

    source::Image picture(double seconds = 0, Size size = {320, 240}) const {
        preview::Settings settings;
        settings.size = size;
        settings.seconds = seconds;
        settings.background = asset.background();
        return preview::draw(asset, settings);
    }

    /// Of each node, at a time in the first clip.
    std::vector<Transform> world(Fixed seconds = 0) const {
        Instance model{asset};
        model.animate({asset.clip(0)}, seconds);
        std::vector<Transform> transforms;
        for (const Node* const node : model.nodes()) {
            transforms.push_back(node->world());
        }
        return transforms;
    }

    std::size_t node(std::string_view name) const {
        Instance model{asset};
        const Node* const found = model.find(name);
        REQUIRE(found != nullptr);
        return static_cast<std::size_t>(std::ranges::find(model.nodes(), found) - model.nodes().begin());
    }

    std::vector<std::byte> bytes;
    Asset asset;
};

} // namespace daub::test

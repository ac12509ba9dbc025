// Source scenes with everything that the retained layer can do, and measures to compare them by.
#pragma once

#include "asset/scenes.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <random>

namespace daub::test {

inline double in_doubles(Fixed value) {
    return value.raw / 65536.0;
}

inline glm::dvec3 in_doubles(const Vec3& v) {
    return glm::dvec3{v.x.raw, v.y.raw, v.z.raw} / 65536.0;
}

inline glm::dmat4 in_doubles(const Transform& t) {
    return glm::dmat4{
        glm::dmat4x3{in_doubles(t.x_axis), in_doubles(t.y_axis), in_doubles(t.z_axis), in_doubles(t.origin)}};
}

inline Fixed in_fixed(double value) {
    return Fixed::from_raw(static_cast<std::int32_t>(std::lround(value * 65536)));
}

inline Vec3 in_fixed(const glm::dvec3& v) {
    return {in_fixed(v.x), in_fixed(v.y), in_fixed(v.z)};
}

inline Quaternion in_fixed(const glm::dquat& q) {
    return {in_fixed(q.x), in_fixed(q.y), in_fixed(q.z), in_fixed(q.w)};
}

inline glm::dvec4 as_key(const glm::dquat& q) {
    return {q.x, q.y, q.z, q.w};
}

/// The same numbers with every standard library.
struct Dice {
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine()) / 0x1p32;
    }
    std::size_t below(std::size_t count) { return engine() % count; }
    glm::dvec3 point(double reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    glm::dquat turn(double most = 3.14) {
        const double angle = between(-most, most);
        return glm::angleAxis(angle, glm::normalize(point(1)));
    }

    std::mt19937 engine;
};

/// A picture of 160x120 pixels.
struct Shot {
    static constexpr Size size{160, 120};

    template <class Queue>
    explicit Shot(Queue queue) {
        std::vector<std::byte> work(std::size_t{1} << 20);
        Renderer renderer{work};
        queue(renderer);
        report = renderer.flush({pixels.data(), size.width, size.height, rgb565});
        REQUIRE(report.complete());
    }

    static Shot of(Scene& scene) {
        return Shot{[&](Renderer& renderer) { scene.draw(renderer, size); }};
    }

    [[nodiscard]] Colour at(int x, int y) const {
        return Colour::from_rgb565(
            pixels.at(static_cast<std::size_t>(y) * size.width + static_cast<std::size_t>(x)));
    }

    std::vector<std::uint16_t> pixels = std::vector<std::uint16_t>(std::size_t{size.width} * size.height);
    Report report;
};

/// From one value at 0 s to another at 2 s, in the first clip.
inline source::Track& add_track(source::Scene& scene, std::size_t node, source::Property property,
                                const glm::dvec4& from, const glm::dvec4& to) {
    scene.clips.resize(std::max<std::size_t>(scene.clips.size(), 1));
    return scene.clips[0].tracks.emplace_back(
        source::Track{node, property, source::Interpolation::linear, {{0, from}, {2, to}}});
}

/// An open tube of material 0, 3 long, on three joints that come after it. Its ends are rigid, and two morph
/// targets swell its upper part. Gives its node.
inline std::size_t add_worm(source::Scene& scene, std::optional<std::size_t> parent = {}) {
    constexpr std::uint32_t sides = 6;
    source::Mesh mesh{"worm", {}, {}, {}, {}, {{"swell"}, {"lean"}}};
    std::vector<source::Vertex> rows;
    for (std::uint32_t row = 0; row < 7 * sides; ++row) {
        const std::uint32_t ring = row / sides;
        const double angle = glm::radians(60.0 * (row % sides));
        const glm::dvec3 out{std::sin(angle), 0, std::cos(angle)};
        rows.push_back({out * 0.3 + glm::dvec3{0, ring / 2.0, 0},
                        out,
                        {row % sides / 6.0, ring / 6.0},
                        {0.3, 0.9, 0.4},
                        1,
                        row});
        const std::array<source::Binding, 7> bindings{{{{0}},
                                                       {{0, 1}, {0.8, 0.2}},
                                                       {{1, 0}, {0.5, 0.5}},
                                                       {{1, 0, 2}, {0.6, 0.3, 0.1}},
                                                       {{1}},
                                                       {{2, 1}, {0.7, 0.3}},
                                                       {{2}}}};
        mesh.bindings.push_back(bindings[ring]);
        mesh.targets[0].positions.push_back(out * (ring == 3 || ring == 4 ? 0.4 : 0));
        mesh.targets[0].normals.emplace_back(0, ring == 4 ? 0.6 : 0, 0);
        mesh.targets[1].positions.emplace_back(ring == 5 ? 0.3 : 0, 0, 0);
    }
    for (std::uint32_t row = 0; row < 6 * sides; ++row) {
        const std::uint32_t next = row - row % sides + (row + 1) % sides;
        mesh.triangles.push_back({{rows[row], rows[next], rows[next + sides]}});
        mesh.triangles.push_back({{rows[row], rows[next + sides], rows[row + sides]}});
    }
    const std::size_t worm = scene.nodes.size();
    source::Node& node = add_node(scene, "worm", scene.meshes.size(), {5, 5, 5}, parent);
    node.skin = scene.skins.size();
    node.morph_weights = {0.25, 0};
    scene.meshes.push_back(mesh);
    source::Skin& skin = scene.skins.emplace_back();
    for (std::size_t joint = 0; joint < 3; ++joint) {
        add_node(scene, "joint" + std::to_string(joint), {}, {0, joint == 0 ? 0 : 1, 0},
                 joint == 0 ? parent : worm + joint);
        skin.joints.push_back(
            {worm + 1 + joint, glm::translate(glm::dmat4{1}, {0, -static_cast<double>(joint), 0})});
    }
    using enum source::Property;
    add_track(scene, worm + 2, rotation, {0, 0, 0, 1}, as_key(glm::angleAxis(0.9, glm::dvec3{0, 0, 1})));
    add_track(scene, worm + 3, rotation, {0, 0, 0, 1}, as_key(glm::angleAxis(0.8, glm::dvec3{0.6, 0, 0.8})));
    add_track(scene, worm, morph_weight, glm::dvec4{0}, glm::dvec4{1.5});
    add_track(scene, worm, morph_weight, glm::dvec4{0}, glm::dvec4{-1}).element = 1;
    return worm;
}

/// The yard with a worm, a sprite, lines, a billboard, lamps, fog, a backdrop, and tracks on all of them.
inline source::Scene pageant() {
    using enum source::Property;
    source::Scene scene = yard();
    scene.nodes.back().sun = false;
    scene.nodes.back().light = source::Light{.kind = source::Light::Kind::spot, .spot_exponent = 2};
    scene.nodes.back().translation = {0, 4, 4};
    add_track(scene, 6, light_colour, {1, 1, 1, 0}, {1, 0.5, 0, 0});
    add_track(scene, 6, spot_angle, glm::dvec4{0.5}, glm::dvec4{1.5});
    add_track(scene, 5, field_of_view, glm::dvec4{0.9}, glm::dvec4{1.3});
    add_node(scene, "glow", {}).light = source::Light{.kind = source::Light::Kind::ambient, .intensity = 0.4};
    add_worm(scene, 0);

    scene.materials.push_back({.name = "sign", .image = 0, .lit = false, .alpha_cutoff = {}, .ambient = {}});
    add_node(scene, "sign", {}, {2, 1, 0}, 0).sprite = source::Sprite{2, true, {0, 0, 4, 8}};
    add_track(scene, scene.nodes.size() - 1, sprite_crop, {0, 0, 4, 8}, {4, 0, -4, 8});
    scene.materials.emplace_back().lit = false;
    scene.meshes.push_back({"wires", {}, {{{{{{-2, 2, 0}}, {{2, 2, 0}}}}, 3}}, {{{{{{0, 2.5, 0}}}}, 3}}});
    add_node(scene, "wires", scene.meshes.size() - 1).id = 77;
    add_node(scene, "watcher", 0, {-2, 1.5, 0}, 0).alignment =
        source::Alignment{{source::Aim::Target::origin, 3}, {}};
    add_track(scene, scene.nodes.size() - 1, alpha, glm::dvec4{1}, glm::dvec4{0.2});

    scene.materials[1].uv_transform = source::UvTransform{.scale = {2, 1}};
    add_track(scene, 0, uv_offset, glm::dvec4{0}, {0.5, 0, 0, 0}).material = 1;
    add_track(scene, 0, emissive, glm::dvec4{0}, {0, 0, 0.5, 0}).material = 1;
    add_track(scene, 0, tint_colour, glm::dvec4{1}, {1, 0.5, 0.25, 0}).material = 1;
    scene.fog = source::Fog{{0.5, 0.5, 0.5}, false, 1, 4, 20};
    add_track(scene, 0, fog_far, glm::dvec4{20}, glm::dvec4{10});
    scene.background = source::Background{{0, 0, 0.2}, 0, {0, 0, 16, 12}, true, false};
    add_track(scene, 0, background_crop, {0, 0, 16, 12}, {8, 0, 16, 12});
    add_track(scene, 0, pattern_mask, glm::dvec4{2}, glm::dvec4{0x8000'0004}).interpolation =
        source::Interpolation::step;

    source::Track spin{3, rotation, source::Interpolation::squad, {}, 0, 0, 3};
    for (int key = 0; key < 3; ++key) {
        spin.keys.push_back({key * 0.9, as_key(glm::angleAxis(key * 0.8, glm::dvec3{0, 1, 0}))});
    }
    scene.clips.push_back({"spin", {spin}});
    return scene;
}

} // namespace daub::test

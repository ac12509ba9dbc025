// A lit, textured walking figure of 500 triangles on 20 bones, for the benchmark and the tests.
#pragma once

#include "source/scene.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <numbers>

namespace daub::bench {

class CharacterMaker {
public:
    /// It is 1.8 units tall, and takes a third of the height of its camera's picture. Its clip, "walk", turns
    /// every bone, and turns the whole figure round once in 4 seconds.
    static source::Scene make() {
        CharacterMaker maker;
        maker.add_texture();
        maker.add_trunk();
        maker.add_limbs(1, "left");
        maker.add_limbs(-1, "right");
        maker.add_stage();
        return maker.scene_;
    }

private:
    static constexpr double turn = 2 * std::numbers::pi;
    static constexpr std::uint16_t hips = 0;
    static constexpr std::uint16_t chest = 2;

    /// A cross-section of a tube. At a joint it follows two bones equally.
    struct Ring {
        double y;
        double radius;
        std::uint16_t bone;
        std::optional<std::uint16_t> other{};
    };

    CharacterMaker() {
        scene_.meshes.resize(1);
        scene_.skins.resize(1);
        scene_.clips.push_back({"walk", {}, std::nullopt, true});
    }

    void add_texture() {
        source::Image& image = scene_.images.emplace_back(source::Image{"cloth", 64, 64, {}});
        for (int i = 0; i < 64 * 64; ++i) {
            const auto level = [&](int base, int step) {
                return static_cast<std::uint8_t>(base + (i / 4 + i / 256) % 3 * step +
                                                 (i * 7 + i / 64 * 3) % 5 * 5);
            };
            using Texel = std::array<std::uint8_t, 4>;
            image.texels.push_back(i / 1024 % 2 == 0
                                       ? Texel{level(170, 30), level(70, 50), level(40, 9), 255}
                                       : Texel{level(40, 20), level(90, 30), level(170, 30), 255});
        }
        scene_.materials.emplace_back().image = 0;
    }

    /// It swings about X by `swing` radians, round `lean`, `phase` of a stride late.
    std::uint16_t add_bone(const std::string& name, std::optional<std::uint16_t> parent,
                           const glm::dvec3& place, double swing, double phase = 0, double lean = 0) {
        const std::size_t index = scene_.nodes.size();
        source::Node& node = scene_.nodes.emplace_back();
        std::vector<source::Joint>& joints = scene_.skins[0].joints;
        node.name = name;
        node.parent = parent;
        node.translation = parent ? place + glm::dvec3{joints[*parent].inverse_bind[3]} : place;
        joints.push_back({index, glm::translate(glm::dmat4{1}, -place)});

        source::Track track{index, source::Property::rotation, source::Interpolation::linear, {}};
        for (int key = 0; key <= 32; ++key) {
            const double seconds = key / 8.0;
            const glm::dquat q =
                glm::angleAxis(parent ? 0 : turn * seconds / 4, glm::dvec3{0, 1, 0}) *
                glm::angleAxis(lean + swing * std::sin(turn * (seconds - phase)), glm::dvec3{1, 0, 0});
            track.keys.push_back({seconds, {q.x, q.y, q.z, q.w}});
        }
        scene_.clips[0].tracks.push_back(track);
        return static_cast<std::uint16_t>(index);
    }

    source::Vertex add_vertex(const glm::dvec3& position, const glm::dvec3& normal, const Ring& ring) {
        std::vector<source::Binding>& bindings = scene_.meshes[0].bindings;
        bindings.push_back(ring.other ? source::Binding{{ring.bone, *ring.other}, {0.5, 0.5}}
                                      : source::Binding{{ring.bone}});
        return {
            .position = position, .normal = normal, .row = static_cast<std::uint32_t>(bindings.size() - 1)};
    }

    /// An upright tube, from the top down, closed at both ends: 2 x sides triangles a ring.
    void add_tube(const glm::dvec2& xz, int sides, const std::vector<Ring>& rings) {
        const auto cap = [&](const Ring& ring, double way) {
            return std::vector(static_cast<std::size_t>(sides),
                               add_vertex({xz.x, ring.y + way * ring.radius / 2, xz.y}, {0, way, 0}, ring));
        };
        std::vector<std::vector<source::Vertex>> rows{cap(rings.front(), 1)};
        for (const Ring& ring : rings) {
            std::vector<source::Vertex>& row = rows.emplace_back();
            for (int side = 0; side < sides; ++side) {
                const glm::dvec3 out{std::sin(turn * side / sides), 0, std::cos(turn * side / sides)};
                row.push_back(add_vertex(glm::dvec3{xz.x, ring.y, xz.y} + out * ring.radius, out, ring));
            }
        }
        rows.push_back(cap(rings.back(), -1));
        const auto corner = [&](std::size_t row, int side) {
            source::Vertex vertex = rows[row][static_cast<std::size_t>(side % sides)];
            vertex.uv = {static_cast<double>(side) / sides, 0.95 - vertex.position.y / 2};
            return vertex;
        };
        std::vector<source::Triangle>& triangles = scene_.meshes[0].triangles;
        for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
            for (int side = 0; side < sides; ++side) {
                if (row + 2 < rows.size()) {
                    triangles.push_back(
                        {{corner(row, side), corner(row + 1, side), corner(row + 1, side + 1)}});
                }
                if (row > 0) {
                    triangles.push_back(
                        {{corner(row, side), corner(row + 1, side + 1), corner(row, side + 1)}});
                }
            }
        }
    }

    void add_trunk() {
        add_bone("hips", std::nullopt, {0, 0.95, 0}, 0.03);
        const std::uint16_t spine = add_bone("spine", hips, {0, 1.1, 0}, 0.05, 0.1);
        add_bone("chest", spine, {0, 1.3, 0}, 0.05, 0.2);
        const std::uint16_t neck = add_bone("neck", chest, {0, 1.48, 0}, 0.08, 0.3);
        const std::uint16_t head = add_bone("head", neck, {0, 1.55, 0}, 0.08, 0.4);
        const std::uint16_t tail = add_bone("tail", head, {0, 1.7, -0.17}, 0.3, 0.6, 0.4);
        add_tube({0, 0}, 8,
                 {{1.76, 0.08, head},
                  {1.7, 0.13, head},
                  {1.6, 0.12, head},
                  {1.54, 0.06, head, neck},
                  {1.48, 0.06, neck, chest},
                  {1.43, 0.17, chest},
                  {1.3, 0.19, chest, spine},
                  {1.2, 0.17, spine},
                  {1.1, 0.15, spine, hips},
                  {1, 0.18, hips},
                  {0.92, 0.16, hips}});
        add_tube({0, -0.17}, 3, {{1.7, 0.04, tail, head}, {1.5, 0.03, tail}});

        source::Track bob{hips, source::Property::translation, source::Interpolation::linear, {}};
        for (int key = 0; key <= 32; ++key) {
            bob.keys.push_back({key / 8.0, {0, 0.94 + 0.02 * std::cos(turn * key / 4), 0, 0}});
        }
        scene_.clips[0].tracks.push_back(bob);
    }

    void add_limbs(double side, const std::string& name) {
        const double phase = side > 0 ? 0 : 0.5;
        const std::uint16_t collar = add_bone(name + " collar", chest, {0.1 * side, 1.43, 0}, 0.05, phase);
        const std::uint16_t arm = add_bone(name + " arm", collar, {0.26 * side, 1.42, 0}, 0.6, phase);
        const std::uint16_t forearm =
            add_bone(name + " forearm", arm, {0.26 * side, 1.15, 0}, 0.3, phase, -0.5);
        const std::uint16_t hand = add_bone(name + " hand", forearm, {0.26 * side, 0.92, 0}, 0.2, phase);
        add_tube({0.26 * side, 0}, 6,
                 {{1.42, 0.07, arm, collar},
                  {1.28, 0.065, arm},
                  {1.15, 0.05, arm, forearm},
                  {1.04, 0.055, forearm},
                  {0.92, 0.035, forearm, hand},
                  {0.82, 0.05, hand}});
        const std::uint16_t thigh = add_bone(name + " thigh", hips, {0.1 * side, 0.88, 0}, -0.5, phase);
        const std::uint16_t shin =
            add_bone(name + " shin", thigh, {0.1 * side, 0.5, 0}, 0.4, phase - 0.25, 0.4);
        const std::uint16_t foot = add_bone(name + " foot", shin, {0.1 * side, 0.14, 0}, 0.2, phase, -0.6);
        add_tube({0.1 * side, 0}, 6,
                 {{0.88, 0.095, thigh, hips},
                  {0.7, 0.09, thigh},
                  {0.5, 0.065, thigh, shin},
                  {0.35, 0.075, shin},
                  {0.14, 0.045, shin, foot},
                  {0.08, 0.06, foot},
                  {0.025, 0.05, foot}});
    }

    void add_stage() {
        source::Node& body = scene_.nodes.emplace_back();
        body.name = "body";
        body.mesh = body.skin = 0;
        constexpr double distance = 6;
        source::Node& eye = scene_.nodes.emplace_back();
        eye.translation = {0, 0.9, distance};
        eye.camera = source::Camera{false, 2 * std::atan(1.8 * 3 / 2 / distance), 0, 0.5, 50};
    }

    source::Scene scene_;
};

} // namespace daub::bench

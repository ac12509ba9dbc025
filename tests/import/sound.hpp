// Checks what the headers in tools/source promise of an imported scene.
#pragma once

#include "source/evaluate.hpp"
#include "source/sample.hpp"

#include <algorithm>
#include <set>

namespace daub::test {

inline bool close_to(const glm::dvec3& a, const glm::dvec3& b, double tolerance = 1e-6) {
    return glm::distance(a, b) < tolerance;
}

inline bool is_finite(const glm::dvec4& v) {
    return std::isfinite(v.x + v.y + v.z + v.w);
}

inline bool below(std::optional<std::size_t> index, std::size_t end) {
    return !index || *index < end;
}

inline bool is_sound(const source::Mesh& mesh, const source::Vertex& corner) {
    const glm::dvec4 colour{corner.colour, corner.alpha};
    return is_finite({corner.position, corner.uv.x + corner.uv.y}) &&
           glm::clamp(colour, 0.0, 1.0) == colour && std::abs(glm::length(corner.normal) - 1) < 1e-6 &&
           (mesh.bindings.empty() || corner.row < mesh.bindings.size()) &&
           std::ranges::all_of(mesh.targets, [&](const source::MorphTarget& target) {
               return corner.row < target.positions.size() &&
                      (target.normals.empty() || target.normals.size() == target.positions.size());
           });
}

inline bool is_sound(const source::Scene& scene, const source::Mesh& mesh) {
    const auto sound = [&](const auto& face) {
        return face.material < scene.materials.size() &&
               std::ranges::all_of(face.corners,
                                   [&](const source::Vertex& corner) { return is_sound(mesh, corner); });
    };
    const auto adds_up = [](const source::Binding& binding) {
        const auto& weights = binding.weights;
        return std::abs(weights[0] + weights[1] + weights[2] + weights[3] - 1) < 1e-9;
    };
    return std::ranges::all_of(mesh.triangles, sound) && std::ranges::all_of(mesh.lines, sound) &&
           std::ranges::all_of(mesh.points, sound) && std::ranges::all_of(mesh.bindings, adds_up);
}

inline bool is_sound(const source::Scene& scene, const source::Node& node) {
    const auto number = static_cast<std::size_t>(&node - scene.nodes.data());
    const std::size_t nodes = scene.nodes.size();
    if (!below(node.parent, number) || !below(node.mesh, scene.meshes.size()) ||
        !below(node.skin, scene.skins.size()) ||
        (node.sprite && !scene.materials.at(node.sprite->material).image) ||
        (node.alignment && !(below(node.alignment->z.node, nodes) && below(node.alignment->y.node, nodes))) ||
        node.morph_weights.size() != (node.mesh ? scene.meshes[*node.mesh].targets.size() : 0)) {
        return false;
    }
    return !node.skin ||
           std::ranges::all_of(scene.meshes[node.mesh.value()].bindings, [&](const auto& binding) {
               return std::ranges::max(binding.joints) < scene.skins[*node.skin].joints.size();
           });
}

inline bool is_sound(const source::Scene& scene, const source::Clip& clip) {
    std::set<std::tuple<source::Property, std::size_t, std::size_t, std::size_t>> driven;
    return std::isfinite(duration(clip)) && std::ranges::all_of(clip.tracks, [&](const source::Track& track) {
               source::driven_value(scene, track); // Throws if there is no such thing.
               return driven.emplace(track.property, track.node, track.material, track.element).second &&
                      !track.keys.empty() && std::ranges::is_sorted(track.keys, {}, &source::Key::seconds) &&
                      (!track.period ||
                       (track.keys.front().seconds >= 0 && track.keys.back().seconds <= *track.period)) &&
                      is_finite(source::sample(track, 0.4));
           });
}

inline bool is_sound(const source::Scene& scene) {
    const auto all_sound = [&](const auto& items) {
        return std::ranges::all_of(items, [&](const auto& item) { return is_sound(scene, item); });
    };
    const auto is_filled = [](const source::Image& image) {
        return image.width > 0 && std::ssize(image.texels) == std::ptrdiff_t{image.width} * image.height;
    };
    const auto has_its_image = [&](const source::Material& material) {
        return below(material.image, scene.images.size());
    };
    const auto has_its_joints = [&](const source::Skin& skin) {
        return std::ranges::all_of(skin.joints, [&](const source::Joint& joint) {
            return joint.node < scene.nodes.size() && is_finite(joint.inverse_bind * glm::dvec4{1});
        });
    };
    return std::ranges::all_of(scene.images, is_filled) &&
           std::ranges::all_of(scene.materials, has_its_image) &&
           std::ranges::all_of(scene.skins, has_its_joints) && all_sound(scene.meshes) &&
           all_sound(scene.nodes) && all_sound(scene.clips) &&
           (!scene.active_camera || scene.nodes.at(*scene.active_camera).camera) &&
           std::ranges::all_of(source::rest_pose(scene),
                               [](const glm::dmat4& world) { return is_finite(world * glm::dvec4{1}); });
}

/// The corners of the first triangle that shows, in the world, at `seconds` in clip number `clip`.
inline std::array<source::Vertex, 3> posed(const source::Scene& scene, double seconds = 0,
                                           std::size_t clip = 0) {
    return source::freeze(scene, clip, seconds).meshes.at(0).triangles.at(0).corners;
}

inline bool warns(const source::Scene& scene, const std::string& words) {
    return std::ranges::count_if(scene.warnings, [&](const std::string& line) {
               return line.find(words) != std::string::npos;
           }) == 1;
}

} // namespace daub::test

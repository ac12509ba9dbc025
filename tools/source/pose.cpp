#include "source/scene.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace daub::source {
namespace {

glm::dquat to_quaternion(const glm::dvec4& value) {
    return {value.w, value.x, value.y, value.z};
}

glm::dvec4 sample(const Track& track, double seconds) {
    // Files store times as floats. Compared as doubles, 0.1 s would fall just short of the key at 0.1f.
    const auto next =
        std::ranges::upper_bound(track.keys, static_cast<float>(seconds), {},
                                 [](const Key& key) { return static_cast<float>(key.seconds); });
    if (next == track.keys.begin()) {
        return next->value;
    }
    const Key& previous = *std::prev(next);
    if (next == track.keys.end() || track.interpolation == Interpolation::step) {
        return previous.value;
    }

    const double share = std::max(0.0, (seconds - previous.seconds) / (next->seconds - previous.seconds));
    if (track.property != Property::rotation) {
        return glm::mix(previous.value, next->value, share);
    }
    const glm::dquat turn = glm::slerp(to_quaternion(previous.value), to_quaternion(next->value), share);
    return {turn.x, turn.y, turn.z, turn.w};
}

std::vector<glm::dmat4> concatenate(const std::vector<Node>& nodes) {
    std::vector<glm::dmat4> world;
    world.reserve(nodes.size());
    for (const Node& node : nodes) {
        const glm::dmat4 parent = node.parent ? world[*node.parent] : glm::dmat4{1};
        world.push_back(
            glm::scale(glm::translate(parent, node.translation) * glm::mat4_cast(node.rotation), node.scale));
    }
    return world;
}

} // namespace

std::vector<glm::dmat4> pose(const Scene& scene, double seconds) {
    if (scene.clips.empty()) {
        return rest_pose(scene);
    }
    std::vector<Node> nodes = scene.nodes;
    for (const Track& track : scene.clips.front().tracks) {
        const glm::dvec4 value = sample(track, seconds);
        Node& node = nodes[track.node];
        switch (track.property) {
        case Property::translation:
            node.translation = glm::dvec3{value};
            break;
        case Property::rotation:
            node.rotation = glm::normalize(to_quaternion(value));
            break;
        case Property::scale:
            node.scale = glm::dvec3{value};
            break;
        }
    }
    return concatenate(nodes);
}

std::vector<glm::dmat4> rest_pose(const Scene& scene) {
    return concatenate(scene.nodes);
}

} // namespace daub::source

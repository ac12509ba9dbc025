#include "source/sample.hpp"
#include "source/scene.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace daub::source {
namespace {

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
        if (track.property == Property::translation) {
            nodes[track.node].translation = glm::dvec3{value};
        } else if (track.property == Property::rotation) {
            nodes[track.node].rotation = {value.w, value.x, value.y, value.z};
        } else if (track.property == Property::scale) {
            nodes[track.node].scale = glm::dvec3{value};
        }
    }
    return concatenate(nodes);
}

std::vector<glm::dmat4> rest_pose(const Scene& scene) {
    return concatenate(scene.nodes);
}

} // namespace daub::source

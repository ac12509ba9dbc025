#include "oracle/view.hpp"

#include <algorithm>
#include <stdexcept>

namespace daub::oracle {

View view_at(const source::Scene& scene, double seconds) {
    View view;
    view.world = source::pose(scene, seconds);
    const auto world_of = [&](auto node) {
        return view.world[static_cast<std::size_t>(node - scene.nodes.begin())];
    };

    const auto camera =
        std::ranges::find_if(scene.nodes, [](const source::Node& node) { return node.camera.has_value(); });
    if (camera == scene.nodes.end()) {
        throw std::runtime_error{"the scene has no camera"};
    }
    view.camera = *camera->camera;
    view.camera_pose = world_of(camera);

    const auto sun = std::ranges::find_if(scene.nodes, &source::Node::sun);
    view.towards_sun = sun == scene.nodes.end() ? glm::dvec3{0} : glm::dvec3{world_of(sun)[2]};
    return view;
}

} // namespace daub::oracle

#pragma once

#include "source/scene.hpp"

namespace daub::oracle {

/// Everything about one picture of a scene. The defaults are those of the benchmark scenes.
struct View {
    std::vector<glm::dmat4> world; ///< One for each node, as source::pose() gives them.
    glm::dmat4 camera_pose{1};     ///< Camera to world. Its scale is ignored.
    source::Camera camera;
    glm::dvec3 towards_sun{0, 0, 1}; ///< In the world, of any length; zero leaves only the ambient light.
    double ambient = 0.3;
    std::array<std::uint8_t, 3> background{0x60, 0x90, 0xd0};
    int width = 320;
    int height = 240;
};

/// The scene at `seconds` through its first camera, lit by its sun if it has one.
/// Throws std::runtime_error if it has no camera.
View view_at(const source::Scene& scene, double seconds);

} // namespace daub::oracle

// What every importer produces and the compiler consumes: a scene in doubles, on glTF's conventions.
#pragma once

#include "source/clip.hpp"
#include "source/material.hpp"
#include "source/mesh.hpp"
#include "source/node.hpp"

namespace daub::source {

/// What is behind everything.
struct Background {
    glm::dvec3 colour{0}; ///< sRGB in 0..1.
    std::optional<std::size_t> image{};
    Crop crop{};           ///< The part of the image that is stretched over the view. No size is negative.
    bool repeat_x = false; ///< Beyond the image's sides comes the image again, and not the colour.
    bool repeat_y = false;
};

/// At distance z in front of the camera, a fogged material keeps the share f of its colour, within 0..1.
struct Fog {
    glm::dvec3 colour{0};     ///< sRGB in 0..1.
    bool exponential = false; ///< f = exp(-density x z) if set, otherwise (far - z) / (far - near).
    double density = 1;
    double near_distance = 0;
    double far_distance = 1;
};

/// What the file itself holds, hidden and empty faces included. A mesh counts once for each node that shows
/// it.
struct Counts {
    std::size_t triangles = 0; ///< A polygon of n corners is n - 2.
    std::size_t vertices = 0;  ///< Stored positions.
    std::size_t bones = 0;     ///< MBAC: all. M3G: nodes bound to vertices. glTF: nodes that are joints.
};

/// Every index is in range and every number is finite.
struct Scene {
    std::vector<Image> images;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Clip> clips;
    std::vector<Skin> skins{};
    std::optional<std::size_t> active_camera{}; ///< A node with a camera. If absent, the first one serves.
    std::optional<Background> background{};
    std::optional<Fog> fog{};
    /// An image whose colour is added to sphere-mapped materials. For a normal N in the camera's space, with
    /// +Y up, it is read at u = (1 + N.x) / 2, v = (1 - N.y) / 2. Without it they are drawn plainly.
    std::optional<std::size_t> sphere_map{};
    std::uint32_t pattern_mask = 0; ///< Until a track or the game sets another. See Material::pattern.
    Counts counts{};
    std::vector<std::string> warnings{}; ///< What could not be kept: one line each, and none twice.
};

/// Each node's transform to the world, with the first clip (if any) held at `seconds`.
std::vector<glm::dmat4> pose(const Scene& scene, double seconds);

/// Each node's transform to the world with no clip applied.
std::vector<glm::dmat4> rest_pose(const Scene& scene);

} // namespace daub::source

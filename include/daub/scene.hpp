// An asset's nodes, from animation to the renderer's queue. The caller keeps one Transform for each node:
// every span here holds at least asset.nodes().size() of them.
#pragma once

#include <daub/asset.hpp>
#include <daub/renderer.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace daub {

/// The first of that name.
std::optional<std::size_t> find_node(Asset asset, std::string_view name);
std::optional<std::size_t> find_clip(Asset asset, std::string_view name);

/// Sets each node's transform to its parent, with no clip applied.
void rest_pose(Asset asset, std::span<Transform> local);

/// Sets each node's transform to its parent at a time in a clip. A track holds its first value before its
/// first key, and its last after its last. A clip that the asset lacks gives the rest pose.
void sample_clip(Asset asset, std::size_t clip, Fixed seconds, std::span<Transform> local);

/// Turns transforms to the parent into transforms to the world, in place.
void concatenate(Asset asset, std::span<Transform> transforms);

/// One of the asset's cameras. One that the converter added fits the model to the picture's shape.
Camera scene_camera(Asset asset, std::span<const Transform> world, Size picture, std::size_t index = 0);

/// The asset's sun and ambient light.
Light scene_light(Asset asset, std::span<const Transform> world);

/// Queues each node's mesh, in order of node.
void draw_scene(Renderer& renderer, Asset asset, std::span<const Transform> world,
                const DrawOptions& options = {});

} // namespace daub

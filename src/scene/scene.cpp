#include <daub/scene.hpp>

#include "asset/format.hpp"

namespace daub {

std::optional<std::size_t> find_node(Asset asset, std::string_view name) {
    for (std::size_t index = 0; index < asset.nodes().size(); ++index) {
        if (asset.node_name(index) == name) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> find_clip(Asset asset, std::string_view name) {
    for (std::size_t index = 0; index < asset.clip_count(); ++index) {
        if (asset.clip_name(index) == name) {
            return index;
        }
    }
    return std::nullopt;
}

void concatenate(Asset asset, std::span<Transform> transforms) {
    auto transform = transforms.begin();
    for (const Node& node : asset.nodes()) {
        if (node.parent != no_index) {
            *transform = transforms[node.parent] * *transform;
        }
        ++transform;
    }
}

Camera scene_camera(Asset asset, std::span<const Transform> world, Size picture, std::size_t index) {
    const format::Header& file = asset.header();
    const format::CameraRecord& record = file[file.cameras][index];
    Camera camera{world[record.node], record.half_height, record.near_distance, record.far_distance,
                  record.projection == format::Projection::parallel};
    const std::int64_t needed = std::int64_t{record.least_half_width.raw} * picture.height;
    if (picture.width > 0 && needed > std::int64_t{record.half_height.raw} * picture.width) {
        camera.half_height = detail::saturate(needed / picture.width);
    }
    return camera;
}

Light scene_light(Asset asset, std::span<const Transform> world) {
    const format::Header& file = asset.header();
    return {file.sun != no_index ? -world[file.sun].z_axis : Light{}.direction, file.ambient};
}

void draw_scene(Renderer& renderer, Asset asset, std::span<const Transform> world,
                const DrawOptions& options) {
    auto transform = world.begin();
    for (const Node& node : asset.nodes()) {
        if (node.mesh != no_index) {
            renderer.draw(asset.mesh(node.mesh), *transform, options);
        }
        ++transform;
    }
}

} // namespace daub

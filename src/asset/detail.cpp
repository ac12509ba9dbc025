#include <daub/detail.hpp>

#include "asset/resources.hpp"

#include <algorithm>

namespace daub {

std::optional<std::size_t> coarser_mesh(Asset asset, std::size_t mesh) {
    const format::Header& file = asset.header();
    if (file.details.count == 0 || file[file.details][mesh].coarser == format::no_index) {
        return std::nullopt;
    }
    return file[file.details][mesh].coarser;
}

std::size_t choose_detail(Asset asset, std::size_t mesh, const Camera& camera, Size picture,
                          const Transform& to_world, int pixels) {
    const format::Header& file = asset.header();
    const format::MeshRecord& record = file[file.meshes][mesh];
    const auto times = [](Fixed a, std::int64_t raw) { return a.raw * raw >> Fixed::fraction_bits; };
    const Fixed scale = std::max({length(to_world.x_axis), length(to_world.y_axis), length(to_world.z_axis)});
    const std::int64_t nearest =
        length(to_world * record.bounds.centre - camera.pose.origin).raw - times(scale, record.radius.raw);
    const std::int64_t half_view = camera.is_parallel
                                       ? camera.half_height.raw
                                       : times(camera.half_height, std::max<std::int64_t>(nearest, 0));
    // Both sides are a length in the world times the picture's height.
    const std::int64_t allowed = 2 * half_view * std::clamp(pixels, 0, max_picture_side);
    for (std::optional<std::size_t> next = coarser_mesh(asset, mesh);
         next && times(scale, file[file.details][*next].error.raw) * picture.height <= allowed;
         next = coarser_mesh(asset, mesh)) {
        mesh = *next;
    }
    return mesh;
}

} // namespace daub

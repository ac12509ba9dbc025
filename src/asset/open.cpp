#include "asset/checker.hpp"

#include <algorithm>

namespace daub {
namespace {

using namespace format;
using enum AssetError;

AssetError check_header(std::span<const std::byte> bytes) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignment != 0) {
        return misaligned;
    }
    for (std::size_t i = 0; i < std::min(bytes.size(), magic.size()); ++i) {
        if (std::to_integer<char>(bytes[i]) != magic[i]) {
            return wrong_magic;
        }
    }
    if (bytes.size() < sizeof(Header)) {
        return truncated;
    }
    const auto& file = *reinterpret_cast<const Header*>(bytes.data());
    if (file.version != version) {
        return file.version > version ? newer_version : older_version;
    }
    return file.file_bytes < sizeof(Header) || file.file_bytes > bytes.size() ? truncated : none;
}

void check_nodes(Checker& checker, const Header& file) {
    std::size_t earlier = 0;
    for (const Node& node : checker.claim(file.nodes)) {
        checker.require((node.parent == no_index || node.parent < earlier) &&
                            (node.mesh == no_index || node.mesh < file.meshes.count),
                        bad_index);
        ++earlier;
    }
    checker.require(file.node_names.count == file.nodes.count, bad_array);
    for (const Name& name : checker.claim(file.node_names)) {
        checker.claim(name);
    }
}

void check_cameras_and_sun(Checker& checker, const Header& file) {
    checker.require(file.cameras.count != 0, bad_array);
    for (const CameraRecord& camera : checker.claim(file.cameras)) {
        checker.require(camera.node < file.nodes.count, bad_index);
        checker.require(camera.projection <= Projection::parallel, bad_enum);
        checker.require(camera.half_height > 0 && camera.least_half_width >= 0 &&
                            camera.far_distance > camera.near_distance &&
                            (camera.projection == Projection::parallel || camera.near_distance > 0),
                        bad_number);
    }
    checker.require(file.sun == no_index || file.sun < file.nodes.count, bad_index);
    checker.require(file.ambient >= 0 && file.ambient <= 1, bad_number);
}

void check_clip(Checker& checker, const Header& file, const ClipRecord& clip) {
    checker.claim(clip.name);
    std::uint32_t last_node = 0;
    for (const TrackRecord& track : checker.claim(clip.tracks)) {
        checker.require(track.node < file.nodes.count, bad_index);
        checker.require(track.property <= Property::scale && track.interpolation <= Interpolation::linear,
                        bad_enum);
        const std::span<const Fixed> seconds = checker.claim(track.seconds);
        const std::span<const Fixed> values = checker.claim(track.values);
        checker.require(track.node >= last_node && !seconds.empty() && std::ranges::is_sorted(seconds) &&
                            values.size() == seconds.size() * values_per_key(track.property),
                        bad_track);
        last_node = track.node;
    }
}

} // namespace

OpenedAsset Asset::open(std::span<const std::byte> bytes) {
    if (const AssetError error = check_header(bytes); error != none) {
        return {nullptr, error};
    }
    const auto& file = *reinterpret_cast<const Header*>(bytes.data());
    Checker checker{file};
    check_nodes(checker, file);
    check_cameras_and_sun(checker, file);
    const std::span<const TextureRecord> textures = check_resources(checker, file);
    for (const MeshRecord& mesh : checker.claim(file.meshes)) {
        check_mesh(checker, mesh, textures);
    }
    for (const ClipRecord& clip : checker.claim(file.clips)) {
        check_clip(checker, file, clip);
    }
    return {checker.error() == none ? &file : nullptr, checker.error()};
}

OpenedAsset Asset::open(std::span<const std::byte> bytes, const PixelFormat& pixel_format) {
    OpenedAsset opened = open(bytes);
    if (opened) {
        const bool is_foreign =
            opened->texture_count() != 0 && opened->encoding() != pixel_format.texel_encoding;
        opened.missing_ =
            (opened->effects() | (is_foreign ? Effects::recoding : Effects::none)) - pixel_format.effects;
        if (is_foreign && opened->encoding() == Encoding::indexed8) {
            opened.error_ = needs_indexed8;
        } else if (any(opened.missing_)) {
            opened.error_ = missing_effect;
        }
    }
    return opened;
}

} // namespace daub

#include "asset/checker.hpp"

#include <algorithm>

namespace daub::format {
namespace {

using enum AssetError;

bool is_missing_or_below(std::uint32_t index, std::size_t count) {
    return index == no_index || index < count;
}

void check_name(Checker& checker, Name name) {
    const std::span<const char> text = checker.claim(name);
    checker.require(text.empty() || text.back() == '\0', bad_array);
}

std::uint32_t content_count(const Header& file, Node::Kind kind) {
    const std::array counts{no_index,           file.meshes.count,     file.skins.count,
                            file.sprites.count, file.primitives.count, file.cameras.count,
                            file.lights.count};
    return counts[static_cast<std::size_t>(kind)];
}

std::span<const NodeRecord> check_nodes(Checker& checker, const Header& file) {
    const std::span<const NodeRecord> nodes = checker.claim(file.nodes);
    std::size_t earlier = 0;
    for (const NodeRecord& node : nodes) {
        if (checker.require(node.kind <= Node::Kind::light && node.key <= DepthKey::farthest, bad_enum)) {
            checker.require(is_missing_or_below(node.parent, earlier++) &&
                                node.content < content_count(file, node.kind),
                            bad_index);
        }
        check_name(checker, node.name);
    }
    for (const AlignmentRecord& alignment : checker.claim(file.alignments)) {
        checker.require(alignment.node < nodes.size() &&
                            is_missing_or_below(alignment.z_node, nodes.size()) &&
                            is_missing_or_below(alignment.y_node, nodes.size()),
                        bad_index);
        checker.require(std::max(alignment.z_target, alignment.y_target) <= Aim::Target::z_axis, bad_enum);
    }
    return nodes;
}

void check_deformation(Checker& checker, const Header& file, const DeformationRecord& record) {
    if (!checker.require(record.mesh < file.meshes.count, bad_index)) {
        return;
    }
    const std::uint32_t vertices = file[file.meshes][record.mesh].normals.count;
    const std::size_t bones = checker.claim(record.reaches).size();
    std::span<const Influence> influences = checker.claim(record.influences);
    std::uint64_t rigid = 0;
    for (const InfluenceRun& run : checker.claim(record.runs)) {
        if (!checker.require(
                run.bone < bones && run.shift <= InfluenceRun::max_shift &&
                    (run.target == InfluenceRun::no_target || run.target < record.target_count) &&
                    std::uint64_t{run.rigid} + run.blended <= influences.size(),
                bad_skin)) {
            return;
        }
        for (const Influence& influence : influences.subspan(run.rigid, run.blended)) {
            checker.require(influence.vertex >= record.rigid_count && influence.vertex < vertices, bad_skin);
        }
        influences = influences.subspan(run.rigid + run.blended);
        rigid += run.rigid;
    }
    checker.require(bones != 0 && vertices != 0 && rigid == record.rigid_count && rigid <= vertices,
                    bad_skin);
}

void check_skins(Checker& checker, const Header& file) {
    const std::span<const DeformationRecord> deformations = checker.claim(file.deformations);
    for (const DeformationRecord& deformation : deformations) {
        check_deformation(checker, file, deformation);
    }
    for (const SkinRecord& skin : checker.claim(file.skins)) {
        if (checker.require(skin.deformation < deformations.size(), bad_index)) {
            const DeformationRecord& deformation = deformations[skin.deformation];
            checker.require(skin.bones.count == deformation.reaches.count &&
                                checker.claim(skin.weights).size() == deformation.target_count,
                            bad_skin);
        }
        for (const std::uint32_t bone : checker.claim(skin.bones)) {
            checker.require(bone < file.nodes.count, bad_index);
        }
    }
}

void check_contents(Checker& checker, const Header& file) {
    for (const SpriteRecord& sprite : checker.claim(file.sprites)) {
        check_material(checker, sprite.material, file.textures.count);
        checker.require(sprite.measure <= SpriteSize::world_at_near, bad_enum);
    }
    // The renderer itself refuses arrays whose lengths do not match.
    for (const PrimitivesRecord& primitives : checker.claim(file.primitives)) {
        check_material(checker, primitives.material, file.textures.count);
        checker.require(primitives.kind <= Primitive::line_strip, bad_enum);
        checker.claim(primitives.positions);
        checker.claim(primitives.colours);
        checker.claim(primitives.alphas);
    }
    for (const CameraRecord& camera : checker.claim(file.cameras)) {
        checker.require(camera.projection <= Projection::parallel, bad_enum);
        checker.require(camera.half_height > 0 && camera.least_half_width >= 0 &&
                            camera.far_distance > camera.near_distance &&
                            (camera.projection == Projection::parallel || camera.near_distance > 0),
                        bad_number);
    }
    for (const LightRecord& light : checker.claim(file.lights)) {
        checker.require(light.kind <= Lamp::Kind::spot, bad_enum);
        checker.require(light.spot_exponent <= 128 && light.spot_angle.raw <= (90_deg).raw &&
                            std::min({light.attenuation.x, light.attenuation.y, light.attenuation.z}) >= 0,
                        bad_number);
    }
}

void check_surroundings(Checker& checker, const Header& file, std::span<const NodeRecord> nodes) {
    const Surroundings& around = file.surroundings;
    checker.require(around.camera < nodes.size() && nodes[around.camera].kind == Node::Kind::camera &&
                        is_missing_or_below(around.sun, nodes.size()) &&
                        is_missing_or_below(around.backdrop, file.textures.count) &&
                        is_missing_or_below(around.sphere_map, file.textures.count),
                    bad_index);
    checker.require(around.fog <= FogKind::exponential, bad_enum);
    checker.require(around.ambient >= 0 && around.ambient <= 1, bad_number);
}

void check_clip(Checker& checker, const ClipRecord& clip, std::span<const ChannelRecord> channels) {
    check_name(checker, clip.name);
    const TrackRecord* before = nullptr;
    std::span<const Fixed> times;
    for (const TrackRecord& track : checker.claim(clip.tracks)) {
        if (before == nullptr || track.times.offset != before->times.offset ||
            track.times.count != before->times.count) {
            times = checker.claim(track.times);
            checker.require(std::ranges::is_sorted(times), bad_track);
        }
        const std::size_t values = checker.claim(track.values).size();
        if (checker.require(track.channel < channels.size(), bad_index) &&
            checker.require(track.interpolation <= Interpolation::cubic, bad_enum)) {
            checker.require((before == nullptr || track.channel > before->channel) && !times.empty() &&
                                values == std::uint64_t{times.size()} *
                                              components(channels[track.channel].property) *
                                              values_per_key(track.interpolation),
                            bad_track);
        }
        before = &track;
    }
}

void check_animation(Checker& checker, const Header& file) {
    const std::span<const ChannelRecord> channels = checker.claim(file.channels);
    for (const ChannelRecord& channel : channels) {
        checker.require(is_missing_or_below(channel.node, file.nodes.count), bad_index);
        if (!checker.require(channel.property <= Property::fog_far, bad_enum)) {
            return;
        }
    }
    for (const ClipRecord& clip : checker.claim(file.clips)) {
        check_clip(checker, clip, channels);
    }
}

} // namespace

void check_scene(Checker& checker, const Header& file) {
    const std::span<const NodeRecord> nodes = check_nodes(checker, file);
    check_skins(checker, file);
    check_contents(checker, file);
    check_surroundings(checker, file, nodes);
    check_animation(checker, file);
}

} // namespace daub::format

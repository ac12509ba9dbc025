#include <daub/scene.hpp>

#include "asset/format.hpp"

#include <algorithm>

namespace daub {
namespace {

using namespace format;

void apply(const Header& file, const TrackRecord& track, Fixed seconds, Node& node) {
    const std::span<const Fixed> times = file[track.seconds];
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    const std::size_t key = next == 0 ? 0 : next - 1;
    const bool between = track.interpolation == Interpolation::linear && next != 0 && next != times.size();
    const Fixed share = between ? (seconds - times[key]) / (times[next] - times[key]) : Fixed{};

    const Fixed* const v = file[track.values].data() + key * values_per_key(track.property);
    if (track.property == Property::rotation) {
        const Quaternion from{v[0], v[1], v[2], v[3]};
        node.rotation = share == 0 ? from : slerp(from, {v[4], v[5], v[6], v[7]}, share);
        return;
    }
    const Vec3 from{v[0], v[1], v[2]};
    (track.property == Property::scale ? node.scale : node.translation) =
        share == 0 ? from : lerp(from, {v[3], v[4], v[5]}, share);
}

Transform to_parent(const Node& node) {
    return Transform::from_parts(node.translation, node.rotation, node.scale);
}

} // namespace

void rest_pose(Asset asset, std::span<Transform> local) {
    std::ranges::transform(asset.nodes(), local.begin(), to_parent);
}

void sample_clip(Asset asset, std::size_t clip, Fixed seconds, std::span<Transform> local) {
    const Header& file = asset.header();
    const std::span<const TrackRecord> tracks =
        clip < file.clips.count ? file[file[file.clips][clip].tracks] : std::span<const TrackRecord>{};
    auto track = tracks.begin();
    std::size_t index = 0;
    for (Node node : file[file.nodes]) {
        for (; track != tracks.end() && track->node == index; ++track) {
            apply(file, *track, seconds, node);
        }
        local[index++] = to_parent(node);
    }
}

} // namespace daub

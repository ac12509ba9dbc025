#include "compile/scene/writer.hpp"

#include "compile/resources.hpp"
#include "compile/scene/placement.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace daub::compile {
namespace {

/// Rounds numbers to nearest, and names their owner if one does not fit.
struct Rounder {
    std::string what;

    Fixed operator()(double value) const {
        const double raw = std::round(std::ldexp(value, Fixed::fraction_bits));
        if (std::isnan(raw) || std::abs(raw) > std::numeric_limits<std::int32_t>::max()) {
            throw std::runtime_error{what + " is outside the range of 16.16 fixed point"};
        }
        return Fixed::from_raw(static_cast<std::int32_t>(raw));
    }

    Vec3 operator()(const glm::dvec3& v) const { return {(*this)(v.x), (*this)(v.y), (*this)(v.z)}; }
};

std::uint32_t to_index(std::optional<std::size_t> index) {
    return index ? static_cast<std::uint32_t>(*index) : no_index;
}

format::CameraRecord to_record(const source::Camera& camera, std::size_t node, double least_aspect,
                               const Rounder& fixed) {
    constexpr Fixed step = Fixed::from_raw(1);
    const double half_height = camera.parallel ? camera.height / 2 : std::tan(camera.field_of_view / 2);
    const Fixed near_distance = std::max(fixed(camera.near_distance), camera.parallel ? Fixed::min() : step);
    const Fixed far_distance = fixed(camera.far_distance.value_or(0));
    if (fixed(half_height) <= 0 || far_distance <= near_distance) {
        throw std::runtime_error{fixed.what + " has a view too small or too distant for this scene"};
    }
    return {.node = to_index(node),
            .projection = camera.parallel ? format::Projection::parallel : format::Projection::perspective,
            .half_height = fixed(half_height),
            .least_half_width = fixed(half_height * least_aspect),
            .near_distance = near_distance,
            .far_distance = far_distance};
}

void write_nodes(File& file, const source::Scene& scene, double least_aspect, format::Header& header) {
    std::vector<Node> nodes;
    std::vector<format::Name> names;
    std::vector<format::CameraRecord> cameras;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const source::Node& node = scene.nodes[i];
        const Rounder fixed{"the transform of " + label(scene, i)};
        const glm::dquat& q = node.rotation;
        nodes.push_back({.parent = to_index(node.parent),
                         .mesh = to_index(node.mesh),
                         .translation = fixed(node.translation),
                         .rotation = {fixed(q.x), fixed(q.y), fixed(q.z), fixed(q.w)},
                         .scale = fixed(node.scale)});
        names.push_back(file.append(node.name));
        if (node.camera) {
            cameras.push_back(to_record(*node.camera, i, least_aspect, {"the camera of " + label(scene, i)}));
        }
        if (node.sun && header.sun == no_index) {
            header.sun = to_index(i);
        }
    }
    header.node_names = file.append(names);
    header.nodes = file.append(nodes);
    header.cameras = file.append(cameras);
}

format::Property to_format(source::Property property) {
    if (property == source::Property::translation) {
        return format::Property::translation;
    }
    return property == source::Property::rotation ? format::Property::rotation : format::Property::scale;
}

format::ClipRecord write_clip(File& file, const source::Scene& scene, const source::Clip& clip) {
    format::ClipRecord record;
    std::vector<format::TrackRecord> tracks;
    for (const source::Track& track : clip.tracks) {
        const Rounder fixed{"a key of " + label(scene, track.node) + " in clip '" + clip.name + "'"};
        const format::Property property = to_format(track.property);
        std::vector<Fixed> seconds;
        std::vector<Fixed> values;
        for (const source::Key& key : track.keys) {
            seconds.push_back(fixed(key.seconds));
            for (std::size_t i = 0; i < format::values_per_key(property); ++i) {
                values.push_back(fixed(key.value[static_cast<int>(i)]));
            }
        }
        record.seconds = std::max(record.seconds, seconds.back());
        tracks.push_back({.node = to_index(track.node),
                          .property = property,
                          .interpolation = track.interpolation == source::Interpolation::step
                                               ? format::Interpolation::step
                                               : format::Interpolation::linear,
                          .seconds = file.append(seconds),
                          .values = file.append(values)});
    }
    std::ranges::stable_sort(tracks, {}, &format::TrackRecord::node);
    record.name = file.append(clip.name);
    record.tracks = file.append(tracks);
    return record;
}

} // namespace

std::vector<std::byte> write_asset(const source::Scene& scene, const Meshes& meshes,
                                   const Settings& settings) {
    format::Header header;
    header.unit_exponent = static_cast<std::int16_t>(settings.unit_exponent);
    header.background = settings.background.value_or(black);
    header.has_background = settings.background ? 1 : 0;
    header.ambient = Rounder{"the ambient light"}(std::clamp(settings.ambient, 0.0, 1.0));

    File file;
    write_nodes(file, scene, settings.least_aspect, header);
    write_resources(file, meshes, header);
    header.clips = file.reserve<format::ClipRecord>(scene.clips.size());
    for (std::size_t i = 0; i < scene.clips.size(); ++i) {
        file.set(header.clips, i, write_clip(file, scene, scene.clips[i]));
    }
    return file.finish(header);
}

} // namespace daub::compile

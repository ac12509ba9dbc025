#include "import/gltf_animation.hpp"

#include "import/gltf_accessor.hpp"
#include "import/gltf_checks.hpp"

#include <set>

namespace daub::import::gltf {
namespace {

using source::Interpolation;
using source::Property;

std::optional<Property> to_property(const std::string& path) {
    if (path == "translation") {
        return Property::translation;
    }
    if (path == "rotation") {
        return Property::rotation;
    }
    if (path == "scale") {
        return Property::scale;
    }
    return path == "weights" ? std::optional{Property::morph_weight} : std::nullopt;
}

Interpolation to_interpolation(const std::string& name) {
    if (name == "STEP") {
        return Interpolation::step;
    }
    if (name == "CUBICSPLINE") {
        return Interpolation::cubic;
    }
    if (name != "LINEAR") {
        refuse("interpolation ", name, " is not part of glTF 2.0");
    }
    return Interpolation::linear;
}

// The output holds `stride` values for each key, one for each morph target. A spline has three such groups:
// the slopes arriving, the values, and the slopes leaving.
void read_keys(const Accessor& times, const Accessor& values, std::size_t stride, source::Track& track) {
    const bool cubic = track.interpolation == Interpolation::cubic;
    if (times.size() == 0 || values.size() != times.size() * stride * (cubic ? 3 : 1)) {
        refuse("an animation has ", times.size(), " times and ", values.size(), " values");
    }
    const auto value = [&](std::size_t group) { return values[group * stride + track.element]; };
    const std::string what = "an animated rotation";
    for (std::size_t i = 0; i < times.size(); ++i) {
        source::Key key = cubic ? source::Key{times[i].x, value(3 * i + 1), value(3 * i), value(3 * i + 2)}
                                : source::Key{times[i].x, value(i)};
        if (i != 0 && key.seconds < track.keys.back().seconds) {
            refuse("the times of an animation go backwards after ", track.keys.back().seconds, " s");
        }
        if (track.property == Property::rotation) {
            key.value = unit_rotation(key.value, what);
        }
        track.keys.push_back(key);
    }
}

void read_channel(Document& document, const tinygltf::AnimationSampler& sampler, std::size_t node,
                  Property property, source::Clip& clip, Builder& builder) {
    const bool morphs = property == Property::morph_weight;
    const std::size_t count = morphs ? builder.scene.nodes[node].morph_weights.size() : 1;
    if (count == 0) {
        return;
    }
    const int vector_size = property == Property::rotation ? 4 : 3;
    const int components = morphs ? 1 : vector_size;
    const Accessor times{document, sampler.input, 1, 1};
    const Accessor values{document, sampler.output, components, components};
    builder.keys.spend(times.size() * count);
    for (std::size_t element = 0; element < count; ++element) {
        source::Track track{node, property, to_interpolation(sampler.interpolation), {}};
        track.element = element;
        read_keys(times, values, count, track);
        clip.tracks.push_back(std::move(track));
    }
}

} // namespace

void read_clips(Document& document, const NodeNumbers& numbers, Builder& builder) {

    for (const tinygltf::Animation& animation : document.model().animations) {
        source::Clip clip{animation.name, {}};

        std::set<std::pair<std::size_t, Property>> driven;
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const std::optional<std::size_t> node = item(numbers, channel.target_node, "node");
            const std::optional<Property> property = to_property(channel.target_path);
            if (node && property && driven.emplace(*node, *property).second) {
                read_channel(document, item(animation.samplers, channel.sampler, "animation sampler"), *node,
                             *property, clip, builder);
            }
        }
        if (!clip.tracks.empty()) {
            builder.scene.clips.push_back(std::move(clip));
        }
    }
}

} // namespace daub::import::gltf

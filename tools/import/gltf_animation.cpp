#include "import/gltf_animation.hpp"

#include "import/gltf_accessor.hpp"
#include "import/gltf_checks.hpp"

#include <algorithm>

namespace daub::import::gltf {
namespace {

// Between two keys, lines replace a curve. With 16, an ease in and out strays by 0.3% of its travel;
// keys that are already close need no more than one line per frame at 60 Hz.
constexpr double max_lines_per_curve = 16;
constexpr double lines_per_second = 60;

std::optional<source::Property> to_property(const std::string& path) {
    if (path == "translation") {
        return source::Property::translation;
    }
    if (path == "rotation") {
        return source::Property::rotation;
    }
    if (path == "scale") {
        return source::Property::scale;
    }
    return std::nullopt;
}

// A spline stores three values for each key: the slope arriving, the value, and the slope leaving.
glm::dvec4 hermite(const Accessor& values, std::size_t key, double duration, double t) {
    const double rest = 1 - t;
    return rest * rest * ((1 + 2 * t) * values[3 * key + 1] + t * duration * values[3 * key + 2]) +
           t * t * ((1 + 2 * rest) * values[3 * key + 4] - rest * duration * values[3 * key + 3]);
}

void read_keys(Document& document, const tinygltf::AnimationSampler& sampler, source::Track& track,
               std::size_t& keys_left) {
    const bool spline = sampler.interpolation == "CUBICSPLINE";
    if (sampler.interpolation == "STEP") {
        track.interpolation = source::Interpolation::step;
    } else if (!spline && sampler.interpolation != "LINEAR") {
        refuse("interpolation ", sampler.interpolation, " is not part of glTF 2.0");
    }
    const bool turns = track.property == source::Property::rotation;
    const int components = turns ? 4 : 3;
    const Accessor times{document, sampler.input, 1, 1};
    const Accessor values{document, sampler.output, components, components};
    if (times.size() == 0 || values.size() != times.size() * (spline ? 3 : 1)) {
        refuse("an animation has ", times.size(), " times and ", values.size(), " values");
    }

    const std::string what = "an animated rotation";
    const auto add = [&](double seconds, const glm::dvec4& value) {
        if (keys_left-- == 0) {
            refuse("the animations pass the limit of ", max_keys, " keys");
        }
        track.keys.push_back({seconds, turns ? unit_rotation(value, what) : value});
    };
    for (std::size_t key = 0; key < times.size(); ++key) {
        const double start = times[key].x;
        const double duration = key + 1 < times.size() ? times[key + 1].x - start : 0;
        if (duration < 0) {
            refuse("the times in accessor ", sampler.input, " go backwards after ", start, " s");
        }
        add(start, values[spline ? 3 * key + 1 : key]);
        const int lines =
            spline ? static_cast<int>(std::min(std::round(duration * lines_per_second), max_lines_per_curve))
                   : 1;
        for (int line = 1; line < lines; ++line) {
            const double t = static_cast<double>(line) / lines;
            add(start + t * duration, hermite(values, key, duration, t));
        }
    }
}

} // namespace

void read_clips(Document& document, const NodeNumbers& numbers, source::Scene& scene) {
    std::size_t keys_left = max_keys;
    for (const tinygltf::Animation& animation : document.model().animations) {
        source::Clip clip{animation.name, {}};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const std::optional<std::size_t> node = item(numbers, channel.target_node, "node");
            const std::optional<source::Property> property = to_property(channel.target_path);
            if (node && property) {
                source::Track& track = clip.tracks.emplace_back();
                track.node = *node;
                track.property = *property;
                read_keys(document, item(animation.samplers, channel.sampler, "animation sampler"), track,
                          keys_left);
            }
        }
        if (!clip.tracks.empty()) {
            scene.clips.push_back(std::move(clip));
        }
    }
}

} // namespace daub::import::gltf

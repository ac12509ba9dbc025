#include "compile/scene/clips.hpp"

#include "compile/scene/numbers.hpp"
#include "compile/scene/placement.hpp"
#include "source/evaluate.hpp"

#include <map>

namespace daub::compile {
namespace {

using Given = source::Property;

/// What a source track drives at run time.
struct Driven {
    Property property;
    glm::dvec4 rest;
    glm::dvec4 factor{1}; ///< From the source's units.
};

Property to_format(Given given) {
    using enum Property;
    constexpr std::array in_source_order{
        translation,  rotation,          scale,         alpha,        visible,      pickable,
        morph_weight, field_of_view,     near_distance, far_distance, light_colour, light_intensity,
        spot_angle,   spot_exponent,     sprite_crop,   tint,         alpha,        ambient,
        emissive,     specular,          shininess,     uv_offset,    uv_rotation,  uv_scale,
        patterns,     background_colour, backdrop_crop, fog_colour,   fog_density,  fog_near,
        fog_far};
    static_assert(in_source_order.size() == static_cast<std::size_t>(Given::fog_far) + 1);
    return in_source_order[static_cast<std::size_t>(given)];
}

std::optional<std::size_t> cropped_image(const source::Scene& scene, const source::Track& track) {
    if (track.property == Given::sprite_crop) {
        return scene.materials[scene.nodes[track.node].sprite.value().material].image;
    }
    return track.property == Given::background_crop ? scene.background.value().image : std::nullopt;
}

Driven driven_by(const source::Scene& scene, const source::Track& track) {
    Driven driven{to_format(track.property), source::driven_value(scene, track)};
    if (const std::optional<std::size_t> cropped = cropped_image(scene, track)) {
        const source::Image& image = scene.images[*cropped];
        driven.factor /= glm::dvec4{image.width, image.height, image.width, image.height};
    } else if (track.property == Given::spot_angle || track.property == Given::uv_rotation ||
               (track.property == Given::field_of_view && !scene.nodes[track.node].camera.value().parallel)) {
        driven.factor = glm::degrees(driven.factor);
    }
    return driven;
}

Value to_value(const Driven& driven, const glm::dvec4& given, const Rounder& fixed) {
    if (driven.property == Property::patterns) {
        return {Fixed::from_raw(static_cast<std::int32_t>(std::llround(given.x)))};
    }
    const bool is_limit =
        driven.property == Property::far_distance || driven.property >= Property::fog_density;
    Value value{};
    for (std::size_t i = 0; i < components(driven.property); ++i) {
        const double number = (given * driven.factor)[static_cast<int>(i)];
        value[i] = is_limit ? fixed.saturated(number) : fixed(number);
    }
    return value;
}

Interpolation to_format(source::Interpolation interpolation) {
    static_assert(static_cast<int>(source::Interpolation::cubic) == static_cast<int>(Interpolation::cubic) &&
                  static_cast<int>(source::Interpolation::spline) ==
                      static_cast<int>(Interpolation::spline) &&
                  static_cast<int>(source::Interpolation::squad) == static_cast<int>(Interpolation::squad));
    return static_cast<Interpolation>(interpolation);
}

class ClipWriter {
public:
    ClipWriter(File& file, const source::Scene& scene) : file_{file}, scene_{scene} {}

    format::Array<format::ChannelRecord> write_channels() {
        for (const source::Clip& clip : scene_.clips) {
            for (const source::Track& track : clip.tracks) {
                add_channel(track);
                // The parts of a texture transform that nothing drives need their rest values too.
                for (const Given part : {Given::uv_offset, Given::uv_rotation, Given::uv_scale}) {
                    if (track.property >= Given::uv_offset && track.property <= Given::uv_scale) {
                        add_channel(
                            {.node = track.node, .property = part, .keys = {}, .material = track.material});
                    }
                }
            }
        }
        std::vector<format::ChannelRecord> records;
        for (auto& [key, channel] : channels_) {
            channel.index = static_cast<std::uint32_t>(records.size());
            records.push_back(channel.record);
        }
        return file_.append(records);
    }

    format::ClipRecord write(const source::Clip& clip) {
        std::map<std::uint32_t, const source::Track*> by_channel;
        for (const source::Track& track : clip.tracks) {
            by_channel[channels_.at(key_of(track)).index] = &track;
        }
        std::vector<format::TrackRecord> tracks;
        std::vector<Fixed> times_before;
        for (const auto& [channel, track] : by_channel) {
            const Rounder fixed{"a key of " + owner_of(*track) + " in clip '" + clip.name + "'"};
            std::vector<Fixed> times;
            for (const source::Key& key : track->keys) {
                times.push_back(fixed(key.seconds));
            }
            const Fixed period = track->period ? std::max(fixed(*track->period), Fixed::from_raw(1)) : 0;
            tracks.push_back({.channel = channel,
                              .interpolation = to_format(track->interpolation),
                              .period = period,
                              .times = times == times_before ? tracks.back().times : file_.append(times),
                              .values = file_.append(values_of(*track, times, period, fixed))});
            times_before = times;
        }
        return {write_name(file_, clip.name),
                Rounder{"the length of clip '" + clip.name + "'"}(clip.length.value_or(0)),
                clip.loops ? 1U : 0U, file_.append(tracks)};
    }

private:
    using Key = std::tuple<std::uint32_t, Given, std::uint16_t>;

    struct Numbered {
        format::ChannelRecord record;
        std::uint32_t index = 0;
    };

    static Key key_of(const source::Track& track) {
        const bool of_scene = subject_of(track.property) == source::Subject::scene;
        return {of_scene ? format::no_index : track.node, track.property, track.element};
    }

    [[nodiscard]] std::string owner_of(const source::Track& track) const {
        return subject_of(track.property) == source::Subject::scene ? "the scene" : label(scene_, track.node);
    }

    void add_channel(const source::Track& track) {
        const auto [node, given, element] = key_of(track);
        const Driven driven = driven_by(scene_, track);
        channels_[key_of(track)].record = {
            .node = node,
            .property = driven.property,
            .element = element,
            .rest = to_value(driven, driven.rest, {"a property of " + owner_of(track)})};
    }

    [[nodiscard]] std::vector<Fixed> values_of(const source::Track& track, std::span<const Fixed> times,
                                               Fixed period, const Rounder& fixed) const {
        const Driven driven = driven_by(scene_, track);
        std::vector<Fixed> values;
        const auto add = [&](const glm::dvec4& given) {
            std::copy_n(to_value(driven, given, fixed).begin(), components(driven.property),
                        std::back_inserter(values));
        };
        for (const source::Key& key : track.keys) {
            if (track.interpolation == source::Interpolation::cubic) {
                std::ranges::for_each(std::array{key.slope_in, key.value, key.slope_out}, add);
            } else {
                add(key.value);
            }
        }
        if (track.interpolation != source::Interpolation::squad) {
            return values;
        }
        std::vector<Fixed> with_controls(3 * values.size());
        make_squad_values({.times = times, .values = values, .period = period}, with_controls);
        return with_controls;
    }

    File& file_;
    const source::Scene& scene_;
    std::map<Key, Numbered> channels_;
};

} // namespace

void write_clips(File& file, const source::Scene& scene, format::Header& header) {
    ClipWriter writer{file, scene};
    header.clips = file.reserve<format::ClipRecord>(scene.clips.size());
    header.channels = writer.write_channels();
    for (std::size_t i = 0; i < scene.clips.size(); ++i) {
        file.set(header.clips, i, writer.write(scene.clips[i]));
    }
}

format::Name write_name(File& file, const std::string& name) {
    return file.append(name.empty() ? name : name + '\0');
}

Value stored_crop(const source::Scene& scene, source::Property property, std::size_t node) {
    const Driven driven = driven_by(scene, {.node = node, .property = property, .keys = {}});
    return to_value(driven, driven.rest, {"a crop"});
}

} // namespace daub::compile

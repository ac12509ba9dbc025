#include "import/m3g_clips.hpp"

#include "source/evaluate.hpp"
#include "source/sample.hpp"

#include <map>
#include <numbers>

namespace daub::import::m3g {
namespace {

using source::Interpolation;
using source::Key;
using source::Property;
using source::Track;
using Timing = AnimationController::Timing;

constexpr double tick = 0.001; // M3G's unit of time, by custom, in seconds.
constexpr double tolerance = 0.001;
constexpr std::size_t most_tracks_blended = 64;
// A few bytes can ask for any number of resampled keys, and each takes many samples. So each counts as this
// many.
constexpr std::size_t resampling_cost = 32;

glm::dvec4 unit_turn(const glm::dvec4& value) {
    return glm::length(value) > 1e-9 ? glm::normalize(value) : glm::dvec4{0, 0, 0, 1};
}

// One sequence under one controller. Times are in seconds.
struct Part {
    Track track; // In the sequence's own time.
    Timing timing;

    [[nodiscard]] double start() const { return timing.active_start * tick; }
    [[nodiscard]] double end() const { return timing.active_end * tick; }
    [[nodiscard]] bool always_active() const { return start() == end(); }
    [[nodiscard]] bool is_active(double time) const {
        return always_active() || (time >= start() && time < end());
    }
    [[nodiscard]] bool stands_still() const { return std::abs(timing.speed) < 1e-6; }

    [[nodiscard]] double to_sequence(double time) const {
        return timing.sequence_time * tick + timing.speed * (time - timing.world_time * tick);
    }
    [[nodiscard]] double to_world(double time) const {
        return timing.world_time * tick + (time - timing.sequence_time * tick) / timing.speed;
    }

    // When it has shown all that it has.
    [[nodiscard]] double finish() const {
        if (!always_active() || stands_still()) {
            return always_active() ? 0 : end();
        }
        // Exporters often give a sequence that plays once a duration far beyond its last key.
        return track.period ? *track.period / std::abs(timing.speed)
                            : std::max(to_world(0), to_world(track.keys.back().seconds));
    }
};

glm::dvec4 key_value(const KeyframeSequence& sequence, std::size_t key, const Track& driven,
                     const source::Scene& scene) {
    const std::span stored =
        std::span{sequence.values}.subspan(key * sequence.components, sequence.components);
    if (driven.property == Property::morph_weight) {
        return {driven.element < stored.size() ? stored[driven.element] : 0, 0, 0, 0};
    }
    // A crop of two components keeps its size.
    const bool crops =
        driven.property == Property::sprite_crop || driven.property == Property::background_crop;
    glm::dvec4 value = crops ? source::driven_value(scene, driven) : glm::dvec4{0};
    std::ranges::copy(stored, &value.x);
    switch (driven.property) {
    case Property::rotation:
        return unit_turn(value);
    case Property::scale:
    case Property::uv_scale:
        return stored.size() == 1 ? glm::dvec4{glm::dvec3{value.x}, 0} : value;
    case Property::field_of_view:
        return scene.nodes[driven.node].camera->parallel ? value : glm::radians(value);
    case Property::spot_angle:
        return glm::radians(value);
    default:
        return value;
    }
}

// M3G's linear orientations run along the chord. Between close keys that is an even turn to within 0.03
// degrees; otherwise a cubic with the chords as its slopes is exact.
void follow_chords(Track& track) {
    std::vector<Key>& keys = track.keys;
    bool close = true;
    for (std::size_t i = 0; i < keys.size() - (track.period ? 0 : 1); ++i) {
        Key& next = keys[(i + 1) % keys.size()];
        const double span = next.seconds - keys[i].seconds + (i + 1 == keys.size() ? *track.period : 0);
        if (span > 0) {
            keys[i].slope_out = next.slope_in = (next.value - keys[i].value) / span;
            close = close && glm::dot(keys[i].value, next.value) > 0.97;
        }
    }
    track.interpolation = close ? Interpolation::linear : Interpolation::cubic;
}

Part read_part(const AnimationTrack& given, const Track& driven, const Timing& timing, Builder& builder) {
    const KeyframeSequence& sequence = *given.sequence;
    builder.keys.spend(sequence.times.size());
    Part part{driven, timing};
    Track& track = part.track;
    for (std::size_t i = 0; i < sequence.times.size(); ++i) {
        track.keys.push_back({sequence.times[i] * tick, key_value(sequence, i, driven, builder.scene)});
    }
    if (sequence.loops) {
        track.period = sequence.duration * tick;
    }
    track.interpolation = sequence.interpolation;
    const bool spherical =
        track.interpolation == Interpolation::slerp || track.interpolation == Interpolation::squad;
    if (driven.property != Property::rotation && spherical) {
        track.interpolation = Interpolation::linear;
    } else if (driven.property == Property::rotation && track.interpolation == Interpolation::linear) {
        follow_chords(track);
    }
    return part;
}

// Whether the keys themselves can be moved to the world's time.
bool keeps_its_keys(const Part& part) {
    return part.always_active() && !part.stands_still() && part.timing.speed > 0 && part.timing.weight == 1 &&
           (part.track.period || part.to_world(part.track.keys.front().seconds) >= 0);
}

Track retime(const Part& part) {
    Track track = part.track;
    const double speed = part.timing.speed;
    double shift = part.to_world(0);
    if (track.period) {
        *track.period /= speed;
        shift = std::fmod(shift, *track.period);
        shift += shift < 0 ? *track.period : 0;
    }
    for (Key& key : track.keys) {
        key = {key.seconds / speed + shift, key.value, key.slope_in * speed, key.slope_out * speed};
    }
    if (track.period && shift > 0) {
        const auto wrapped = std::ranges::lower_bound(track.keys, *track.period, {}, &Key::seconds);
        // The bound undoes rounding, which could put a key from the period's end after the one from its
        // start.
        std::for_each(wrapped, track.keys.end(),
                      [&](Key& key) { key.seconds = std::min(key.seconds - *track.period, shift); });
        std::rotate(track.keys.begin(), wrapped, track.keys.end());
    }
    return track;
}

// The times from 0 to `length` at which a sum of the parts may bend or jump.
std::vector<double> find_corners(std::span<const Part> parts, double length, Builder& builder) {
    std::vector<double> times{0, length};
    const auto add = [&](double time) {
        for (const double near : {time - tick, time}) {
            times.push_back(std::clamp(near, 0.0, length));
        }
    };
    for (const Part& part : parts) {
        add(part.start());
        add(part.end());
        if (part.stands_still()) {
            continue;
        }
        const double period = part.track.period.value_or(0);
        const double first =
            period == 0 ? 0 : std::floor(std::min(part.to_sequence(0), part.to_sequence(length)) / period);
        const double laps = period == 0 ? 1 : std::abs(part.timing.speed) * length / period + 2;
        const auto count = static_cast<std::size_t>(std::min<double>(laps, max_keys + 1));
        builder.keys.spend(resampling_cost * count * part.track.keys.size() * parts.size());
        for (std::size_t lap = 0; lap < count; ++lap) {
            for (const Key& key : part.track.keys) {
                add(part.to_world(key.seconds + (first + static_cast<double>(lap)) * period));
            }
        }
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

// While no part is active, the property keeps what it last had.
glm::dvec4 sum_at(std::span<const Part> parts, double time, const glm::dvec4& rest) {
    double last_active = -1;
    for (const Part& part : parts) {
        if (part.is_active(time) || part.end() <= time) {
            last_active = std::max(last_active, part.is_active(time) ? time : part.end() - tick / 2);
        }
    }
    if (last_active < 0) {
        return rest;
    }
    glm::dvec4 sum{0};
    for (const Part& part : parts) {
        if (part.is_active(last_active)) {
            sum += part.timing.weight * source::sample(part.track, part.to_sequence(last_active));
        }
    }
    return parts[0].track.property == Property::rotation ? unit_turn(sum) : sum;
}

Track resample(std::span<const Part> parts, Track driven, const glm::dvec4& rest, double length,
               Builder& builder) {
    if (parts.size() > most_tracks_blended) {
        refuse(parts.size(), " tracks drive one property; the limit is ", most_tracks_blended);
    }
    // Lengths have any unit, so the tolerance follows the keys' spread.
    double spread = 0;
    for (const Part& part : parts) {
        for (const Key& key : part.track.keys) {
            spread =
                std::max(spread, part.timing.weight * glm::distance(key.value, part.track.keys[0].value));
        }
    }
    const bool turns = driven.property == Property::rotation;
    const std::vector<double> times = find_corners(parts, length, builder);
    const auto curve = [&](double time) { return sum_at(parts, time, rest); };
    for (std::size_t i = 0; i + 1 < std::max<std::size_t>(times.size(), 2); ++i) {
        // A span of one tick is a jump, which no number of keys would follow.
        const std::span ends = std::span{times}.subspan(i, std::min<std::size_t>(times.size(), 2));
        const double allowed =
            ends.back() - ends.front() < 1.5 * tick ? max_magnitude : tolerance * (turns ? 1 : spread) + 1e-9;
        const std::vector<Key> keys = source::fit_lines(curve, ends, turns, allowed);
        builder.keys.spend(resampling_cost * (keys.size() - 1));
        driven.keys.insert(driven.keys.end(), keys.begin() + (i == 0 ? 0 : 1), keys.end());
    }
    return driven;
}

// A texture's orientation, as an angle about Z that never jumps by a whole turn.
void to_angles(Track& track) {
    double before = 0;
    for (Key& key : track.keys) {
        before += std::remainder(2 * std::atan2(key.value.z, key.value.w) - before, 2 * std::numbers::pi);
        key.value = {before, 0, 0, 0};
    }
    track.property = Property::uv_rotation;
}

// What one clip plays of a channel.
struct Selection {
    const Clips::Channel* channel;
    std::vector<std::pair<const AnimationTrack*, Timing>> tracks;
};

Track make_track(const Track& driven, std::span<const Part> parts, double length, Builder& builder) {
    const bool plain = parts.size() == 1 && keeps_its_keys(parts[0]);
    const glm::dvec4 rest = source::driven_value(builder.scene, driven);
    if (driven.property != Property::uv_rotation) {
        return plain ? retime(parts[0]) : resample(parts, driven, rest, length, builder);
    }
    Track turns = driven;
    turns.property = Property::rotation;
    turns = resample(parts, turns, {0, 0, std::sin(rest.x / 2), std::cos(rest.x / 2)}, length, builder);
    to_angles(turns);
    return turns;
}

void add_clip(const std::string& name, std::span<const Selection> selections, Builder& builder) {
    source::Clip clip{name, {}};
    double length = 0;
    bool ends = false;
    std::vector<std::vector<Part>> parts;
    for (const Selection& selection : selections) {
        Track driven = selection.channel->driven;
        driven.property = driven.property == Property::uv_rotation ? Property::rotation : driven.property;
        parts.emplace_back();
        for (const auto& [track, timing] : selection.tracks) {
            const Part& part = parts.back().emplace_back(read_part(*track, driven, timing, builder));
            length = std::max(length, part.finish());
            clip.loops = clip.loops || part.track.period;
            ends = ends || !part.always_active();
        }
    }
    clip.length = length;
    clip.loops = clip.loops && !ends;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        clip.tracks.push_back(make_track(selections[i].channel->driven, parts[i], length, builder));
    }
    if (!clip.tracks.empty()) {
        builder.scene.clips.push_back(std::move(clip));
    }
}

void select(std::vector<Selection>& selections, const Clips::Channel& channel, const AnimationTrack* track,
            const Timing& timing) {
    if (selections.empty() || selections.back().channel != &channel) {
        selections.push_back({&channel, {}});
    }
    selections.back().tracks.emplace_back(track, timing);
}

} // namespace

void Clips::connect(const Object& object, Target target, Property property, std::size_t subject,
                    std::size_t element) {
    builder_.keys.spend(object.tracks.size() / 8); // Bounds the search, however many share the object.
    Channel channel;
    std::ranges::copy_if(object.tracks, std::back_inserter(channel.tracks),
                         [&](const AnimationTrack* track) { return track->target == target; });
    if (channel.tracks.empty()) {
        return;
    }
    builder_.keys.spend(channel.tracks.size());
    channel.driven.property = property;
    channel.driven.element = element;
    (source::subject_of(property) == source::Subject::node ? channel.driven.node : channel.driven.material) =
        subject;
    channels_.push_back(std::move(channel));
}

void Clips::finish() {
    std::vector<Selection> all;
    std::map<const AnimationController*, std::size_t> places;
    std::vector<std::pair<const AnimationController*, std::vector<Selection>>> alone;
    for (const Channel& channel : channels_) {
        for (const AnimationTrack* track : channel.tracks) {
            if (track->controller != nullptr && track->controller->timing.weight > 0) {
                select(all, channel, track, track->controller->timing);
            }
            const auto [place, is_new] = places.try_emplace(track->controller, alone.size());
            if (is_new) {
                alone.emplace_back(track->controller, std::vector<Selection>{});
            }
            select(alone[place->second].second, channel, track, Timing{});
        }
    }
    add_clip("all", all, builder_);
    if (alone.size() == 1 && !all.empty()) {
        return;
    }
    std::map<std::string, int> uses;
    for (const auto& [controller, selections] : alone) {
        const std::string name = controller == nullptr ? "uncontrolled" : join("controller", controller->id);
        const int earlier = uses[name]++;
        add_clip(earlier == 0 ? name : join(name, ".", earlier), selections, builder_);
    }
}

} // namespace daub::import::m3g

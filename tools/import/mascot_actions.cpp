#include "import/mascot_actions.hpp"

#include "import/geometry.hpp"
#include "import/mascot_figure.hpp"
#include "source/sample.hpp"

#include <algorithm>
#include <numbers>

namespace daub::import::mascot {
namespace {

using source::Key;
using source::Property;
using source::Track;

// In a quaternion's components: about a tenth of a degree.
constexpr double turn_tolerance = 0.001;

Track constant(const glm::dvec4& value) {
    return {.keys = {{0, value}}};
}

// A bone's motion from its rest pose: translation x direction x roll x scale. Each part is a linear track.
struct Motion {
    Track translation = constant(glm::dvec4{0});
    Track scale = constant({1, 1, 1, 0});
    Track direction = constant({0, 0, 1, 0});
    Track roll = constant(glm::dvec4{0}); // In turns.
    glm::dquat fixed_turn{1, 0, 0, 0};    // Of a record that is a matrix.
};

Track read_track(ByteReader& file, const auto& read_value) {
    Track track;
    for (std::uint32_t count = file.u16(); count != 0; --count) {
        const double seconds = file.u16() / frames_per_second;
        if (!track.keys.empty() && seconds < track.keys.back().seconds) {
            refuse("the key frames of an action go backwards");
        }
        track.keys.push_back({seconds, read_value()});
    }
    return track;
}

Motion read_motion(ByteReader& file, Builder& builder) {
    const auto length = [&] { return glm::dvec4{read_vector(file) / units_per_metre, 0}; };
    const auto factors = [&] { return glm::dvec4{read_vector(file) / one, 0}; };
    const auto angle = [&] { return glm::dvec4{file.s16() / one, 0, 0, 0}; };
    const auto read = [&](Track& part, const auto& read_value) {
        if (Track track = read_track(file, read_value); !track.keys.empty()) {
            part = std::move(track);
        }
    };
    Motion motion;
    const std::uint32_t type = file.u8();
    if (type > 6) {
        refuse("bone record type ", type, " is not part of MTRA");
    }
    if (type == 0) {
        const Decomposition parts = decompose(read_matrix(file));
        motion.translation = constant({parts.translation, 0});
        motion.fixed_turn = parts.rotation * parts.first_turn.value_or(glm::dquat{1, 0, 0, 0});
        motion.scale = constant({parts.scale, 0});
        if (parts.first_turn) {
            builder.warn("an action shears a bone; it is turned and scaled instead");
        }
    }
    if (type == 2 || type == 6) {
        read(motion.translation, length);
    }
    if (type == 2) {
        read(motion.scale, factors);
    }
    if (type == 3) {
        motion.translation = constant(length());
    }
    if (type >= 2) {
        read(motion.direction, factors);
    }
    if (type == 3) {
        motion.roll = constant(angle());
    }
    if (type == 2 || type == 4 || type == 6) {
        read(motion.roll, angle);
    }
    return motion;
}

glm::dquat turn_at(const Motion& motion, double seconds) {
    const glm::dvec3 z = unit_or(glm::dvec3{source::sample(motion.direction, seconds)}, {0, 0, 1});
    // The shortest turn from +Z. Straight back, Mascot takes the half turn about X.
    const glm::dquat swing = z.x == 0 && z.y == 0 && z.z < 0
                                 ? glm::dquat{0, 1, 0, 0}
                                 : glm::normalize(glm::dquat{1 + z.z, -z.y, z.x, 0});
    const double roll = 2 * std::numbers::pi * source::sample(motion.roll, seconds).x;
    return motion.fixed_turn * swing * glm::angleAxis(roll, glm::dvec3{0, 0, 1});
}

std::vector<Key> fit_turns(const Motion& motion, const glm::dquat& rest, Builder& builder) {
    std::vector<double> times;
    for (const Track* part : {&motion.direction, &motion.roll}) {
        std::ranges::transform(part->keys, std::back_inserter(times), &Key::seconds);
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    const auto curve = [&](double seconds) { return to_value(rest * turn_at(motion, seconds)); };
    std::vector<Key> keys = source::fit_lines(curve, times, true, turn_tolerance);
    builder.keys.spend(keys.size());
    return keys;
}

// Every bone gets tracks only for what the action changes.
void add_tracks(Motion motion, std::size_t bone, source::Clip& clip, Builder& builder) {
    const source::Node& rest = builder.scene.nodes[bone];
    const auto add = [&](Property property, std::vector<Key> keys, const glm::dvec4& at_rest) {
        if (std::ranges::any_of(keys,
                                [&](const Key& key) { return glm::distance(key.value, at_rest) > 1e-9; })) {
            clip.tracks.push_back({bone, property, source::Interpolation::linear, std::move(keys)});
        }
    };
    builder.keys.spend(motion.translation.keys.size() + motion.scale.keys.size());
    for (Key& key : motion.translation.keys) {
        key.value = {rest.translation + rest.rotation * glm::dvec3{key.value}, 0};
    }
    add(Property::rotation, fit_turns(motion, rest.rotation, builder), to_value(rest.rotation));
    add(Property::translation, std::move(motion.translation.keys), {rest.translation, 0});
    add(Property::scale, std::move(motion.scale.keys), {1, 1, 1, 0});
}

void read_pattern_keys(ByteReader& file, source::Clip& clip, Builder& builder) {
    Track track = read_track(file, [&] { return glm::dvec4{file.u32(), 0, 0, 0}; });
    // An action that has nothing to do with patterns holds the one key (0, 0).
    if (std::ranges::all_of(track.keys, [](const Key& key) { return key.value.x == 0; })) {
        return;
    }
    if (track.keys.front().seconds > 0) {
        track.keys.insert(track.keys.begin(), {0, {builder.scene.pattern_mask, 0, 0, 0}});
    }
    builder.keys.spend(track.keys.size());
    track.property = Property::pattern_mask;
    track.interpolation = source::Interpolation::step;
    clip.tracks.push_back(std::move(track));
}

} // namespace

void read_actions(std::span<const std::byte> bytes, const std::string& name,
                  std::span<const std::size_t> bones, Builder& builder) {
    if (!as_text(bytes).starts_with("MT")) {
        refuse(name, " is not an MTRA file");
    }
    const std::string what = "the MTRA file " + name;
    ByteReader file{bytes, what.c_str()};
    const std::uint32_t version = read_version(file, "MTRA");
    const std::size_t actions = file.u16();
    const std::size_t records = file.u16();
    file.bytes(20); // Hints for allocation.
    if (records != bones.size()) {
        builder.warn(name, " is for ", records, " bones, but the model has ", bones.size());
    }
    for (std::size_t action = 0; action < actions; ++action) {
        source::Clip clip{actions == 1 ? name : join(name, ".", action), {}};
        clip.length = file.u16() / frames_per_second;
        clip.loops = true;
        for (std::size_t i = 0; i < records; ++i) {
            Motion motion = read_motion(file, builder);
            if (i < bones.size()) {
                add_tracks(std::move(motion), bones[i], clip, builder);
            }
        }
        if (version >= 5) {
            read_pattern_keys(file, clip, builder);
        }
        builder.scene.clips.push_back(std::move(clip));
    }
    skip_trailer(file, version);
}

} // namespace daub::import::mascot

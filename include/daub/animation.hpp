// Keyframes, clips and the controllers that play and blend them. All times are in seconds.
#pragma once

#include <daub/fixed.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace daub {

class Node;

namespace format {
struct Header;
struct TrackRecord;
} // namespace format

/// What a track drives. Colours and alphas run from 0 to 1, angles are in degrees, and a switch is on from
/// 0.5 up. A node that lacks the property is left alone.
enum class Property : std::uint8_t {
    translation,
    rotation, ///< A quaternion.
    scale,
    tint,
    alpha,
    visible,
    pickable,

    morph_weight, ///< Of a DeformedNode.

    field_of_view, ///< Of a CameraNode. If it is parallel, the height of its view.
    near_distance,
    far_distance,

    light_colour, ///< Of a LightNode.
    light_intensity,
    spot_angle,
    spot_exponent,

    sprite_crop, ///< The corner and the size, as SpriteNode::set_crop takes them.

    uv_offset, ///< Of a MeshNode's Coat.
    uv_rotation,
    uv_scale,
    ambient, ///< Of every material in the Coat.
    emissive,
    specular,
    shininess,

    patterns, ///< Of the Style of a MeshNode or Model: the value's raw bits. Only for step keys.

    background_colour, ///< Of a Scene.
    backdrop_crop,     ///< The corner and the size.
    fog_colour,
    fog_density,
    fog_near,
    fog_far,
};

/// How many numbers a value has.
constexpr std::size_t components(Property property) {
    using enum Property;
    constexpr auto set = [](auto... members) { return ((1U << static_cast<unsigned>(members)) | ...); };
    const auto is_in = [&](std::uint32_t members) {
        return (members >> static_cast<unsigned>(property) & 1U) != 0;
    };
    if (is_in(set(rotation, sprite_crop, backdrop_crop))) {
        return 4;
    }
    if (is_in(set(translation, scale, tint, light_colour, ambient, emissive, specular, background_colour,
                  fog_colour))) {
        return 3;
    }
    return is_in(set(uv_offset, uv_scale)) ? 2 : 1;
}

using Value = std::array<Fixed, 4>;

enum class Interpolation : std::uint8_t {
    step,
    linear, ///< A rotation turns evenly, the short way round.
    spline, ///< Catmull-Rom, for uneven times. With no period it starts and ends at rest.
    slerp,  ///< Rotations only. Turns evenly, the long way round if the keys' dot product is negative.
    squad,  ///< Rotations only: the spherical spline. make_squad_values gives its three values a key.
    cubic,  ///< glTF's. Three values a key: the change a second on arriving, the value, and that on leaving.
};

constexpr std::size_t values_per_key(Interpolation interpolation) {
    return interpolation >= Interpolation::squad ? 3 : 1;
}

struct Keyframes {
    std::span<const Fixed> times{};  ///< Never falling. Two keys at one time make a jump.
    std::span<const Fixed> values{}; ///< Key after key.
    Interpolation interpolation = Interpolation::linear;
    /// If above 0, the keys lie from 0 to it, time is taken modulo it and the last key leads into the first.
    /// Otherwise the first and last keys hold for ever.
    Fixed period = 0;
};

/// Nothing if there are no keys, or not the right number of values.
std::optional<Value> sample(const Keyframes& keys, Property property, Fixed seconds);

/// Fills `values`, 12 numbers a key, from one quaternion a key. False if a length does not match.
bool make_squad_values(const Keyframes& rotations, std::span<Fixed> values);

/// Something that clips drive.
struct Channel {
    Node* node = nullptr;
    Property property = Property::translation;
    /// Takes the weight that the controllers leave over. With none, their weights are scaled to add up to 1,
    /// and the property is left alone while nothing drives it.
    std::optional<Value> rest{};
    std::uint16_t element = 0; ///< Which morph target.
};

struct Track {
    std::uint32_t channel = 0; ///< An index.
    Keyframes keys{};
};

/// A view of tracks, made in code or in an asset. By default it has none.
class Clip {
public:
    constexpr Clip() = default;

    /// The tracks' channels must rise.
    constexpr Clip(std::span<const Track> tracks, Fixed length, bool looped = false)
        : seconds{length}, loops{looped}, tracks_{tracks.data()}, count_{tracks.size()} {}

    [[nodiscard]] constexpr std::size_t track_count() const { return count_; }
    [[nodiscard]] Track track(std::size_t index) const;

    std::string_view name;
    Fixed seconds = 0;
    bool loops = false; ///< Whether it is meant to.

private:
    friend class Asset;

    const void* tracks_ = nullptr; ///< Records, if there is a file.
    std::size_t count_ = 0;
    const format::Header* file_ = nullptr;
};

/// Plays a clip. The world's time is whatever clock the caller passes in, and may wrap.
struct Controller {
    Clip clip{};
    bool loops = clip.loops; ///< Otherwise the clip holds still past its ends, but for tracks with a period.
    Fixed weight = 1;        ///< At 0 or below it drives nothing.
    Fixed speed = 1;

    /// It drives nothing before `active_from`, or from `active_until` on, unless the two are equal.
    Fixed active_from = 0;
    Fixed active_until = 0;

    /// At the world's time `world_origin`, the clip is at `clip_origin`.
    Fixed world_origin = 0;
    Fixed clip_origin = 0;

    /// Where the clip is.
    [[nodiscard]] Fixed position(Fixed now) const;

    [[nodiscard]] constexpr bool is_active(Fixed now) const {
        return active_from == active_until || (now >= active_from && now < active_until);
    }

    /// Whether it does not loop, and has run off the end that it is heading for.
    [[nodiscard]] bool has_ended(Fixed now) const {
        return !loops && (speed < 0 ? position(now) <= 0 : position(now) >= clip.seconds);
    }

    constexpr void seek(Fixed clip_seconds, Fixed now) {
        clip_origin = clip_seconds;
        world_origin = now;
    }

    /// Goes on from the present pose.
    void set_speed(Fixed new_speed, Fixed now) {
        seek(position(now), now);
        speed = new_speed;
    }
};

/// Active controllers after this many are ignored.
inline constexpr std::size_t max_blended_clips = 8;

/// Sets each channel to the weighted mean of the tracks that drive it.
void animate(std::span<const Channel> channels, std::span<const Controller> controllers, Fixed now);

/// Clamps the value to the property's range.
void set_property(Node& node, Property property, const Value& value, std::size_t element = 0);

} // namespace daub

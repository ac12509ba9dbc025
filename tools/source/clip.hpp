// Keyframe animation. A track's value replaces its property.
#pragma once

#include <glm/glm.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace daub::source {

/// A value is in x unless more is said, in the units of the field that it drives. Colours are in x, y, z.
/// A sampled value is clamped to its field's range; a switch is on from 0.5 up.
enum class Property : std::uint8_t {
    // Of Track::node, which has the mesh, camera, light or sprite in question.
    translation, ///< x, y, z
    rotation,    ///< The quaternion x, y, z, w. Keys have unit length; a sample is brought back to it.
    scale,       ///< x, y, z
    alpha,
    visible,
    pickable,
    morph_weight,  ///< Of target number Track::element.
    field_of_view, ///< Camera::height if the camera is parallel.
    near_distance,
    far_distance,
    light_colour,
    light_intensity,
    spot_angle,
    spot_exponent,
    sprite_crop, ///< x, y, width, height

    // Of Track::material.
    tint_colour,
    tint_alpha,
    ambient,
    emissive,
    specular,
    shininess,
    uv_offset, ///< x, y
    uv_rotation,
    uv_scale, ///< x, y

    // Of the scene, which has the background or fog in question.
    pattern_mask, ///< A whole number below 2^32; always in steps.
    background_colour,
    background_crop, ///< x, y, width, height
    fog_colour,
    fog_density,
    fog_near,
    fog_far,
};

enum class Subject : std::uint8_t { node, material, scene };

constexpr Subject subject_of(Property property) {
    if (property < Property::tint_colour) {
        return Subject::node;
    }
    return property < Property::pattern_mask ? Subject::material : Subject::scene;
}

/// The way from key p0 to key p1, as s goes from 0 to 1.
enum class Interpolation : std::uint8_t {
    step,
    linear, ///< A rotation turns evenly, the short way round, as in glTF.
    /// M3G's Catmull-Rom curve, by components. The slope at key i is (p[i+1] - p[i-1]) / (t[i+1] - t[i-1]);
    /// at both ends of a track with no period it is 0.
    spline,
    slerp, ///< Rotations only. Turns evenly, and the long way round if the keys' dot product is negative.
    squad, ///< Rotations only. M3G's spherical counterpart of `spline`; no key is negated.
    cubic, ///< glTF's Hermite curve, by components, with the slopes that the keys hold.
};

struct Key {
    double seconds = 0;
    glm::dvec4 value{};
    glm::dvec4 slope_in{0}; ///< Change a second on arriving; cubic tracks only.
    glm::dvec4 slope_out{0};
};

/// The last key at or before a time counts, so two keys at one time make a jump.
struct Track {
    std::size_t node = 0; ///< 0 unless the property is a node's.
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<Key> keys;    ///< Never empty; in order of time.
    std::size_t material = 0; ///< 0 unless the property is a material's.
    std::size_t element = 0;  ///< Which morph target.
    /// If present it is above 0, the keys lie from 0 to it, time is taken modulo it, and the last key leads
    /// into the first. Otherwise the first and last keys hold for ever.
    std::optional<double> period{};
};

/// No two of its tracks drive the same thing.
struct Clip {
    std::string name;
    std::vector<Track> tracks;
    /// In seconds. If absent, the clip ends with its latest key or longest period: see duration().
    std::optional<double> length{};
    /// Whether the file means it to start again at its end. Sampling does not wrap the time; a player does.
    bool loops = false;
};

} // namespace daub::source

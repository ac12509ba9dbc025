// Coloured lights, as M3G defines them. Colours and unit vectors are in Q14, in the world's axes.
#pragma once

#include "geometry/queued_pass.hpp"

namespace daub::geometry {

/// From 0 to raster::full_brightness.
constexpr Ints channels_of(Colour colour) {
    const auto channel = [](std::int32_t byte) { return byte * 16449 >> 8; };
    return {channel(colour.red), channel(colour.green), channel(colour.blue)};
}

/// Channel by channel.
constexpr Ints product(const Ints& a, const Ints& b) {
    return Ints{a.x * b.x, a.y * b.y, a.z * b.z} >> 14;
}

struct PlacedLamp {
    const Lamp* lamp;
    Ints colour;
    Ints towards;            ///< Against the way that the light travels.
    Ints halfway;            ///< Between that and the way to the eye.
    std::int32_t spot_limit; ///< The cosine at the edge of the cone.
};

/// A pass's lamps, or two that stand for its Light.
struct LampSet {
    const View* view;
    std::size_t count;
    bool is_grey;
    bool is_distant; ///< So that light depends on the normal alone.
    std::array<Lamp, 2> of_sun;
    std::array<PlacedLamp, max_lamps> lamps;
};

struct Reflectance {
    Ints diffuse;
    Ints ambient;
    Ints emissive;
    Ints specular;
    std::uint32_t shininess;
    std::uint32_t scope;
    bool has_highlight;
};

/// The only way to the code for lamps.
struct Lamplight {
    void (*place)(const QueuedPass& pass, LampSet& set);
    /// `position` is in Q14 from the eye, and is not read if the set is distant.
    Ints (*light)(const LampSet& set, const Reflectance& surface, const Ints& normal, const Ints& position);
};

} // namespace daub::geometry

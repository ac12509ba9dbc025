#pragma once

#include <daub/angle.hpp>
#include <daub/colour.hpp>
#include <daub/vector.hpp>

#include <cstddef>
#include <cstdint>

namespace daub {

/// A white sun. A lit corner's brightness is ambient + (1 - ambient) x max(0, the cosine towards the sun).
struct Light {
    Vec3 direction{-1, -3, -2}; ///< The way the light travels, of any length.
    Fixed ambient = 0.3_fx;     ///< From 0 to 1.
};

/// The most that one pass takes.
inline constexpr std::size_t max_lamps = 8;

/// A coloured light in the world, worked out at each corner as M3G does it.
struct Lamp {
    enum class Kind : std::uint8_t { ambient, directional, point, spot };

    Kind kind = Kind::directional;
    Colour colour = white;
    Fixed intensity = 1;      ///< May be negative. Times the attenuation, it saturates at 8 either way.
    Vec3 position{};          ///< Point and spot.
    Vec3 direction{0, 0, -1}; ///< Directional and spot: the way the light travels, of any length.
    /// Point and spot: at a distance d, the light is divided by x + y x d + z x d x d.
    Vec3 attenuation{1, 0, 0};
    Angle spot_angle = 45_deg;      ///< From the axis to the edge of the cone, up to 90 degrees.
    std::uint8_t spot_exponent = 0; ///< Of the cosine to the axis, up to 128.
    std::uint32_t scope = ~0U;      ///< It lights a mesh whose Style::scope shares a bit with this.
};

} // namespace daub

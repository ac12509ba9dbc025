// How a polygon's values change from pixel to pixel.
#pragma once

#include "raster/polygon.hpp"

namespace daub::raster {

/// A value as a plane over the pixels, modulo 2^32.
struct Gradient {
    std::int32_t start; ///< At x = 0 on the planes' row.
    std::int32_t across;
    std::int32_t down;
};

/// Unless the mapping is affine, the gradient is of (value - base) x 2^narrowing x nearness / 2^29, where
/// nearness is 2^27 x the nearest corner's depth / depth.
struct ValuePlane : Gradient {
    std::int32_t base;
    std::int32_t least;
    std::int32_t most;
};

enum class Mapping : std::uint8_t {
    affine,
    level,   ///< In perspective, but each row has one depth, as on a floor.
    patched, ///< In perspective, and fit to be cut into cells. Only doubled texels are.
    perspective,
};

/// Planes come out very slightly too flat, about a point inside the polygon. That keeps the value at every
/// covered pixel between the corners' values in spite of rounding, so that no texel from outside an atlas
/// cell shows and no shade wraps round.
struct Planes {
    Mapping mapping;
    bool clamped; ///< Whether perspective values must be held between their least and most.
    std::int32_t row;
    std::int32_t narrowing;
    Gradient nearness;
    /// The polygon's, if the mapping is patched.
    struct {
        std::int16_t left;
        std::int16_t top;
        std::int16_t right;
        std::int16_t bottom;
    } extent;

    /// They follow it in a PlanesFor.
    [[nodiscard]] ValuePlane* values() { return reinterpret_cast<ValuePlane*>(this + 1); }
    [[nodiscard]] const ValuePlane* values() const { return reinterpret_cast<const ValuePlane*>(this + 1); }
};

template <std::size_t Count = max_values>
struct PlanesFor : Planes {
    std::array<ValuePlane, Count> room;
};

enum class Fit : std::uint8_t { any, only_affine };

/// Affine wherever that moves no texel by more than about a pixel, and no colour by more than a level.
/// False if that is not so and nothing else will do. The polygon has values and has been measured.
bool fit_planes(const Polygon& polygon, Planes& planes, Fit fit = Fit::any);

} // namespace daub::raster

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

enum class Mapping : std::uint8_t {
    affine,
    level, ///< In perspective, but each row has one depth, as on a floor.
    perspective,
};

/// Planes come out very slightly too flat, about a point inside the polygon. That keeps the value at every
/// covered pixel between the corners' values in spite of rounding, so that no texel from outside an atlas
/// cell shows and no shade wraps round.
struct Planes {
    Mapping mapping;
    std::int32_t row;
    /// Unless affine, these are (value - base) x 2^narrowing x nearness / 2^29, where nearness is
    /// 2^27 x the nearest corner's depth / depth.
    std::array<Gradient, 5> values;
    Gradient nearness;
    Values base;
    std::int32_t narrowing;
    bool clamped; ///< Whether perspective values must be held between the next two.
    Values least;
    Values most;
};

enum class Fit : std::uint8_t { any, only_affine };

/// Affine wherever that moves no texel by more than about a pixel, and no colour by more than a level.
/// False if that is not so and nothing else will do. The polygon is not flat-shaded. A triangle's unused
/// fourth corner is overwritten.
bool fit_planes(Polygon& polygon, Planes& planes, Fit fit = Fit::any);

} // namespace daub::raster

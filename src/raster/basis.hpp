#pragma once

#include "raster/planes.hpp"

namespace daub::raster {

/// Turns any value at four corners into the plane that matches it along both diagonals. A triangle is a quad
/// whose last corner is its first.
struct Basis {
    /// Of the value's change from corner 3 to 1, and from 0 to 2; in 2^-26.
    std::int32_t across_b;
    std::int32_t across_c;
    std::int32_t down_b;
    std::int32_t down_c;
    /// From the mean of the corners to the centre of the anchor pixel, in 2^-15 of a pixel.
    Point to_centre;
    Point anchor;
    std::int32_t length; ///< Roughly the quad's size, in sixteenths of a pixel.
    bool is_thin;        ///< Under about four pixels wide.

    /// `tight` makes the planes flatter still, so that they mostly stay in range at a corner that rounding
    /// has put off them.
    void fit(const Corner* quad, bool tight);

    /// Sets the planes of the corners' first `count` values, which is not 0.
    void apply(const Corner* quad, std::size_t count, ValuePlane* planes) const;
};

} // namespace daub::raster

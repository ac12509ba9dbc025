#pragma once

#include "raster/polygon.hpp"

namespace daub::canvas {

// The fraction bits of a regular texture's coordinates: u's are of the whole width.
inline constexpr int u_bits = 22;
inline constexpr int v_bits = 16;

/// The source's coordinate under the centre of each pixel along one axis, with `bits` of fraction.
struct Axis {
    /// Some of the place is in the picture. Steps are rounded down, so they never leave the source. They
    /// count from the first pixel in the picture, which no band or clip changes.
    Axis(std::int32_t first, std::int32_t count, std::int32_t place, std::int32_t length, bool flipped,
         int bits)
        : step{count == length ? 1 << bits : (count << bits) / length} {
        std::int32_t offset = step / 2;
        if (place < 0) {
            offset = count == length
                         ? offset - place * step
                         : static_cast<std::int32_t>((1 - std::int64_t{2} * place) * (count << bits) /
                                                     (std::int64_t{2} * length));
        }
        offset -= raster::larger(place, 0) * step;
        origin = flipped ? ((first + count) << bits) - 1 - offset : (first << bits) + offset;
        step = flipped ? -step : step;
    }

    [[nodiscard]] std::int32_t at(std::int32_t pixel) const { return origin + step * pixel; }

    std::int32_t origin = 0;
    std::int32_t step;
};

} // namespace daub::canvas

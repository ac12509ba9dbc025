#pragma once

#include "raster/gradients.hpp"
#include "raster/polygon.hpp"

#include <span>

namespace daub::raster {

/// The two ways into one Shading's pixel loop. Both give a pixel the same colour if the mapping is affine.
struct Filler {
    /// Paints the rows from `top` up to `bottom`, which must stay inside the surface, with affine values.
    void (*rows)(const Surface& surface, const Polygon& polygon, const Row* rows, std::int32_t top,
                 std::int32_t bottom, std::int32_t slip);

    void (*spans)(const Surface& surface, const Polygon& polygon, std::span<const Span> spans,
                  Mapping mapping);
};

} // namespace daub::raster

namespace daub {

struct PixelFormat {
    std::array<raster::Filler, raster::shading_count> fillers;
    void (*clear)(const Surface& surface, std::uint16_t pixel, std::span<const raster::Span> spans);

    const raster::Filler& operator[](raster::Shading shading) const {
        return fillers[static_cast<std::size_t>(shading)];
    }
};

} // namespace daub

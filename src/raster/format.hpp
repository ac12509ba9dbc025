#pragma once

#include "raster/edges.hpp"
#include "raster/planes.hpp"

#include <span>

namespace daub::raster {

/// Small, and inside the surface.
struct FlatTriangle {
    SortedTriangle corners;
    std::uint32_t pixel;
};

/// The two ways into one Shading's pixel loop. Both give a pixel the same colour. Flat shading has no planes.
struct Filler {
    /// Uses up a shape that is not empty and stays inside the surface. The planes are affine.
    void (*shape)(const Surface& surface, const Polygon& polygon, const Planes& planes, Shape& shape);

    /// At least one, from the top down.
    void (*spans)(const Surface& surface, const Polygon& polygon, const Planes& planes, const Span* span,
                  const Span* end);
};

} // namespace daub::raster

namespace daub {

struct PixelFormat {
    std::array<raster::Filler, raster::shading_count> fillers;
    /// A shorter way to paint at least one triangle. Null in a format that shows polygons' corners or turns.
    void (*flat_triangles)(const Surface& surface, const raster::FlatTriangle* triangle,
                           const raster::FlatTriangle* end);
    void (*clear)(const Surface& surface, std::uint16_t pixel, std::span<const raster::Span> spans);

    const raster::Filler& operator[](raster::Shading shading) const {
        return fillers[static_cast<std::size_t>(shading)];
    }
};

} // namespace daub

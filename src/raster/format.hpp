#pragma once

#include "raster/edges.hpp"
#include "raster/planes.hpp"

#include <span>

namespace daub::raster {

/// Inside the surface, with edges that are short.
struct FlatTriangle {
    SortedTriangle corners;
    std::uint32_t pixel;
};

/// The two ways into one pixel loop. Both give a pixel the same colour. A paint with no values has no planes.
struct Filler {
    /// At least one, with both ends on the surface. The planes are affine. It may change the rows.
    void (*rows)(const Surface& surface, const Polygon& polygon, const Planes& planes, const Rows& rows);

    /// At least one. Unless the paint has no values, they run from the top down.
    void (*spans)(const Surface& surface, const Polygon& polygon, const Planes& planes, const Span* span,
                  const Span* end);
};

/// What every pixel format has.
struct Basics {
    /// The stored pixel for three channels' Values, and for a colour.
    std::uint32_t (*encode_values)(const Surface& surface, std::int32_t red, std::int32_t green,
                                   std::int32_t blue);
    std::uint32_t (*encode)(const Surface& surface, Colour colour);
    /// A shorter way to paint at least one triangle.
    void (*flat_triangles)(const Surface& surface, const FlatTriangle* triangle, const FlatTriangle* end);
    void (*clear)(const Surface& surface, std::uint32_t pixel, std::span<const Span> spans);
    /// It shows polygons' corners or turns, and so has to see each whole and in its turn.
    bool shows_polygons;
};

/// Which of a format's two texture loops to use. Pairs of pixels are aligned only if the stride is even.
inline std::size_t texture_version(const Surface& surface, bool doubled) {
    return doubled && surface.stride % 2 == 0 ? 1 : 0;
}

/// Basics::encode_values, with the commonest case inline.
[[gnu::always_inline]] inline std::uint32_t encode_values(const Surface& surface, std::int32_t red,
                                                          std::int32_t green, std::int32_t blue) {
    if (surface.format->encoding == Encoding::rgb565) [[likely]] {
        return pixel_of(red, green, blue);
    }
    return surface.format->basics->encode_values(surface, red, green, blue);
}

} // namespace daub::raster

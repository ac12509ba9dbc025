// Paints a traced polygon over whatever is on the surface.
#pragma once

#include "raster/edges.hpp"
#include "raster/format.hpp"

namespace daub::raster {

/// Span by span, each cut to the surface's width. Uses the shape up.
void paint_spans(const Surface& surface, const Polygon& polygon, const Planes& planes, Shape& shape);

/// The shape is not empty, and its rows are the surface's. `inside` promises that it stays between the
/// sides too.
[[gnu::always_inline]] inline void paint_shape(const Surface& surface, const Polygon& polygon,
                                               const Planes& planes, Shape& shape, bool inside) {
    if (inside && (polygon.paint.is_flat() || planes.mapping == Mapping::affine)) [[likely]] {
        polygon.paint.filler->shape(surface, polygon, planes, shape);
    } else {
        paint_spans(surface, polygon, planes, shape);
    }
}

} // namespace daub::raster

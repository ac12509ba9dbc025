// Paints a polygon's rows over whatever is on the surface.
#pragma once

#include "raster/edges.hpp"
#include "raster/format.hpp"

namespace daub::raster {

/// Filler::rows, by way of Filler::spans, for planes of any mapping.
void paint_spans(const Surface& surface, const Polygon& polygon, const Planes& planes, const Rows& rows);

/// At least one, with both ends on the surface. They may be changed.
[[gnu::always_inline]] inline void paint_rows(const Surface& surface, const Polygon& polygon,
                                              const Planes& planes, const Rows& rows) {
    if (polygon.paint.is_flat() || planes.mapping == Mapping::affine) [[likely]] {
        polygon.paint.filler->rows(surface, polygon, planes, rows);
    } else {
        paint_spans(surface, polygon, planes, rows);
    }
}

/// Paints the part of a measured polygon that lies in `rect`, whose rows are the surface's.
template <std::size_t Size>
[[gnu::always_inline]] inline void paint_polygon(const Surface& surface, const Polygon& polygon,
                                                 const Planes& planes, const Rect& rect,
                                                 std::array<Row, Size>& table) {
    const bool is_inside = polygon.box.left >= 0 && polygon.box.right <= surface.size.width << subpixel_bits;
    trace_in_chunks(polygon, rect, table, [&] [[gnu::always_inline]] (const Rows& rows) {
        if (!is_inside) [[unlikely]] {
            keep_columns(rows, surface.size.width);
        }
        paint_rows(surface, polygon, planes, rows);
    });
}

/// Paints all of the surface.
void paint_surface(const Surface& surface, const Polygon& polygon, const Planes& planes);

} // namespace daub::raster

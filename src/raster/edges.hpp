// Turns a polygon's outline into rows. A pixel belongs to a polygon when its centre is inside, or on a
// top or left edge. An edge is always followed downwards, so both polygons that share it agree on it.
#pragma once

#include "math/reciprocal.hpp"
#include "raster/polygon.hpp"

namespace daub::raster {

/// Where an edge crosses the centre of its first row, and its step a row, in 2^-16 of a pixel.
struct Slope {
    std::int32_t start;
    std::int32_t step;
};

Slope long_slope(std::int32_t dx, std::int32_t dy, std::int32_t down_to_centre);

[[gnu::always_inline]] inline void trace_edge(Point upper, Point lower, std::int32_t first, std::int32_t end,
                                              Row* rows, std::int32_t Row::*side, std::int32_t top) {
    const std::int32_t dx = lower.x - upper.x;
    const std::int32_t dy = lower.y - upper.y;
    const std::int32_t down_to_centre = (first << subpixel_bits) + 8 - upper.y;
    Slope slope{};
    if (static_cast<std::uint32_t>(dy | (dx + 0x2000) >> 6) < small_reciprocals.size()) [[likely]] {
        slope.step = isa::multiply_word_half(small_reciprocals[static_cast<std::size_t>(dy)], dx << 1);
        slope.start = isa::multiply_word_half(slope.step, down_to_centre << 11) << 1;
    } else {
        slope = long_slope(dx, dy, down_to_centre);
    }
    std::int32_t x = (upper.x << 12) + 0x7FFF + slope.start;
    if (first < top) [[unlikely]] {
        x += (top - first) * slope.step;
        first = top;
    }
    Row* row = rows + first;
    Row* const last = rows + end - 1;
    for (; row < last; row += 2) {
        row[0].*side = x;
        x += slope.step;
        row[1].*side = x;
        x += slope.step;
    }
    if (row == last) {
        row->*side = x;
    }
}

/// Writes every row of the outline that lies from `top` up to `bottom`. Vertex has a `point`.
template <class Vertex>
[[gnu::always_inline]] inline void trace_outline(const Vertex* vertices, int count, Row* rows,
                                                 std::int32_t top, std::int32_t bottom) {
    Point from = vertices[count - 1].point;
    std::int32_t from_row = first_pixel(from.y);
    for (const Vertex* vertex = vertices; vertex != vertices + count; ++vertex) {
        const Point to = vertex->point;
        const std::int32_t to_row = first_pixel(to.y);
        if (from_row < to_row) {
            if (from_row < bottom && to_row > top) {
                trace_edge(from, to, from_row, std::min(to_row, bottom), rows, &Row::left, top);
            }
        } else if (to_row < from_row && to_row < bottom && from_row > top) {
            trace_edge(to, from, to_row, std::min(from_row, bottom), rows, &Row::right, top);
        }
        from = to;
        from_row = to_row;
    }
}

/// Writes the polygon's rows that lie from `top` up to `bottom`.
void trace(const Polygon& polygon, Row* rows, std::int32_t top, std::int32_t bottom);

/// Keeps the rows of `rect` between its sides.
void clamp_rows(Row* rows, const Rect& rect);

/// The pixels that the polygon may cover.
inline Rect bounds(const Polygon& polygon) {
    Point low = polygon.corners[0].point;
    Point high = low;
    for (const Corner* corner = &polygon.corners[1]; corner != polygon.corners.data() + polygon.count;
         ++corner) {
        low = {std::min(low.x, corner->point.x), std::min(low.y, corner->point.y)};
        high = {std::max(high.x, corner->point.x), std::max(high.y, corner->point.y)};
    }
    return {first_pixel(low.x), first_pixel(low.y), first_pixel(high.x), first_pixel(high.y)};
}

} // namespace daub::raster

// Turns a polygon's outline into rows. A pixel belongs to a polygon when its centre is inside, or on a
// top or left edge. An edge is always followed downwards, so both polygons that share it agree on it.
#pragma once

#include "math/reciprocal.hpp"
#include "raster/polygon.hpp"

namespace daub::raster {

/// Where an edge crosses the centre of its first row, and its step a row, as in Trapezoid.
struct Edge {
    std::int32_t x;
    std::int32_t step;
};

constexpr bool is_short(std::int32_t dx, std::int32_t dy) {
    return static_cast<std::uint32_t>(dy | (dx + 0x2000) >> 5) < small_reciprocals.size();
}

/// The step in the high word, and in the low one how far the edge moves on its way down to the centre.
std::uint64_t long_edge(std::int32_t dx, std::int32_t dy, std::int32_t down_to_centre);

constexpr std::int32_t edge_origin(const Point& upper) {
    return ((upper.x + 8) << 12) - 1;
}

/// For an edge that crosses at least one row, and is_short.
[[gnu::always_inline]] inline Edge short_edge(const Point& upper, const Point& lower) {
    const std::int32_t step = isa::multiply_word_half(
        small_reciprocals[static_cast<std::size_t>(lower.y - upper.y)], (lower.x - upper.x) << 1);
    return {edge_origin(upper) + (isa::multiply_word_half(step, ((8 - upper.y) & 15) << 11) << 1), step};
}

[[gnu::always_inline]] inline Edge edge(const Point& upper, const Point& lower) {
    if (is_short(lower.x - upper.x, lower.y - upper.y)) [[likely]] {
        return short_edge(upper, lower);
    }
    const std::uint64_t both = long_edge(lower.x - upper.x, lower.y - upper.y, (8 - upper.y) & 15);
    return {edge_origin(upper) + static_cast<std::int32_t>(both), static_cast<std::int32_t>(both >> 32)};
}

/// A counter-clockwise triangle, from its highest corner.
struct SortedTriangle {
    const Point* top;
    const Point* left;
    const Point* right;

    SortedTriangle() = default;

    [[gnu::always_inline]] SortedTriangle(const Point& a, const Point& b, const Point& c)
        : top{&a}, left{&b}, right{&c} {
        if (b.y < a.y) {
            top = &b, left = &c, right = &a;
        }
        if (c.y < top->y) {
            top = &c, left = &a, right = &b;
        }
    }

    /// Within 32 pixels of the top corner each way, so that every edge is short.
    [[gnu::always_inline]] [[nodiscard]] bool is_small() const {
        constexpr std::int32_t most = small_reciprocals.size();
        const std::int32_t leftmost = top->x - most;
        return static_cast<std::uint32_t>((left->y - top->y) | (right->y - top->y) |
                                          ((left->x - leftmost) | (right->x - leftmost)) >> 1) < most;
    }

    /// Calls visit(trapezoid) for the part above the middle corner and the part below, if they have rows.
    template <class FindEdge, class Visit>
    [[gnu::always_inline]] void for_each_part(FindEdge find_edge, Visit visit) const {
        const std::int32_t first = first_pixel(top->y);
        const std::int32_t left_rows = first_pixel(left->y) - first;
        const std::int32_t right_rows = first_pixel(right->y) - first;
        const std::int32_t upper_rows = smaller(left_rows, right_rows);
        Edge on_left{};
        Edge on_right{};
        if (left_rows != 0) [[likely]] {
            on_left = find_edge(*top, *left);
        }
        if (right_rows != 0) [[likely]] {
            on_right = find_edge(*top, *right);
        }
        if (upper_rows != 0) [[likely]] {
            visit(Trapezoid{on_left.x, on_left.step, on_right.x, on_right.step, upper_rows});
        }
        if (left_rows < right_rows) {
            on_left = find_edge(*left, *right);
            on_right.x += on_right.step * upper_rows;
        } else if (left_rows > right_rows) {
            on_right = find_edge(*right, *left);
            on_left.x += on_left.step * upper_rows;
        } else {
            return;
        }
        visit(Trapezoid{on_left.x, on_left.step, on_right.x, on_right.step,
                        larger(left_rows, right_rows) - upper_rows});
    }
};

void trace_triangle(const Corner* corners, Shape& shape);
void trace_polygon(const Corner* corners, int count, Shape& shape);

[[gnu::always_inline]] inline void trace(const Polygon& polygon, Shape& shape) {
    if (polygon.count == 3) {
        trace_triangle(polygon.corners.data(), shape);
    } else {
        trace_polygon(polygon.corners.data(), polygon.count, shape);
    }
}

/// Keeps the rows from `top` up to `bottom`.
void keep_rows(Shape& shape, std::int32_t top, std::int32_t bottom);

/// Moves rows from the top of `shape` to a list from `spans` on, cut to a surface `width` pixels wide.
/// Stops at `limit`, and returns the end of the list.
Span* list_spans(Shape& shape, std::int32_t width, Span* spans, const Span* limit);

/// The pixels that the polygon may cover.
[[gnu::always_inline]] inline Rect bounds(const Polygon& polygon) {
    const Corner* corner = polygon.corners.data();
    std::int32_t left = corner->point.x;
    std::int32_t top = corner->point.y;
    std::int32_t right = left;
    std::int32_t bottom = top;
    for (const Corner* const last = corner + polygon.count - 1; corner != last;) {
        ++corner;
        left = smaller(left, corner->point.x);
        right = larger(right, corner->point.x);
        top = smaller(top, corner->point.y);
        bottom = larger(bottom, corner->point.y);
    }
    return {first_pixel(left), first_pixel(top), first_pixel(right), first_pixel(bottom)};
}

} // namespace daub::raster

// Turns a polygon's outline into rows. A pixel belongs to a polygon when its centre is inside, or on a
// top or left edge. An edge is always followed downwards, so both polygons that share it agree on it.
#pragma once

#include "math/reciprocal.hpp"
#include "raster/polygon.hpp"

#include <span>

namespace daub::raster {

/// Where an edge crosses the centre of its first row, and its step a row, as in Row.
struct Edge {
    std::int32_t x;
    std::int32_t step;
};

/// In pixels. No short edge is as wide as this.
inline constexpr std::int32_t short_edge_width = 512;

constexpr bool is_short(std::int32_t dx, std::int32_t dy) {
    return static_cast<std::uint32_t>(dy | (dx + (short_edge_width << subpixel_bits)) >> 5) <
           small_reciprocals.size();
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
    return {isa::multiply_add_word_half(step << 1, ((8 - upper.y) & 15) << 11, edge_origin(upper)), step};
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

    /// Whether every edge is_short, if it is narrow enough.
    [[gnu::always_inline]] [[nodiscard]] bool is_low() const {
        return static_cast<std::uint32_t>((left->y - top->y) | (right->y - top->y)) <
               small_reciprocals.size();
    }

    /// Calls visit(trapezoid) for the part above the middle corner and the part below, if they have rows.
    /// Every edge is_short.
    template <class Visit>
    [[gnu::always_inline]] void for_each_part(Visit visit) const {
        const std::int32_t first = first_pixel(top->y);
        const std::int32_t left_rows = first_pixel(left->y) - first;
        const std::int32_t right_rows = first_pixel(right->y) - first;
        const std::int32_t upper_rows = smaller(left_rows, right_rows);
        Edge on_left{};
        Edge on_right{};
        if (left_rows != 0) [[likely]] {
            on_left = short_edge(*top, *left);
        }
        if (right_rows != 0) [[likely]] {
            on_right = short_edge(*top, *right);
        }
        if (upper_rows != 0) [[likely]] {
            visit(Trapezoid{on_left.x, on_left.step, on_right.x, on_right.step, upper_rows});
        }
        if (left_rows < right_rows) {
            on_left = short_edge(*left, *right);
            on_right.x += on_right.step * upper_rows;
        } else if (left_rows > right_rows) {
            on_right = short_edge(*right, *left);
            on_left.x += on_left.step * upper_rows;
        } else {
            return;
        }
        visit(Trapezoid{on_left.x, on_left.step, on_right.x, on_right.step,
                        larger(left_rows, right_rows) - upper_rows});
    }
};

/// Fills in some rows of a polygon, which lie within its extent.
void trace(const Polygon& polygon, Row* first, std::int32_t top, std::int32_t count);

/// The same for a polygon's points alone.
void trace(const std::span<const Point>& points, Row* first, std::int32_t top, std::int32_t count);

/// Calls visit(rows) for the rows of `rect`, which is not empty, a table full at a time.
template <class Outline, std::size_t Size, class Visit>
[[gnu::always_inline]] inline void trace_in_chunks(const Outline& outline, const Rect& rect,
                                                   std::array<Row, Size>& table, Visit visit) {
    std::int32_t top = rect.top;
    do {
        const std::int32_t count = smaller(rect.bottom - top, std::int32_t{Size - 1});
        trace(outline, table.data(), top, count);
        Rows rows{table.data(), table.data() + count, top};
        top += count;
        visit(rows);
    } while (top < rect.bottom);
}

/// Cuts rows to a surface `width` pixels wide.
void keep_columns(const Rows& rows, std::int32_t width);

/// Moves rows that are not empty from the top of `rows` to a list from `spans` on. Stops at `limit`, and
/// returns the end of the list.
Span* list_spans(Rows& rows, Span* spans, const Span* limit);

} // namespace daub::raster

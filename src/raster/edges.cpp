#include "raster/edges.hpp"

#include "raster/loops.hpp"

namespace daub::raster {

std::uint64_t long_edge(std::int32_t dx, std::int32_t dy, std::int32_t down_to_centre) {
    const int zeros = leading_zeros(static_cast<std::uint32_t>(dy));
    // Only an edge that crosses a single row can have a step too large for 32 bits, and its start is still
    // right.
    const std::int64_t step =
        portable::long_product(dx, normal_reciprocal(static_cast<std::uint32_t>(dy) << zeros)) >>
        (45 - zeros);
    return static_cast<std::uint64_t>(step) << 32 |
           static_cast<std::uint32_t>(step * down_to_centre >> subpixel_bits);
}

namespace {

const Point& point_of(const Point& point) {
    return point;
}

const Point& point_of(const Corner& corner) {
    return corner.point;
}

/// Calls walk(first row, whether it is a left edge, row count, edge) for each edge that crosses any of the
/// rows. Gives the sum of the counts.
template <class Vertex, class Walk>
[[gnu::always_inline]] inline std::int32_t for_each_edge(const Vertex* vertex, const Vertex* last,
                                                         const Rows& rows, Walk walk) {
    const std::int32_t height = rows.count();
    const std::int32_t origin = 7 - (rows.top << subpixel_bits);
    std::int32_t crossings = 0;
    const Point* from = &point_of(*last);
    std::int32_t from_row = (from->y + origin) >> subpixel_bits;
    do {
        const Point* const to = &point_of(*vertex);
        const std::int32_t to_row = (to->y + origin) >> subpixel_bits;
        const auto follow = [&] [[gnu::always_inline]] (const Point& upper, const Point& lower,
                                                        std::int32_t first, std::int32_t end, bool is_left) {
            Edge side = edge(upper, lower);
            if ((first | (height - end)) < 0) [[unlikely]] {
                side.x -= side.step * smaller(first, 0);
                first = larger(first, 0);
                end = smaller(end, height);
                if (first >= end) {
                    return;
                }
            }
            crossings += end - first;
            walk(rows.first + first, is_left, end - first, side);
        };
        if (to_row > from_row) {
            follow(*from, *to, from_row, to_row, true);
        } else if (to_row < from_row) {
            follow(*to, *from, to_row, from_row, false);
        }
        from = to;
        from_row = to_row;
    } while (vertex++ != last);
    return crossings;
}

/// Rounding can dent a level edge, so that a row is crossed more than twice. Taking the outermost crossings
/// covers the dent rather than leave a crack.
template <class Vertex>
[[gnu::cold]] [[gnu::noinline]] void cover_dents(const Vertex* first, const Vertex* last, Rows rows) {
    std::fill(rows.first, rows.end, Row{INT32_MAX, INT32_MIN});
    for_each_edge(first, last, rows, [](Row* row, bool is_left, std::int32_t count, Edge side) {
        for (; count != 0; --count, ++row, side.x += side.step) {
            *row = is_left ? Row{smaller(row->left, side.x), row->right}
                           : Row{row->left, larger(row->right, side.x)};
        }
    });
}

template <class Vertex>
[[gnu::always_inline]] inline Rows trace_vertices(const Vertex* first, const Vertex* last, std::int32_t top,
                                                  std::int32_t bottom, Row* table) {
    const Rows rows{table, table + (bottom - top), top};
    const std::int32_t crossings =
        for_each_edge(first, last, rows,
                      [] [[gnu::always_inline]] (Row * row, bool is_left, std::int32_t count, Edge side) {
                          loops::walk_edge(is_left ? &row->left : &row->right, count, side.x, side.step);
                      });
    if (crossings != 2 * (bottom - top)) [[unlikely]] {
        cover_dents(first, last, rows);
    }
    return rows;
}

} // namespace

[[gnu::hot]] Rows trace(const Polygon& polygon, std::int32_t top, std::int32_t bottom, Row* table) {
    return trace_vertices(polygon.corners.data(), polygon.corners.data() + polygon.count - 1, top, bottom,
                          table);
}

Rows trace(std::span<const Point> points, std::int32_t top, std::int32_t bottom, Row* table) {
    return trace_vertices(&points.front(), &points.back(), top, bottom, table);
}

[[gnu::hot]] void keep_columns(const Rows& rows, std::int32_t width) {
    const std::int32_t most = width << 16;
    for (Row* row = rows.first; row != rows.end; ++row) {
        row->left = smaller(larger(row->left, 0), most);
        row->right = smaller(larger(row->right, 0), most);
    }
}

[[gnu::hot]] Span* list_spans(Rows& rows, Span* spans, const Span* limit) {
    Row* row = rows.first;
    const Row* const end = row + std::min(rows.end - row, limit - spans);
    std::int32_t y = rows.top;
    for (; row != end; ++row, ++y) {
        const std::int32_t left = row->left >> 16;
        const std::int32_t right = row->right >> 16;
        if (left < right) {
            *spans++ = {static_cast<std::int16_t>(left), static_cast<std::int16_t>(right), y};
        }
    }
    rows.first = row;
    rows.top = y;
    return spans;
}

} // namespace daub::raster

#include "raster/edges.hpp"

#include "raster/loops.hpp"

namespace daub::raster {

[[gnu::hot]] std::uint64_t long_edge(std::int32_t dx, std::int32_t dy, std::int32_t down_to_centre) {
    const int zeros = leading_zeros(static_cast<std::uint32_t>(dy));
    // Only an edge that crosses a single row can have a step too large for 32 bits, and its start is still
    // right.
    const std::int64_t step =
        long_product(dx, normal_reciprocal(static_cast<std::uint32_t>(dy) << zeros)) >> (45 - zeros);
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
[[gnu::always_inline]] inline std::int32_t for_each_edge(const Vertex* vertex, const Vertex* last, Row* rows,
                                                         std::int32_t top, std::int32_t height, Walk walk) {
    const std::int32_t origin = 7 - (top << subpixel_bits);
    std::int32_t crossings = 0;
    // Coordinates and not Points, which GCC would copy through the stack.
    std::int32_t from_x = point_of(*last).x;
    std::int32_t from_y = point_of(*last).y + origin;
    do {
        const std::int32_t to_x = point_of(*vertex).x;
        const std::int32_t to_y = point_of(*vertex).y + origin;
        const bool is_left = from_y < to_y;
        const std::int32_t upper_y = smaller(from_y, to_y);
        const std::int32_t lower_y = larger(from_y, to_y);
        const std::int32_t first = larger(upper_y >> subpixel_bits, 0);
        if (const std::int32_t count = smaller(lower_y >> subpixel_bits, height) - first; count > 0) {
            crossings += count;
            Edge side = edge({is_left ? from_x : to_x, upper_y - 7}, {is_left ? to_x : from_x, lower_y - 7});
            if (upper_y < 0) [[unlikely]] {
                side.x -= side.step * (upper_y >> subpixel_bits);
            }
            walk(rows + first, is_left, count, side);
        }
        from_x = to_x;
        from_y = to_y;
    } while (vertex++ != last);
    return crossings;
}

/// Rounding can dent a level edge, so that a row is crossed more than twice. Taking the outermost crossings
/// covers the dent rather than leave a crack.
template <class Vertex>
[[gnu::cold]] [[gnu::noinline]] void cover_dents(const Vertex* first, const Vertex* last, Row* rows,
                                                 std::int32_t top, std::int32_t height) {
    std::fill_n(rows, height, Row{INT32_MAX, INT32_MIN});
    for_each_edge(first, last, rows, top, height, [](Row* row, bool is_left, std::int32_t count, Edge side) {
        for (; count != 0; --count, ++row, side.x += side.step) {
            *row = is_left ? Row{smaller(row->left, side.x), row->right}
                           : Row{row->left, larger(row->right, side.x)};
        }
    });
}

template <class Vertex>
[[gnu::always_inline]] inline void trace_vertices(const Vertex* first, const Vertex* last, Row* rows,
                                                  std::int32_t top, std::int32_t height) {
    const std::int32_t crossings =
        for_each_edge(first, last, rows, top, height,
                      [] [[gnu::always_inline]] (Row * row, bool is_left, std::int32_t count, Edge side) {
                          loops::walk_edge(is_left ? &row->left : &row->right, count, side.x, side.step);
                      });
    if (crossings != 2 * height) [[unlikely]] {
        cover_dents(first, last, rows, top, height);
    }
}

} // namespace

[[gnu::hot]] void trace(const Polygon& polygon, Row* first, std::int32_t top, std::int32_t count) {
    trace_vertices(polygon.corners.data(), polygon.corners.data() + polygon.count - 1, first, top, count);
}

void trace(const std::span<const Point>& points, Row* first, std::int32_t top, std::int32_t count) {
    trace_vertices(&points.front(), &points.back(), first, top, count);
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

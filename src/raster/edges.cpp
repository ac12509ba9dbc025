#include "raster/edges.hpp"

#include <utility>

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

[[gnu::hot]] void trace_triangle(const Corner* corners, Shape& shape) {
    const SortedTriangle triangle{corners[0].point, corners[1].point, corners[2].point};
    shape.top = first_pixel(triangle.top->y);
    Trapezoid* next = shape.first = shape.room.data();
    triangle.for_each_part(edge, [&](const Trapezoid& part) { *next++ = part; });
    shape.last = next;
}

[[gnu::hot]] void trace_polygon(const Corner* corners, int count, Shape& shape) {
    const Corner* const last = corners + count - 1;
    const Corner* lowest = corners;
    std::int32_t least_y = corners->point.y;
    std::int32_t most_y = least_y;
    for (const Corner* corner = corners; corner != last;) {
        const std::int32_t y = (++corner)->point.y;
        least_y = std::min(least_y, y);
        if (y > most_y) {
            most_y = y;
            lowest = corner;
        }
    }
    std::int32_t row = shape.top = first_pixel(least_y);
    const std::int32_t bottom = first_pixel(most_y);
    Trapezoid* next = shape.first = shape.last = shape.room.data();
    if (row == bottom) {
        return;
    }

    // Rounding can dent a level top edge. Each side starts at its outermost corner on the top row, which
    // covers the dent rather than leave a crack.
    const auto after = [&](const Corner* corner) { return corner == last ? corners : corner + 1; };
    const auto before = [&](const Corner* corner) { return corner == corners ? last : corner - 1; };
    const std::int32_t top_y = (row << subpixel_bits) + 8;
    const Corner* left = lowest;
    do {
        left = before(left);
    } while (left->point.y > top_y);
    const Corner* right = lowest;
    do {
        right = after(right);
    } while (right->point.y > top_y);

    const auto follow = [&](const Corner*& corner, auto onwards, std::int32_t& end_row) {
        const Corner* from = nullptr;
        do {
            from = std::exchange(corner, onwards(corner));
            end_row = first_pixel(corner->point.y);
        } while (end_row <= row);
        Edge side = edge(from->point, corner->point);
        side.x += side.step * (row - first_pixel(from->point.y));
        return side;
    };
    Edge left_side{};
    Edge right_side{};
    std::int32_t left_end = row;
    std::int32_t right_end = row;
    do {
        if (left_end == row) {
            left_side = follow(left, after, left_end);
        }
        if (right_end == row) {
            right_side = follow(right, before, right_end);
        }
        const std::int32_t rows = std::min(left_end, right_end) - row;
        *next++ = {left_side.x, left_side.step, right_side.x, right_side.step, rows};
        left_side.x += left_side.step * rows;
        right_side.x += right_side.step * rows;
        row += rows;
    } while (row != bottom);
    shape.last = next;
}

void keep_rows(Shape& shape, std::int32_t top, std::int32_t bottom) {
    while (shape.top < top && !shape.empty()) {
        Trapezoid& first = *shape.first;
        const std::int32_t skipped = std::min(first.rows, top - shape.top);
        first.left += first.left_step * skipped;
        first.right += first.right_step * skipped;
        first.rows -= skipped;
        shape.top += skipped;
        shape.first += first.rows == 0 ? 1 : 0;
    }
    Trapezoid* part = shape.first;
    for (std::int32_t rows_left = bottom - shape.top; part != shape.last && rows_left > 0; ++part) {
        part->rows = std::min(part->rows, rows_left);
        rows_left -= part->rows;
    }
    shape.last = part;
}

Span* list_spans(Shape& shape, std::int32_t width, Span* spans, const Span* limit) {
    std::int32_t y = shape.top;
    while (!shape.empty() && spans != limit) {
        Trapezoid part = *shape.first;
        const std::int32_t rows = std::min(part.rows, static_cast<std::int32_t>(limit - spans));
        for (const std::int32_t end = y + rows; y != end; ++y) {
            const std::int32_t left = std::max<std::int32_t>(part.left >> 16, 0);
            const std::int32_t right = std::min(part.right >> 16, width);
            if (left < right) {
                *spans++ = {static_cast<std::int16_t>(left), static_cast<std::int16_t>(right), y};
            }
            part.left += part.left_step;
            part.right += part.right_step;
        }
        part.rows -= rows;
        *shape.first = part;
        shape.first += part.rows == 0 ? 1 : 0;
    }
    shape.top = y;
    return spans;
}

} // namespace daub::raster

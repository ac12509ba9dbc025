#include "raster/edges.hpp"

namespace daub::raster {

Slope long_slope(std::int32_t dx, std::int32_t dy, std::int32_t down_to_centre) {
    const int zeros = leading_zeros(static_cast<std::uint32_t>(dy));
    const std::int32_t reciprocal = normal_reciprocal(static_cast<std::uint32_t>(dy) << zeros);
    // Only an edge that crosses a single row can have a step too large for 32 bits.
    const std::int64_t step = std::int64_t{dx} * reciprocal >> (45 - zeros);
    return {static_cast<std::int32_t>(step * down_to_centre >> subpixel_bits),
            static_cast<std::int32_t>(step)};
}

void trace(const Polygon& polygon, Row* rows, std::int32_t top, std::int32_t bottom) {
    trace_outline(polygon.corners.data(), polygon.count, rows, top, bottom);
}

void clamp_rows(Row* rows, const Rect& rect) {
    const std::int32_t left = rect.left << 16;
    const std::int32_t right = rect.right << 16;
    for (Row* row = rows + rect.top; row != rows + rect.bottom; ++row) {
        *row = {std::max(row->left, left), std::min(row->right, right)};
    }
}

} // namespace daub::raster

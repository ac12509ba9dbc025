#pragma once

#include "raster/coverage.hpp"
#include "raster/edges.hpp"
#include "raster/format.hpp"

namespace daub::raster {

/// Paints polygons on a surface, either over all that is there or only where the coverage is open.
class Rasterizer {
public:
    static constexpr std::size_t span_capacity = 256;

    /// What the constructor takes from the arena, which must have room for it.
    static constexpr std::size_t fixed_bytes(int height) {
        const auto row_count = static_cast<std::size_t>(height);
        return Arena::padded(row_count * sizeof(Row)) + Arena::padded(row_count * sizeof(Coverage::Gap)) +
               Arena::padded(span_capacity * sizeof(Span));
    }

    Rasterizer(const Surface& surface, Arena& arena);

    [[nodiscard]] const Rect& whole() const { return whole_; }
    [[nodiscard]] Coverage& coverage() { return coverage_; }

    /// `extent` is the polygon's bounds, and overlaps the surface.
    [[gnu::always_inline]] void paint_over(const Polygon& polygon, const Rect& extent) {
        const Rect rect = extent & whole_;
        trace(polygon, rows_, rect.top, rect.bottom);
        if (extent.left < 0 || extent.right > whole_.right) [[unlikely]] {
            clamp_rows(rows_, rect);
        }
        const Mapping mapping = mapping_of(polygon, extent);
        if (mapping.perspective) {
            paint_perspective_rows(polygon, rect);
        } else {
            format_[polygon.paint.shading].rows(surface_, polygon, rows_, rect.top, rect.bottom,
                                                mapping.slip);
        }
    }

    /// Paints and takes the polygon's open pixels, and tells whether there were any.
    bool paint_open(const Polygon& polygon, const Rect& extent);

    /// The rows that take_rows reads.
    [[nodiscard]] Row* rows() { return rows_; }

    /// Takes pixels without painting them.
    void take_rows(std::int32_t top, std::int32_t bottom);

    /// Paints all that is open on the surface in one colour.
    void fill_open(std::uint16_t pixel);

private:
    [[nodiscard]] Mapping mapping_of(const Polygon& polygon, const Rect& extent) const {
        if (polygon.paint.shading == Shading::flat) {
            return {};
        }
        return choose_mapping(polygon, std::max(extent.right - extent.left, extent.bottom - extent.top));
    }

    void paint_perspective_rows(const Polygon& polygon, const Rect& rect);

    Surface surface_;
    const PixelFormat& format_;
    Rect whole_;
    Row* rows_;
    Span* spans_;
    Coverage coverage_;
};

} // namespace daub::raster

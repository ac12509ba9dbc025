#pragma once

#include "raster/backlog.hpp"
#include "raster/coverage.hpp"
#include "raster/paint.hpp"

namespace daub::raster {

/// Paints polygons on a surface, either over all that is there or only where the coverage is open.
class Rasterizer {
public:
    /// What the constructor takes from the arena, which must have room for it.
    static constexpr std::size_t fixed_bytes(int height) {
        return Arena::padded(static_cast<std::size_t>(height) * sizeof(Coverage::Gap));
    }

    Rasterizer(const Surface& surface, Arena& arena);

    [[nodiscard]] const Surface& surface() const { return surface_; }
    [[nodiscard]] Coverage& coverage() { return coverage_; }

    /// Free to use between one polygon and the next.
    [[nodiscard]] Shape& spare_shape() { return shape_; }

    /// Fits affine planes to the polygon if they suit it, and uses them for all polygons until
    /// release_planes.
    bool hold_planes(Polygon& polygon) {
        return holds_planes_ = polygon.paint.is_flat() || fit_planes(polygon, planes_, Fit::only_affine);
    }
    [[nodiscard]] bool holds_planes() const { return holds_planes_; }
    void release_planes() { holds_planes_ = false; }

    /// For a polygon whose corners are all on the surface.
    [[gnu::always_inline]] void paint_inside(Polygon& polygon) {
        trace(polygon, shape_);
        if (!shape_.empty()) {
            fit(polygon);
            paint_shape(surface_, polygon, planes_, shape_, true);
        }
    }

    /// The same for a triangle that fit_textured_triangle can take.
    [[gnu::always_inline]] void paint_textured_triangle(Polygon& polygon) {
        trace_triangle(polygon.corners.data(), shape_);
        if (shape_.empty()) {
            return;
        }
        if (fit_textured_triangle(polygon, planes_)) [[likely]] {
            polygon.paint.filler->shape(surface_, polygon, planes_, shape_);
        } else {
            fit(polygon);
            paint_shape(surface_, polygon, planes_, shape_, true);
        }
    }

    /// False for a format that needs to see each polygon whole and in its turn.
    [[nodiscard]] bool takes_shortcuts() const { return !surface_.format->basics->shows_polygons; }

    void paint(const FlatTriangle* first, const FlatTriangle* end) const {
        surface_.format->basics->flat_triangles(surface_, first, end);
    }

    /// `extent` is the polygon's bounds. Through the coverage, it paints and takes only open pixels.
    /// False if there were none to paint.
    bool paint(Polygon& polygon, const Rect& extent, bool through_coverage);

    /// Until end_backlog, textured polygons that go through the coverage may be painted late.
    void begin_backlog(std::span<std::byte> memory) { backlog_.use(memory); }
    void end_backlog() {
        backlog_.paint(surface_);
        backlog_.use({});
    }

    /// Takes pixels without painting them. Uses the shape up.
    void take(Shape& shape);

    /// Paints all that is open on the surface in one colour. `all_open` promises that nothing has been taken.
    void fill_open(Colour colour, bool all_open);

private:
    [[gnu::always_inline]] void fit(Polygon& polygon) {
        if (!polygon.paint.is_flat() && !holds_planes_) {
            fit_planes(polygon, planes_);
        }
    }

    Surface surface_;
    bool holds_planes_ = false;
    Backlog backlog_;
    Coverage coverage_;
    Shape shape_;
    PlanesFor<> planes_;
    std::array<Span, 48> spans_;
};

} // namespace daub::raster

#pragma once

#include "raster/backlog.hpp"
#include "raster/coverage.hpp"
#include "raster/paint.hpp"

namespace daub::raster {

/// Paints polygons on a surface, either over all that is there or only where the coverage is open.
class Rasterizer {
public:
    /// There is a gap for each row.
    Rasterizer(const Surface& surface, Coverage::Gap* gaps, Arena& arena)
        : surface_{surface}, coverage_{gaps, surface.size, arena} {}

    [[nodiscard]] const Surface& surface() const { return surface_; }
    [[nodiscard]] Coverage& coverage() { return coverage_; }

    /// Fits affine planes to the polygon if they suit it, and uses them for all polygons until
    /// release_planes.
    bool hold_planes(const Polygon& polygon) {
        return holds_planes_ = polygon.paint.is_flat() || fit_planes(polygon, planes_, Fit::only_affine);
    }
    [[nodiscard]] bool holds_planes() const { return holds_planes_; }
    void release_planes() { holds_planes_ = false; }

    /// `rect` is the part of the polygon's extent that is on the surface, and is not empty.
    void paint_over(const Polygon& polygon, const Rect& rect);

    /// The same, but through the coverage it paints and takes only open pixels. False if there were none.
    [[gnu::always_inline]] bool paint(const Polygon& polygon, const Rect& rect, bool through_coverage) {
        if (through_coverage) {
            return paint_open(polygon, rect);
        }
        paint_over(polygon, rect);
        return true;
    }

    /// False for a format that needs to see each polygon whole and in its turn.
    [[nodiscard]] bool takes_shortcuts() const { return !surface_.format->basics->shows_polygons; }

    void paint(const FlatTriangle* first, const FlatTriangle* end) const {
        surface_.format->basics->flat_triangles(surface_, first, end);
    }

    /// Until end_backlog, textured polygons that go through the coverage may be painted late.
    void begin_backlog(std::span<std::byte> memory) { backlog_.use(memory); }
    void end_backlog() {
        backlog_.paint(surface_);
        backlog_.use({});
    }

    /// Calls visit(rows) for the rows of `rect` in a polygon with these points, some at a time.
    template <class Visit>
    void trace(std::span<const Point> points, const Rect& rect, Visit visit) {
        trace_in_chunks(points, rect, table_, visit);
    }

    /// Takes pixels without painting them.
    void take(Rows rows);

    /// Paints all that is open on the surface in one colour. `all_open` promises that nothing has been taken.
    void fill_open(Colour colour, bool all_open);

private:
    bool paint_open(const Polygon& polygon, const Rect& rect);

    [[gnu::always_inline]] void fit(const Polygon& polygon) {
        if (!polygon.paint.is_flat() && !holds_planes_) {
            fit_planes(polygon, planes_);
        }
    }

    Surface surface_;
    bool holds_planes_ = false;
    Backlog backlog_;
    Coverage coverage_;
    PlanesFor<> planes_;
    std::array<Row, 81> table_;
    std::array<Span, 48> spans_;
};

} // namespace daub::raster

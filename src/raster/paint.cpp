#include "raster/paint.hpp"

namespace daub::raster {

[[gnu::hot]] void paint_spans(const Surface& surface, const Polygon& polygon, const Planes& planes,
                              const Rows& rows) {
    std::array<Span, 32> spans;
    for (Rows rest = rows; !rest.empty();) {
        if (const Span* end = list_spans(rest, spans.data(), spans.data() + spans.size());
            end != spans.data()) {
            polygon.paint.filler->spans(surface, polygon, planes, spans.data(), end);
        }
    }
}

void paint_surface(const Surface& surface, const Polygon& polygon, const Planes& planes) {
    constexpr std::int32_t most_rows = 32;
    std::array<Row, most_rows + 1> table;
    for (std::int32_t top = 0; top < surface.size.height; top += most_rows) {
        Row* const end = std::fill_n(table.data(), smaller(most_rows, surface.size.height - top),
                                     Row{0, surface.size.width << 16});
        paint_rows(surface, polygon, planes, {table.data(), end, top});
    }
}

} // namespace daub::raster

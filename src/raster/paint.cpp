#include "raster/paint.hpp"

namespace daub::raster {

void paint_spans(const Surface& surface, const Polygon& polygon, const Planes& planes, Shape& shape) {
    std::array<Span, 32> spans;
    while (!shape.empty()) {
        if (const Span* end =
                list_spans(shape, surface.size.width, spans.data(), spans.data() + spans.size());
            end != spans.data()) {
            polygon.paint.filler->spans(surface, polygon, planes, spans.data(), end);
        }
    }
}

} // namespace daub::raster

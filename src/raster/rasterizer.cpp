#include "raster/rasterizer.hpp"

#include <utility>

namespace daub::raster {

[[gnu::hot]] void Rasterizer::paint_over(const Polygon& polygon, const Rect& rect) {
    fit(polygon);
    paint_polygon(surface_, polygon, planes_, rect, table_);
}

[[gnu::hot]] bool Rasterizer::paint_open(const Polygon& polygon, const Rect& rect) {
    const bool late = backlog_.takes(polygon.paint);
    bool painted = false;
    trace_in_chunks(polygon, rect, table_, [&] [[gnu::always_inline]] (Rows & rows) {
        do {
            Span* const first = late ? backlog_.make_room(surface_) : spans_.data();
            Span* const end = coverage_.take(rows, first, late ? backlog_.limit() : first + spans_.size());
            if (end == first) {
                return;
            }
            if (!std::exchange(painted, true)) {
                fit(polygon);
            }
            if (late) {
                backlog_.add(polygon.paint, planes_, end);
            } else {
                polygon.paint.filler->spans(surface_, polygon, planes_, first, end);
            }
        } while (!rows.empty());
    });
    return painted;
}

void Rasterizer::take(Rows rows) {
    while (!rows.empty()) {
        coverage_.take(rows, spans_.data(), spans_.data() + spans_.size());
    }
}

void Rasterizer::fill_open(Colour colour, bool all_open) {
    const Basics& basics = *surface_.format->basics;
    const std::uint32_t pixel = basics.encode(surface_, colour);
    if (const auto [width, height] = surface_.size; all_open && width == surface_.stride) {
        // Rows that follow each other in memory can be one span.
        const std::int32_t rows = INT16_MAX >> side_bits(static_cast<std::uint32_t>(width));
        for (std::int32_t y = 0; y < height; y += rows) {
            const Span span{0, static_cast<std::int16_t>(smaller(rows, height - y) * width), y};
            basics.clear(surface_, pixel, {&span, 1});
        }
        return;
    }
    Span* end = spans_.data();
    const auto flush = [&] {
        basics.clear(surface_, pixel, {spans_.data(), end});
        end = spans_.data();
    };
    coverage_.for_each_gap(0, surface_.size.height,
                           [&](std::int32_t y, std::int16_t left, std::int16_t right) {
                               *end++ = {left, right, y};
                               if (end == spans_.data() + spans_.size()) {
                                   flush();
                               }
                           });
    flush();
}

} // namespace daub::raster

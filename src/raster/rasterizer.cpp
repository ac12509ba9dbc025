#include "raster/rasterizer.hpp"

namespace daub::raster {

Rasterizer::Rasterizer(const Surface& surface, Arena& arena)
    : surface_{surface}, format_{*surface.format}, whole_{0, 0, surface.size.width, surface.size.height},
      rows_{arena.keep<Row>(static_cast<std::size_t>(surface.size.height))}, spans_{arena.keep<Span>(
                                                                                 span_capacity)},
      coverage_{arena.keep<Coverage::Gap>(static_cast<std::size_t>(surface.size.height)), surface.size.height,
                arena} {
    coverage_.open(whole_);
}

void Rasterizer::paint_perspective_rows(const Polygon& polygon, const Rect& rect) {
    for (std::int32_t y = rect.top; y < rect.bottom;) {
        Span* end = spans_;
        for (const std::int32_t stop = std::min<std::int32_t>(rect.bottom, y + span_capacity); y < stop;
             ++y) {
            *end = {static_cast<std::int16_t>(rows_[y].left >> 16),
                    static_cast<std::int16_t>(rows_[y].right >> 16), y};
            end += end->left < end->right ? 1 : 0;
        }
        format_[polygon.paint.shading].spans(surface_, polygon, {spans_, end}, {.perspective = true});
    }
}

bool Rasterizer::paint_open(const Polygon& polygon, const Rect& extent) {
    const Rect rect = extent & whole_;
    trace(polygon, rows_, rect.top, rect.bottom);
    bool painted = false;
    for (std::int32_t y = rect.top; y < rect.bottom;) {
        Span* const end = coverage_.take(rows_, y, rect.bottom, spans_, spans_ + span_capacity);
        if (end != spans_) {
            format_[polygon.paint.shading].spans(surface_, polygon, {spans_, end},
                                                 mapping_of(polygon, extent));
            painted = true;
        }
    }
    return painted;
}

void Rasterizer::take_rows(std::int32_t top, std::int32_t bottom) {
    while (top < bottom) {
        coverage_.take(rows_, top, bottom, spans_, spans_ + span_capacity);
    }
}

void Rasterizer::fill_open(std::uint16_t pixel) {
    Span* end = spans_;
    const auto flush = [&] {
        format_.clear(surface_, pixel, {spans_, end});
        end = spans_;
    };
    coverage_.for_each_gap(whole_.top, whole_.bottom,
                           [&](std::int32_t y, std::int16_t left, std::int16_t right) {
                               *end++ = {left, right, y};
                               if (end == spans_ + span_capacity) {
                                   flush();
                               }
                           });
    flush();
}

} // namespace daub::raster

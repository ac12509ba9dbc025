#include "canvas/brush.hpp"

namespace daub::canvas {

Brush::Brush(const Canvas& canvas, Colour colour, raster::Polygon* blended)
    : target_{canvas}, pixel_{canvas.band().format->basics->encode(canvas.band(), colour)}, blended_{
                                                                                                blended} {}

void Brush::add(const Area& area) {
    const Area seen = area & target_.visible;
    if (seen.empty()) {
        return;
    }
    const Area rows = target_.to_band(seen);
    raster::Span* next = next_;
    std::int32_t y = rows.top;
    do {
        if (next == spans_.data() + room) [[unlikely]] {
            next_ = next;
            flush();
            next = next_;
        }
        *next++ = {static_cast<std::int16_t>(rows.left), static_cast<std::int16_t>(rows.right), y};
    } while (++y != rows.bottom);
    next_ = next;
}

void Brush::flush() {
    if (next_ == spans_.data()) {
        return;
    }
    if (blended_ == nullptr) {
        target_.band.format->basics->clear(target_.band, pixel_, {spans_.data(), next_});
    } else {
        // Stages with no values take spans in any order.
        static constexpr raster::Planes no_planes{};
        blended_->paint.pixel = pixel_;
        blended_->paint.filler->spans(target_.band, *blended_, no_planes, spans_.data(), next_);
    }
    next_ = spans_.data();
}

} // namespace daub::canvas

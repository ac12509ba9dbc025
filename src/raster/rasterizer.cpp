#include "raster/rasterizer.hpp"

namespace daub::raster {

Rasterizer::Rasterizer(const Surface& surface, Arena& arena)
    : surface_{surface}, coverage_{arena.keep<Coverage::Gap>(static_cast<std::size_t>(surface.size.height)),
                                   surface.size, arena} {}

[[gnu::always_inline]] inline bool Rasterizer::add_to_backlog(Polygon& polygon) {
    bool added = false;
    while (!shape_.empty()) {
        Span* const first = backlog_.make_room(surface_);
        Span* const end = coverage_.take(shape_, first, backlog_.limit());
        if (end == first) {
            break;
        }
        if (Planes& planes = backlog_.add(polygon.paint, end); holds_planes_) {
            planes = planes_;
        } else {
            fit_planes(polygon, planes);
        }
        added = true;
    }
    return added;
}

[[gnu::hot]] bool Rasterizer::paint(Polygon& polygon, const Rect& extent, bool through_coverage) {
    trace(polygon, shape_);
    if (extent.top < 0 || extent.bottom > surface_.size.height) {
        keep_rows(shape_, 0, surface_.size.height);
    }
    if (!through_coverage && !shape_.empty()) {
        fit(polygon);
        // An edge may stray a fraction of a pixel past its corners.
        paint_shape(surface_, polygon, planes_, shape_,
                    extent.left > 0 && extent.right < surface_.size.width);
        return true;
    }
    if (backlog_.is_in_use() && polygon.paint.shading >= Shading::textured) {
        return add_to_backlog(polygon);
    }
    bool painted = false;
    while (!shape_.empty()) {
        const Span* const end = coverage_.take(shape_, spans_.data(), spans_.data() + spans_.size());
        if (end == spans_.data()) {
            break;
        }
        if (!painted) {
            fit(polygon);
        }
        painted = true;
        (*surface_.format)[polygon.paint.shading].spans(surface_, polygon, planes_, spans_.data(), end);
    }
    return painted;
}

void Rasterizer::take(Shape& shape) {
    while (!shape.empty()) {
        coverage_.take(shape, spans_.data(), spans_.data() + spans_.size());
    }
}

void Rasterizer::fill_open(std::uint16_t pixel) {
    Span* end = spans_.data();
    const auto flush = [&] {
        surface_.format->clear(surface_, pixel, {spans_.data(), end});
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

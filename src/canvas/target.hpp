// From the upright picture's pixels to a band's.
#pragma once

#include "raster/polygon.hpp"
#include <daub/canvas.hpp>

#include <limits>

namespace daub::canvas {

using Area = raster::Rect;

/// An edge that does not fit 32 bits stops at the last value that does.
constexpr std::int32_t far_edge(std::int32_t first, std::int32_t length) {
    std::int32_t edge = 0;
    return __builtin_add_overflow(first, raster::larger(length, 0), &edge)
               ? std::numeric_limits<std::int32_t>::max()
               : edge;
}

constexpr Area area_of(const Rect& rect) {
    return {rect.x, rect.y, far_edge(rect.x, rect.width), far_edge(rect.y, rect.height)};
}

/// Of an area that is not empty, and whose sides fit.
constexpr Rect rect_of(const Area& area) {
    return {area.left, area.top, area.right - area.left, area.bottom - area.top};
}

inline Area visible_area(const Canvas& canvas) {
    const Rect& rect = canvas.visible();
    return {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

/// Panel::to_memory less the band's top, with its decisions taken once.
struct Target {
    explicit Target(const Canvas& canvas)
        : band{canvas.band()}, visible{visible_area(canvas)}, size{canvas.size()}, top{canvas.top()},
          reverses_x{canvas.panel().reverses_x()}, reverses_y{canvas.panel().reverses_y()},
          transposed{canvas.panel().is_transposed()} {}

    [[nodiscard]] bool is_upright() const { return !reverses_x && !reverses_y && !transposed; }

    [[gnu::always_inline]] [[nodiscard]] Area to_band(Area area) const {
        if (reverses_x) {
            area = {size.width - area.right, area.top, size.width - area.left, area.bottom};
        }
        if (reverses_y) {
            area = {area.left, size.height - area.bottom, area.right, size.height - area.top};
        }
        return (transposed ? Area{area.top, area.left, area.bottom, area.right} : area).moved(0, -top);
    }

    const Surface& band;
    Area visible;
    Size size;
    std::int32_t top;
    bool reverses_x;
    bool reverses_y;
    bool transposed;
};

} // namespace daub::canvas

// Fills, outlines and lines.
#include "canvas/brush.hpp"

namespace daub {
namespace {

using namespace canvas;

/// For an area that may be empty.
bool is_hidden(const Canvas& canvas, const Area& area) {
    return (area & visible_area(canvas)).empty();
}

/// A line's ends along its longer axis, which ascend, and across it.
struct Line {
    std::int32_t first;
    std::int32_t last;
    std::int32_t first_across;
    std::int32_t last_across;
    bool is_steep;
};

constexpr std::uint32_t distance(std::int32_t a, std::int32_t b) {
    return static_cast<std::uint32_t>(a < b ? b - a : a - b);
}

/// Bresenham's, from the first visible step, so that clipping moves no pixel.
void draw_line(Brush& brush, const Line& line) {
    const Area& visible = brush.target().visible;
    const std::int32_t first = raster::larger(line.first, line.is_steep ? visible.top : visible.left);
    const std::int32_t last =
        raster::smaller(line.last, (line.is_steep ? visible.bottom : visible.right) - 1);
    const std::uint32_t length = distance(line.first, line.last);
    const std::uint32_t rise = distance(line.first_across, line.last_across);
    const std::int32_t way = line.first_across < line.last_across ? 1 : -1;

    std::int32_t across = line.first_across;
    std::uint32_t error = length / 2;
    if (first != line.first) {
        const std::uint64_t risen = std::uint64_t{distance(line.first, first)} * rise + error;
        across += way * static_cast<std::int32_t>(risen / length);
        error = static_cast<std::uint32_t>(risen % length);
    }
    for (std::int32_t run = first, at = first; at <= last; ++at) {
        if (error < length - rise && at != last) {
            error += rise;
            continue;
        }
        brush.add(line.is_steep ? Area{across, run, across + 1, at + 1}
                                : Area{run, across, at + 1, across + 1});
        error -= length - rise;
        across += way;
        run = at + 1;
    }
}

} // namespace

bool Canvas::fill(const Rect& rect, const Ink& ink) {
    const Area area = area_of(rect);
    return is_hidden(*this, area) || note(with_brush(*this, ink, [&](Brush& brush) { brush.add(area); }));
}

bool Canvas::outline(const Rect& rect, const Ink& ink, int thickness) {
    const Area outer = area_of(rect);
    if (thickness <= 0 || is_hidden(*this, outer)) {
        return true;
    }
    if (thickness > (std::min(rect.width, rect.height) - 1) / 2) {
        return fill(rect, ink);
    }
    const Area hole = area_of({far_edge(rect.x, thickness), far_edge(rect.y, thickness),
                               rect.width - 2 * thickness, rect.height - 2 * thickness});
    return note(with_brush(*this, ink, [&](Brush& brush) {
        brush.add({outer.left, outer.top, outer.right, hole.top});
        brush.add({outer.left, hole.top, hole.left, hole.bottom});
        brush.add({hole.right, hole.top, outer.right, hole.bottom});
        brush.add({outer.left, hole.bottom, outer.right, outer.bottom});
    }));
}

bool Canvas::line(int x0, int y0, int x1, int y1, const Ink& ink) {
    if (is_hidden(*this, {std::min(x0, x1), std::min(y0, y1), far_edge(std::max(x0, x1), 1),
                          far_edge(std::max(y0, y1), 1)})) {
        return true;
    }
    Line line =
        distance(y0, y1) > distance(x0, x1) ? Line{y0, y1, x0, x1, true} : Line{x0, x1, y0, y1, false};
    if (line.first > line.last) {
        line = {line.last, line.first, line.last_across, line.first_across, line.is_steep};
    }
    return note(with_brush(*this, ink, [&](Brush& brush) { draw_line(brush, line); }));
}

} // namespace daub

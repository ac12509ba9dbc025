#include <daub/canvas.hpp>

#include "canvas/target.hpp"
#include "raster/format.hpp"

namespace daub {
namespace {

using canvas::Area;

/// The part of the upright picture that a band holds.
Area held_by(const Surface& band, const Panel& panel, int top) {
    Area area = canvas::area_of({0, top, band.size.width, band.size.height}) &
                Area{0, 0, panel.size.width, panel.size.height};
    // A debug view has loops for polygons only.
    if (area.empty() || std::max(panel.size.width, panel.size.height) > max_picture_side ||
        band.format->basics->shows_polygons) {
        return {};
    }
    area = panel.is_transposed() ? Area{area.top, area.left, area.bottom, area.right} : area;
    const Panel mirror{panel.picture(), panel.reverses_y() ? Turn::half : Turn::none,
                       panel.reverses_x() != panel.reverses_y()};
    return canvas::area_of(mirror.to_memory(canvas::rect_of(area)));
}

} // namespace

Canvas::Canvas(const Surface& band, const Panel& panel, int top) : band_{band}, panel_{panel}, top_{top} {
    reset_clip();
}

void Canvas::set_clip(const Rect& clip) {
    clip_ = clip;
    const Area area = canvas::area_of(clip) & held_by(band_, panel_, top_);
    visible_ = area.empty() ? Rect{} : canvas::rect_of(area);
}

} // namespace daub

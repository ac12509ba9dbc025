#pragma once

#include "geometry/object.hpp"

#include <span>

namespace daub::geometry {

using Objects = std::span<Object* const>;

/// All that was submitted for one pass. Its objects follow it in memory, and their order follows them.
struct alignas(8) QueuedPass {
    View view;
    Window picture;
    std::span<Object> objects; ///< As submitted.
    /// As painted: layer by layer, first the backdrops from the front, then the other opaque objects from the
    /// back, and then the late ones from the back.
    std::span<Object*> order;
    const QueuedPass* next;
    raster::Point corner;  ///< Of the picture, in the panel's memory.
    raster::Rect drawable; ///< In the same.
    Effects effects;       ///< What the settings need, whatever is drawn.
    Pass settings;         ///< Its lamps are the frame's own copies.
    Size upright;
};

} // namespace daub::geometry

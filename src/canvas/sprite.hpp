// A shorter way than the Blitter's for sprites on an upright display, with the same pixels. A row of texels
// is looked up once, however many rows of pixels show it, and its opaque runs are stored two pixels at a
// time.
#pragma once

#include "canvas/target.hpp"

namespace daub::canvas {

/// Whether draw_sprite can paint this, and faster.
bool is_sprite(const Canvas& canvas, const Texture& texture, const Rect& source, const Rect& place,
               const BlitStyle& style);

/// `source` is inside the texture, and `area` is the visible part of `place`. Neither is empty.
void draw_sprite(const Canvas& canvas, const Texture& texture, const Rect& source, const Rect& place,
                 const Area& area, const BlitStyle& style);

} // namespace daub::canvas

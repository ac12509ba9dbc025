// Pixels of two by two, for a slow device. Pass::doubled_texels doubles them across. Here the scenery is
// drawn at half its height into every other row, which also halves the spans, and those rows are then copied.
#pragma once

#include <daub/surface.hpp>

namespace walker {

/// The picture's height is even.
inline daub::Surface even_rows(const daub::Surface& picture) {
    return {picture.pixels,
            {picture.size.width, picture.size.height / 2},
            *picture.format,
            picture.palette,
            2 * picture.stride};
}

/// Copies each even row to the next.
void fill_odd_rows(const daub::Surface& picture);

} // namespace walker

#pragma once

#include <daub/surface.hpp>

#include <vector>

namespace gallery {

struct Picture {
    daub::Size size;
    std::vector<daub::Colour> pixels;
};

/// Throws std::runtime_error if any tile is drawn in part.
Picture draw_gallery();

} // namespace gallery

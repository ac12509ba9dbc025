#pragma once

#include "gallery/stage.hpp"

namespace gallery {

struct Tile {
    const char* label;
    void (*draw)(Stage& stage);
    const PixelFormat* format = &rgb565;
};

std::span<const Tile> tiles();

} // namespace gallery

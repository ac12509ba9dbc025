// Pixel formats that show how a picture is painted. Each takes the place of rgb565 in a Surface.
#pragma once

#include <daub/surface.hpp>

#include <cstdint>

namespace daub {

/// Each polygon in one colour, by its turn: from blue through green and red back to blue every 96 polygons,
/// with every second one darker.
extern const PixelFormatFor<std::uint16_t> rgb565_draw_order;

/// Each polygon adds overdraw_step to its pixels, which grow brighter for seven steps. Set the pixels to 0
/// before every frame. The background is black and is not counted.
extern const PixelFormatFor<std::uint16_t> rgb565_overdraw;

/// The outline of each polygon in white, round dark grey that hides what is behind it.
extern const PixelFormatFor<std::uint16_t> rgb565_wireframe;

inline constexpr std::uint16_t overdraw_step = 0x20C3;

/// How many polygons have painted a pixel of rgb565_overdraw; exact up to 65535.
constexpr int overdraw_count(std::uint16_t pixel) {
    constexpr std::uint32_t inverse_step = 0x8FEB;
    static_assert((inverse_step * overdraw_step & 0xFFFFU) == 1);
    return static_cast<int>(pixel * inverse_step & 0xFFFFU);
}

} // namespace daub

#pragma once

#include <cstddef>
#include <cstdint>

namespace daub {

/// The pixel loops of one framebuffer layout. A program links only the formats that it names.
struct PixelFormat;

/// 16 bits a pixel in the processor's byte order, red in the top five.
extern const PixelFormat rgb565;

/// In pixels.
struct Size {
    int width = 0;
    int height = 0;
};

/// The longest side of a picture.
inline constexpr int max_picture_side = 8192;

/// The caller's pixels, top row first.
struct Surface {
    /// `row_pixels` is the distance from one row to the next; 0 means that rows are not padded.
    constexpr Surface(std::uint16_t* first_pixel, int width, int height, const PixelFormat& pixel_format,
                      int row_pixels = 0)
        : pixels{first_pixel}, size{width, height}, stride{row_pixels != 0 ? row_pixels : width},
          format{&pixel_format} {}

    /// The rows from `top` on, `count` of them, which must lie inside this surface.
    [[nodiscard]] constexpr Surface rows(int top, int count) const {
        return {pixels + std::ptrdiff_t{top} * stride, size.width, count, *format, stride};
    }

    std::uint16_t* pixels;
    Size size;
    int stride;
    const PixelFormat* format;
};

} // namespace daub

#pragma once

#include <daub/palette.hpp>
#include <daub/pixel_format.hpp>
#include <daub/texture.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace daub {

/// In pixels.
struct Size {
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(Size, Size) = default;
};

/// In pixels, from the top left corner.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// The longest side of a picture.
inline constexpr int max_picture_side = 8192;

/// The caller's pixels, top row first.
struct Surface {
    /// `row_pixels` is the distance from one row to the next; 0 means that rows are not padded.
    template <class Pixel>
    requires(sizeof(Pixel) > 1) constexpr Surface(Pixel* first_pixel, int width, int height,
                                                  const PixelFormatFor<Pixel>& pixel_format,
                                                  int row_pixels = 0)
        : Surface{first_pixel, Size{width, height}, pixel_format, nullptr, row_pixels} {}

    /// If rows are an even number of pixels apart, no single byte is ever stored: a pixel at the end of a
    /// span is written together with its neighbour's own value. The palette must outlive the surface.
    constexpr Surface(std::uint8_t* first_pixel, int width, int height,
                      const PixelFormatFor<std::uint8_t>& pixel_format, const Palette& shared,
                      int row_pixels = 0)
        : Surface{first_pixel, Size{width, height}, pixel_format, &shared, row_pixels} {}

    /// For a format that is chosen at run time. Only indexed8 needs a palette.
    constexpr Surface(void* first_pixel, Size extent, const PixelFormat& pixel_format, const Palette* shared,
                      int row_pixels = 0)
        : pixels{first_pixel}, size{extent}, stride{row_pixels != 0 ? row_pixels : extent.width},
          format{&pixel_format}, palette{shared} {}

    [[nodiscard]] constexpr int pixel_bytes() const {
        return format->encoding == Encoding::indexed8 ? 1
                                                      : 2 << (format->encoding == Encoding::xrgb8888 ? 1 : 0);
    }

    /// A part that must lie inside this surface.
    [[nodiscard]] Surface part(const Rect& rect) const {
        return {static_cast<std::byte*>(pixels) + (std::ptrdiff_t{rect.y} * stride + rect.x) * pixel_bytes(),
                Size{rect.width, rect.height}, *format, palette, stride};
    }

    /// The rows from `top` on, `count` of them.
    [[nodiscard]] Surface rows(int top, int count) const { return part({0, top, size.width, count}); }

    /// The colour of a pixel inside it.
    [[nodiscard]] Colour colour_at(int x, int y) const;

    /// The same memory as a texture, for rendering into one. Nothing if it is xrgb8888, its rows are padded
    /// or a side is over max_texture_side.
    [[nodiscard]] std::optional<Texture> as_texture() const;

    void* pixels;
    Size size;
    int stride;
    const PixelFormat* format;
    const Palette* palette;
};

} // namespace daub

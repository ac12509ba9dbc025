// The plain data that passes from geometry to the pixel loops.
#pragma once

#include <daub/mesh.hpp>
#include <daub/surface.hpp>
#include <daub/texture.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace daub::raster {

inline constexpr int subpixel_bits = 4;

/// Clipping adds at most one corner for each of six planes.
inline constexpr int max_corners = max_face_corners + 6;

/// The first pixel whose centre is not before a coordinate given in sixteenths.
constexpr std::int32_t first_pixel(std::int32_t coordinate) {
    return (coordinate + 7) >> subpixel_bits;
}

/// In sixteenths of a pixel, within 16384 pixels of the surface's corner.
struct Point {
    std::int32_t x;
    std::int32_t y;
};

/// Pixels from left and top up to, and not including, right and bottom.
struct Rect {
    std::int32_t left;
    std::int32_t top;
    std::int32_t right;
    std::int32_t bottom;

    [[nodiscard]] constexpr bool empty() const { return left >= right || top >= bottom; }

    [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }

    [[nodiscard]] constexpr bool holds(const Rect& other) const {
        return left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom;
    }

    friend constexpr Rect operator&(const Rect& a, const Rect& b) {
        return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                std::min(a.bottom, b.bottom)};
    }
};

/// Which pixel loop draws a polygon, and so what its corners' values are.
enum class Shading : std::uint8_t {
    flat,     ///< None.
    gouraud,  ///< Red, green, blue.
    textured, ///< u, v on a direct texture.
    shaded,   ///< u, v, shade on an indexed texture.
    tinted,   ///< u, v, red, green, blue on either.
};

inline constexpr std::size_t shading_count = 5;

/// u is in 2^-22 of the texture's width, and v in 2^-16 of a texel. A shade or a channel has 16 bits, with
/// its level at the top, and half a level added so that rounding can never leave the range.
using Values = std::array<std::int32_t, 5>;

/// Brightness runs from 0 to this.
inline constexpr std::int32_t full_brightness = 1 << 14;

/// The value of an 8-bit channel at some brightness, for a shade or channel of `Bits` bits.
template <int Bits>
constexpr std::int32_t level_value(std::int32_t channel, std::int32_t brightness) {
    constexpr std::int32_t level = 1 << (16 - Bits);
    constexpr std::int32_t scale = ((1 << 16) - level) * 2 / 255;
    return (channel * scale * brightness >> 15) + level / 2;
}

inline void set_tint(std::int32_t* values, Colour colour, std::int32_t brightness) {
    values[0] = level_value<5>(colour.red, brightness);
    values[1] = level_value<6>(colour.green, brightness);
    values[2] = level_value<5>(colour.blue, brightness);
}

constexpr std::uint16_t flat_pixel(Colour colour, std::int32_t brightness) {
    return static_cast<std::uint16_t>((level_value<5>(colour.red, brightness) & 0xF800) |
                                      level_value<6>(colour.green, brightness) >> 10 << 5 |
                                      level_value<5>(colour.blue, brightness) >> 11);
}

inline void set_uv(Values& values, Vec2 uv, const Texture& texture) {
    values[0] = uv.x.raw << 6;
    values[1] = uv.y.raw << texture.height_bits;
}

struct Corner {
    Point point;
    std::int32_t depth; ///< In any unit, and positive unless the paint is plain affine.
    Values values;
};

struct Paint {
    Shading shading = Shading::flat;
    bool plain_affine = false;
    std::uint16_t pixel = 0; ///< For flat shading.
    Texture texture;
};

/// Convex, and counter-clockwise as seen. One wound the other way covers nothing.
struct Polygon {
    Paint paint;
    int count = 0;
    std::uint32_t serial = 0; ///< How many polygons were painted before it.
    std::array<Corner, max_corners> corners;
};

/// Where a polygon's sides cross a row's centre. The top half of each is a pixel, as in Rect.
struct Row {
    std::int32_t left;
    std::int32_t right;
};

/// Pixels of one row that are to be painted; never none.
struct Span {
    std::int16_t left;
    std::int16_t right;
    std::int32_t y;
};

} // namespace daub::raster

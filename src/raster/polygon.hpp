// The plain data that passes from geometry to the pixel loops.
#pragma once

#include "math/isa.hpp"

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

/// By value: the standard ones take references, which GCC often keeps in memory.
constexpr std::int32_t smaller(std::int32_t a, std::int32_t b) {
    return a < b ? a : b;
}

constexpr std::int32_t larger(std::int32_t a, std::int32_t b) {
    return a > b ? a : b;
}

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
        return {larger(a.left, b.left), larger(a.top, b.top), smaller(a.right, b.right),
                smaller(a.bottom, b.bottom)};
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

inline constexpr std::array<std::uint8_t, shading_count> value_counts{0, 3, 2, 3, 5};

/// Brightness runs from 0 to this.
inline constexpr std::int32_t full_brightness = 1 << 14;

/// Takes an 8-bit channel to four times the range of a value with `Bits` bits of level.
template <int Bits>
inline constexpr std::int32_t channel_scale = (((1 << 16) - (1 << (16 - Bits))) * 4 + 127) / 255;

/// The value of a scaled channel at some brightness.
template <int Bits>
[[gnu::always_inline]] inline std::int32_t lit_value(std::int32_t scaled_channel, std::int32_t brightness) {
    return isa::multiply_add_word_half(scaled_channel, brightness, 1 << (15 - Bits));
}

template <int Bits>
[[gnu::always_inline]] inline std::int32_t level_value(std::int32_t channel, std::int32_t brightness) {
    return isa::multiply_add_word_half(brightness * channel_scale<Bits>, channel, 1 << (15 - Bits));
}

[[gnu::always_inline]] inline void set_tint(std::int32_t* values, Colour colour, std::int32_t brightness) {
    values[0] = level_value<5>(colour.red, brightness);
    values[1] = level_value<6>(colour.green, brightness);
    values[2] = level_value<5>(colour.blue, brightness);
}

constexpr std::uint32_t pixel_of(std::int32_t red, std::int32_t green, std::int32_t blue) {
    return static_cast<std::uint32_t>((red & 0xF800) | (green & 0xFC00) >> 5 | blue >> 11);
}

[[gnu::always_inline]] inline void set_uv(std::int32_t* values, Vec2 uv, int height_bits) {
    values[0] = uv.x.raw << 6;
    values[1] = uv.y.raw << height_bits;
}

struct Corner {
    Point point;
    std::int32_t depth; ///< In any unit, and positive unless the paint is plain affine.
    Values values;
};

struct Paint {
    Shading shading = Shading::flat;
    bool plain_affine = false;
    /// A texel from just past the polygon's edge does no harm, which lets more polygons be affine.
    bool seamless = false;
    bool exact_corners = false; ///< No rounding has put a fourth corner off the plane of the others.
    std::uint16_t pixel = 0;    ///< For flat shading.
    Texture texture;

    [[nodiscard]] std::size_t value_count() const { return value_counts[static_cast<std::size_t>(shading)]; }
};

/// Convex, and counter-clockwise as seen. One wound the other way covers nothing.
struct Polygon {
    Paint paint;
    int count = 0;
    std::uint32_t serial = 0; ///< How many polygons were painted before it.
    std::array<Corner, max_corners> corners;
};

/// Rows whose ends move in straight lines. Ends are in 2^-16 of a pixel; the top half is a pixel, as in Rect.
struct Trapezoid {
    std::int32_t left;
    std::int32_t left_step;
    std::int32_t right;
    std::int32_t right_step;
    std::int32_t rows; ///< At least 1.
};

/// The rows of a polygon: trapezoids one below the other.
struct Shape {
    std::int32_t top;
    Trapezoid* first;
    Trapezoid* last; ///< One past.
    std::array<Trapezoid, max_corners> room;

    [[nodiscard]] bool empty() const { return first == last; }
};

/// Pixels of one row that are to be painted; never none.
struct Span {
    std::int16_t left;
    std::int16_t right;
    std::int32_t y;
};

} // namespace daub::raster

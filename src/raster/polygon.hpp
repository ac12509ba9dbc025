// The plain data that passes from geometry to the pixel loops.
#pragma once

#include "math/isa.hpp"

#include <daub/mesh.hpp>
#include <daub/surface.hpp>
#include <daub/texture.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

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

/// Twice the area of a counter-clockwise triangle.
[[gnu::always_inline]] inline std::int64_t area_of(const Point& a, const Point& b, const Point& c) {
    return add_product(long_product(c.x - a.x, b.y - a.y), a.x - b.x, c.y - a.y);
}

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

    [[nodiscard]] constexpr Rect moved(std::int32_t x, std::int32_t y) const {
        return {left + x, top + y, right + x, bottom + y};
    }

    /// The smallest that holds both.
    friend constexpr Rect operator|(const Rect& a, const Rect& b) {
        return {smaller(a.left, b.left), smaller(a.top, b.top), larger(a.right, b.right),
                larger(a.bottom, b.bottom)};
    }

    friend constexpr Rect operator&(const Rect& a, const Rect& b) {
        return {larger(a.left, b.left), larger(a.top, b.top), smaller(a.right, b.right),
                smaller(a.bottom, b.bottom)};
    }
};

/// Adds nothing to a union of rectangles in a picture.
inline constexpr Rect nowhere{max_picture_side, max_picture_side, 0, 0};

inline constexpr std::size_t max_values = 10;

/// What changes across a polygon: first coordinates, which may take any value, and then levels.
///
/// On a regular texture, u is in 2^-22 of the width and v in 2^-16 of a texel; on any other, both are in
/// 2^-16 of a texel. A shade, a channel or an alpha has 16 bits, with its level at the top, and half a level
/// added so that rounding can never leave the range.
using Values = std::array<std::int32_t, max_values>;

/// The weights with which colours are mixed run from 0 to this.
inline constexpr std::uint32_t full_weight = 32;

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

struct Spot {
    Point point;
    std::int32_t depth; ///< In any unit, and positive unless the paint is plain affine.
};

struct Corner : Spot {
    Values values;
};

/// Copies at least `count` values. Most polygons have no more than three.
[[gnu::always_inline]] inline void copy_values(const Values& from, std::size_t count, Values& to) {
    if (count > 3) [[unlikely]] {
        to = from;
    } else {
        to[0] = from[0], to[1] = from[1], to[2] = from[2];
    }
}

[[gnu::always_inline]] inline void copy_corner(const Corner& from, std::size_t count, Corner& to) {
    static_cast<Spot&>(to) = from;
    copy_values(from.values, count, to.values);
}

/// One level of a texture.
struct Texels {
    const void* texels = nullptr;
    const ShadeRamp* ramps = nullptr;
    const std::uint8_t* alphas = nullptr;
    std::uint8_t width_bits = 0; ///< Rounded up.
    std::uint8_t height_bits = 0;
    std::uint16_t key = 0;
};

/// The bits that a side of a texture takes.
constexpr std::uint8_t side_bits(std::uint32_t side) {
    return static_cast<std::uint8_t>(31 - __builtin_clz(2 * side - 1));
}

struct Filler;
struct Program;

struct Paint {
    const Filler* filler = nullptr;
    std::uint8_t value_count = 0;
    std::uint8_t coordinate_count = 0; ///< How many of the values are coordinates.
    bool plain_affine = false;
    /// A texel from just past the polygon's edge does no harm, which lets more polygons be affine.
    bool seamless = false;
    bool exact_corners = false; ///< No rounding has put a fourth corner off the plane of the others.
    bool is_doubled = false;    ///< If it has a texture, the filler doubles its texels.
    std::uint16_t shade = 0;    ///< A paletted texture's value, if it has only u and v at its corners.
    std::uint32_t pixel = 0;    ///< As the surface stores it, for a polygon of one colour.
    Texels texture;
    Program* program = nullptr; ///< Null unless the filler works in stages.

    [[nodiscard]] bool is_flat() const { return value_count == 0; }

    [[gnu::always_inline]] void use(const Filler* loops, std::uint8_t values, std::uint8_t coordinates) {
        filler = loops;
        value_count = values;
        coordinate_count = coordinates;
    }
};

/// The nearest and farthest of some corners.
struct DepthRange {
    std::int32_t nearest;
    std::int32_t farthest;
};

/// Convex, and counter-clockwise as seen. One wound the other way covers nothing.
struct Polygon {
    Paint paint;
    int count = 0;
    std::uint32_t serial = 0; ///< How many polygons were painted before it.
    Rect box{};               ///< The least and greatest coordinates of its points, as of the last measure().
    std::array<Corner, max_corners> corners;

    [[gnu::always_inline]] void measure() {
        const auto& [x, y] = corners[0].point;
        Rect so_far{x, y, x, y};
        const auto add = [&] [[gnu::always_inline]] (const Point& point) {
            so_far = so_far | Rect{point.x, point.y, point.x, point.y};
        };
        add(corners[1].point);
        add(corners[2].point);
        for (const Corner* corner = corners.data() + count - 1; corner != &corners[2]; --corner) {
            add(corner->point);
        }
        box.left = so_far.left, box.top = so_far.top, box.right = so_far.right, box.bottom = so_far.bottom;
    }

    /// The pixels that it may cover.
    [[gnu::always_inline]] [[nodiscard]] Rect extent() const {
        return {first_pixel(box.left), first_pixel(box.top), first_pixel(box.right), first_pixel(box.bottom)};
    }

    [[gnu::always_inline]] [[nodiscard]] DepthRange depths() const {
        DepthRange range{smaller(smaller(corners[0].depth, corners[1].depth), corners[2].depth),
                         larger(larger(corners[0].depth, corners[1].depth), corners[2].depth)};
        for (const Corner* corner = corners.data() + count - 1; corner != &corners[2]; --corner) {
            range = {smaller(range.nearest, corner->depth), larger(range.farthest, corner->depth)};
        }
        return range;
    }
};

/// Where a polygon starts and ends on one row, in 2^-16 of a pixel: the top halves are pixels, as in Rect. It
/// may run backwards, and then holds nothing.
struct Row {
    std::int32_t left;
    std::int32_t right;
};

/// Rows one below the other. There is a spare one at `end`, which whoever paints them may overwrite.
struct Rows {
    Row* first;
    Row* end;
    std::int32_t top;

    [[nodiscard]] bool empty() const { return first == end; }
    [[nodiscard]] std::int32_t count() const { return static_cast<std::int32_t>(end - first); }
};

/// Rows whose ends move in straight lines.
struct Trapezoid {
    std::int32_t left;
    std::int32_t left_step;
    std::int32_t right;
    std::int32_t right_step;
    std::int32_t rows; ///< At least 1.
};

/// A value along a row.
struct Ramp {
    std::int32_t at;
    std::int32_t step;
};

/// Pixels of one row that are to be painted; never none.
struct Span {
    std::int16_t left;
    std::int16_t right;
    std::int32_t y;
};

} // namespace daub::raster

#include <daub/polygon.hpp>

#include "math/reciprocal.hpp"
#include "raster/paint.hpp"
#include "raster/plan.hpp"
#include "raster/shading.hpp"

namespace daub {
namespace {

using raster::Corner;
using raster::Point;
using raster::Polygon;
using raster::Slots;

/// Polygons are cut this many pixels outside the surface, which keeps them in the rasterizer's range.
constexpr std::int32_t guard_pixels = 1024;

Point to_point(Vec2 position) {
    const auto nearest = [](Fixed x) { return ((x.raw >> (15 - raster::subpixel_bits)) + 1) >> 1; };
    return {nearest(position.x), nearest(position.y)};
}

/// Always worked out from the inside end, so that two polygons agree on the edge that they share.
Corner crossing(const Corner& inside, const Corner& outside, std::int32_t inside_height,
                std::int32_t outside_height) {
    const std::int64_t share = quotient(inside_height, inside_height - outside_height, 30);
    const auto between = [share](std::int32_t from, std::int32_t to) {
        return from + static_cast<std::int32_t>(((to - from) * share + (1 << 29)) >> 30);
    };
    Corner corner{
        {{between(inside.point.x, outside.point.x), between(inside.point.y, outside.point.y)}, inside.depth},
        {}};
    std::ranges::transform(inside.values, outside.values, corner.values.begin(), between);
    return corner;
}

/// Keeps the part whose coordinate, times `outwards`, is at most `limit` pixels.
[[gnu::noinline]] void cut(Polygon& polygon, std::int32_t Point::*axis, std::int32_t outwards,
                           std::int32_t limit) {
    const auto height = [&](const Corner& corner) {
        return (limit << raster::subpixel_bits) - corner.point.*axis * outwards;
    };
    const auto corners = polygon.corners;
    const auto count = static_cast<std::size_t>(polygon.count);
    polygon.count = 0;
    // A polygon that is not convex may cross the line any number of times.
    const auto keep = [&](const Corner& corner) {
        if (polygon.count < raster::max_corners) {
            polygon.corners[static_cast<std::size_t>(polygon.count++)] = corner;
        }
    };
    for (std::size_t from = count - 1, to = 0; to < count; from = to++) {
        const std::int32_t from_height = height(corners[from]);
        const std::int32_t to_height = height(corners[to]);
        if (from_height >= 0 && to_height < 0) {
            keep(crossing(corners[from], corners[to], from_height, to_height));
        } else if (from_height < 0 && to_height >= 0) {
            keep(crossing(corners[to], corners[from], to_height, from_height));
        }
        if (to_height >= 0) {
            keep(corners[to]);
        }
    }
}

/// Leaves the polygon's corners changed.
void paint(const Surface& surface, Polygon& polygon) {
    const raster::Rect whole{0, 0, std::clamp(surface.size.width, 0, max_picture_side),
                             std::clamp(surface.size.height, 0, max_picture_side)};
    polygon.measure();
    const raster::Rect extent = polygon.extent();
    if ((extent & whole).empty()) {
        return;
    }
    // The bounds are rounded, so those that just reach the guard band may hide a corner beyond it.
    const raster::Rect guard{-guard_pixels, -guard_pixels, whole.right + guard_pixels,
                             whole.bottom + guard_pixels};
    const bool too_large =
        !raster::Rect{guard.left + 1, guard.top + 1, guard.right - 1, guard.bottom - 1}.holds(extent);
    if (too_large) {
        cut(polygon, &Point::x, -1, -guard.left);
        cut(polygon, &Point::x, 1, guard.right);
        cut(polygon, &Point::y, -1, -guard.top);
        cut(polygon, &Point::y, 1, guard.bottom);
        if (polygon.count < 3) {
            return;
        }
        polygon.measure();
    }
    const raster::Rect rect = polygon.extent() & whole;
    if (rect.empty()) {
        return;
    }
    // Only a cut leaves corners whose values are off the plane.
    polygon.paint.exact_corners = !too_large;
    raster::PlanesFor<> planes;
    if (!polygon.paint.is_flat()) {
        raster::fit_planes(polygon, planes);
    }
    std::array<raster::Row, 33> table;
    raster::paint_polygon(surface.part({0, 0, whole.right, whole.bottom}), polygon, planes, rect, table);
}

/// Paints `count` corners, given by corner_at(index), as a fan of pieces with up to `piece_size` each.
template <class CornerAt>
void paint_fan(const Surface& surface, const raster::Paint& look, std::size_t count, std::size_t piece_size,
               CornerAt corner_at) {
    Polygon polygon;
    polygon.paint = look;
    polygon.paint.plain_affine = true;
    for (std::size_t next = 1; next + 1 < count; next += piece_size - 2) {
        const std::span corners = std::span{polygon.corners}.first(std::min(piece_size, count - next + 1));
        std::int64_t clockwise_area = 0;
        corners[0] = corner_at(0);
        for (std::size_t i = 1; i < corners.size(); ++i) {
            corners[i] = corner_at(next + i - 1);
            const Point first = corners[0].point;
            const Point from = corners[i - 1].point;
            const Point to = corners[i].point;
            clockwise_area += std::int64_t{from.x - first.x} * (to.y - first.y) -
                              std::int64_t{from.y - first.y} * (to.x - first.x);
        }
        if (clockwise_area > 0) {
            std::ranges::reverse(corners);
        }
        polygon.count = static_cast<int>(corners.size());
        paint(surface, polygon);
    }
}

/// Whether the corners make a parallelogram in position, texture and colour, which needs no cutting up.
bool is_parallelogram(std::span<const ScreenVertex> corners) {
    const auto balanced = [&](auto value) {
        return std::int64_t{value(corners[0])} + value(corners[2]) ==
               std::int64_t{value(corners[1])} + value(corners[3]);
    };
    return corners.size() == 4 && balanced([](const ScreenVertex& at) { return to_point(at.position).x; }) &&
           balanced([](const ScreenVertex& at) { return to_point(at.position).y; }) &&
           balanced([](const ScreenVertex& at) { return at.uv.x.raw; }) &&
           balanced([](const ScreenVertex& at) { return at.uv.y.raw; }) &&
           balanced([](const ScreenVertex& at) { return at.colour.red; }) &&
           balanced([](const ScreenVertex& at) { return at.colour.green; }) &&
           balanced([](const ScreenVertex& at) { return at.colour.blue; }) &&
           balanced([](const ScreenVertex& at) { return at.alpha; });
}

raster::Colouring colouring_of(Tint tint, Colour first, bool textured) {
    if (tint == Tint::material && (!textured || first == white)) {
        return raster::Colouring::uniform;
    }
    const bool grey = tint == Tint::material ? raster::is_grey(first) : tint == Tint::corner_grey;
    return textured && grey ? raster::Colouring::grey : raster::Colouring::rgb;
}

/// There are at least three corners. `texture` may be null.
bool draw(const Surface& surface, std::span<const ScreenVertex> corners, const Texture* texture,
          Vec2 uv_origin, const Finish& finish) {
    const Tint tint = raster::cheapest_tint(corners, corners[0].colour);
    const raster::Recipe recipe{.texture = texture,
                                .colouring = colouring_of(tint, corners[0].colour, texture != nullptr),
                                .blend = finish.blend,
                                .alpha = finish.alpha,
                                .corner_alpha = tint == Tint::corner_rgba,
                                .keyed = finish.keyed};
    raster::Plan plan;
    raster::Paint look;
    if (any(plan.make(surface, {}, recipe, look))) {
        return false;
    }
    look.pixel = surface.format->basics->encode(surface, corners[0].colour);

    const bool whole = look.is_flat() || is_parallelogram(corners);
    paint_fan(surface, look, corners.size(), whole ? max_face_corners : 3, [&](std::size_t index) {
        const ScreenVertex& vertex = corners[index];
        const Slots& slots = plan.slots();
        Corner corner{{to_point(vertex.position), 1}, {}};
        corner.values.fill(raster::padding_value);
        if (slots.uv != Slots::none) {
            plan.uv_scale().set(corner.values.data(), vertex.uv - uv_origin);
        }
        if (slots.shade != Slots::none) {
            corner.values[slots.shade] = raster::level_value<5>(vertex.colour.green, raster::full_brightness);
        }
        if (slots.rgb != Slots::none) {
            raster::set_tint(&corner.values[slots.rgb], vertex.colour, raster::full_brightness);
        }
        if (slots.alpha != Slots::none) {
            corner.values[slots.alpha] =
                raster::level_value<5>(raster::product(vertex.alpha, finish.alpha), raster::full_brightness);
        }
        return corner;
    });
    return true;
}

} // namespace

void fill_polygon(const Surface& surface, std::span<const Vec2> corners, Colour colour) {
    raster::Paint look;
    look.filler = surface.format->flat;
    look.pixel = surface.format->basics->encode(surface, colour);
    paint_fan(surface, look, corners.size(), max_face_corners, [&](std::size_t index) {
        return Corner{{to_point(corners[index]), 1}, {}};
    });
}

bool draw_polygon(const Surface& surface, std::span<const ScreenVertex> corners, const Finish& finish) {
    return corners.size() < 3 || draw(surface, corners, nullptr, {}, finish);
}

bool draw_polygon(const Surface& surface, std::span<const ScreenVertex> corners, const Texture& texture,
                  const Finish& finish) {
    if (corners.size() < 3) {
        return true;
    }
    const raster::UvRange range{corners};
    return range.fits(texture.shape) && draw(surface, corners, &texture, range.origin(texture.shape), finish);
}

} // namespace daub

#include "geometry/clipper.hpp"

namespace daub::geometry {
namespace {

enum Plane : std::uint8_t {
    near_plane,
    far_plane,
    left_plane,
    right_plane,
    top_plane,
    bottom_plane,
    plane_count
};

/// Half of how far inside a plane a point is. Halved first, since the whole may not fit.
[[gnu::always_inline]] inline std::int32_t height(const Projection& projection, const Ints& point,
                                                  unsigned plane) {
    const std::int32_t w = projection.w(point) >> 1;
    switch (plane) {
    case near_plane:
        return (point.z >> 1) - (projection.near_z >> 1);
    case far_plane:
        return (projection.far_z >> 1) - (point.z >> 1);
    case left_plane:
        return w + (point.x >> 1);
    case right_plane:
        return w - (point.x >> 1);
    case top_plane:
        return w + (point.y >> 1);
    default:
        return w - (point.y >> 1);
    }
}

[[gnu::always_inline]] inline Ints place_of(const raster::Corner& vertex) {
    return {vertex.point.x, vertex.point.y, vertex.depth};
}

unsigned outside_planes(const Projection& projection, const Ints& point) {
    unsigned planes = 0;
#pragma GCC unroll 6
    for (unsigned plane = 0; plane < plane_count; ++plane) {
        planes |= (height(projection, point, plane) < 0 ? 1U : 0U) << plane;
    }
    return planes;
}

} // namespace

// Always worked out from the inside end, so that two faces agree on the edge that they share.
void Clipper::cross(const Vertex& inside, const Vertex& outside, std::int32_t inside_height,
                    std::int32_t outside_height, std::size_t value_count, Vertex& vertex) {
    const std::uint32_t whole =
        static_cast<std::uint32_t>(inside_height) - static_cast<std::uint32_t>(outside_height);
    const int zeros = leading_zeros(whole);
    const auto part = static_cast<std::int32_t>(static_cast<std::uint32_t>(inside_height) << zeros >> 1);
    const auto share = static_cast<std::int32_t>(
        std::min<std::int64_t>(std::int64_t{part} * fine_reciprocal(whole << zeros) >> 30, 1 << 30));
    const auto between = [share](std::int32_t from, std::int32_t to) {
        return static_cast<std::int32_t>(
            (std::int64_t{from} * ((1 << 30) - share) + std::int64_t{to} * share) >> 30);
    };
    vertex.point = {between(inside.point.x, outside.point.x), between(inside.point.y, outside.point.y)};
    vertex.depth = between(inside.depth, outside.depth);
    for (std::size_t i = 0; i < value_count; ++i) {
        vertex.values[i] = between(inside.values[i], outside.values[i]);
    }
}

bool Clipper::clip(const Projection& projection, const Window& window, const Ints* points,
                   raster::Polygon& polygon) {
    unsigned any_outside = 0;
    unsigned all_outside = ~0U;
    for (int i = 0; i < polygon.count; ++i) {
        const unsigned planes = outside_planes(projection, points[i]);
        any_outside |= planes;
        all_outside &= planes;
    }
    if (all_outside != 0) {
        return false;
    }

    Vertex* from = polygon.corners.data();
    Vertex* to = buffer_.data();
    int count = polygon.count;
    const std::size_t value_count = polygon.paint.value_count;
    for (int i = 0; i < count; ++i) {
        from[i].point = {points[i].x, points[i].y};
        from[i].depth = points[i].z;
    }
    for (; any_outside != 0; any_outside &= any_outside - 1) {
        const auto plane = static_cast<unsigned>(std::countr_zero(any_outside));
        int kept = 0;
        const Vertex* previous = from + count - 1;
        std::int32_t previous_height = height(projection, place_of(*previous), plane);
        // Rounding can dent a polygon so that it crosses a plane more than twice, hence the limits.
        for (const Vertex* vertex = from; vertex != from + count && kept < raster::max_corners; ++vertex) {
            const std::int32_t vertex_height = height(projection, place_of(*vertex), plane);
            if (previous_height >= 0 && vertex_height < 0) {
                cross(*previous, *vertex, previous_height, vertex_height, value_count, to[kept++]);
            } else if (previous_height < 0 && vertex_height >= 0) {
                cross(*vertex, *previous, vertex_height, previous_height, value_count, to[kept++]);
            }
            if (vertex_height >= 0 && kept < raster::max_corners) {
                raster::copy_corner(*vertex, value_count, to[kept++]);
            }
            previous = vertex;
            previous_height = vertex_height;
        }
        if (kept < 3) {
            return false;
        }
        count = kept;
        std::swap(from, to);
    }

    polygon.count = count;
    for (int i = 0; i < count; ++i) {
        Ints point = place_of(from[i]);
        point.z = std::max(std::min(point.z, projection.far_z), projection.near_z);
        const std::int32_t w = projection.w(point);
        point.x = std::clamp(point.x, -w, w);
        point.y = std::clamp(point.y, -w, w);
        raster::Corner& corner = polygon.corners[static_cast<std::size_t>(i)];
        corner.point = window.to_screen(point, w);
        corner.depth = point.z;
        raster::copy_values(from[i].values, value_count, corner.values);
    }
    return true;
}

} // namespace daub::geometry

// The convex polygons that every stage of the mesh compiler works on.
#pragma once

#include "source/scene.hpp"

#include <daub/material.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

namespace daub::compile {

/// The distance between neighbouring Fixed values.
inline constexpr double quantum = 1.0 / 65536;

/// Points closer than this to a plane or an edge lie on it.
inline constexpr double thickness = 3 * quantum;

struct Plane {
    glm::dvec3 normal{}; ///< Unit.
    double offset = 0;

    static Plane through(const glm::dvec3& point, const glm::dvec3& normal) {
        return {normal, glm::dot(normal, point)};
    }

    [[nodiscard]] double height(const glm::dvec3& point) const { return glm::dot(normal, point) - offset; }
};

struct Range {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void add(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

struct Bounds {
    glm::dvec3 low{HUGE_VAL};
    glm::dvec3 high{-HUGE_VAL};

    void add(const glm::dvec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }

    [[nodiscard]] glm::dvec3 size() const { return high - low; }
    [[nodiscard]] glm::dvec3 centre() const { return (low + high) / 2.0; }

    [[nodiscard]] int longest_axis() const {
        const glm::dvec3 sides = size();
        if (sides.x >= sides.y && sides.x >= sides.z) {
            return 0;
        }
        return sides.y >= sides.z ? 1 : 2;
    }
};

/// What a polygon's surface is made of. Its corners' colours multiply the texture.
struct Look {
    std::uint16_t texture = no_texture;
    bool lit = false;
    bool grey = false;          ///< The corners' colours are grey, and the texture is indexed.
    bool keeps_corners = false; ///< As in Treatment.
    /// Where u or v cannot be shifted by whole repeats, because it clamps or will be transformed.
    glm::bvec2 pinned{false};
    Finish finish{}; ///< Its alpha is in the corners.

    /// Of a step in texture coordinates, the part that changes nothing.
    [[nodiscard]] glm::dvec2 free_part(const glm::dvec2& repeats) const {
        return glm::mix(repeats, glm::dvec2{0}, pinned);
    }

    friend bool operator==(const Look&, const Look&) = default;
};

/// Counter-clockwise from the front, with attributes that are linear across it.
struct Polygon {
    std::vector<source::Vertex> corners;
    Plane plane;
    double warp = 0; ///< How far its corners lie off the plane.
    Look look;
    std::size_t rank = 0; ///< Of two polygons that lie on each other, the higher shows.
    /// A corner that pokes this far through a plane is too little to see, and is not worth a cut.
    double slack = 0;
    bool seamless = false;            ///< As in daub::Face.
    std::vector<Polygon> halves = {}; ///< The two triangles of a bent quad; none otherwise.

    /// The flat parts.
    [[nodiscard]] std::span<const Polygon> facets() const {
        return halves.empty() ? std::span{this, 1} : std::span{halves};
    }

    [[nodiscard]] const glm::dvec3& position(std::size_t corner) const {
        return corners[corner < corners.size() ? corner : corner % corners.size()].position;
    }

    [[nodiscard]] Range heights(const Plane& other) const {
        Range range;
        for (const source::Vertex& corner : corners) {
            range.add(other.height(corner.position));
        }
        return range;
    }

    /// The mean of the corners.
    [[nodiscard]] glm::dvec3 centre() const;

    /// Along the normal, as long as the area.
    [[nodiscard]] glm::dvec3 area_vector() const;

    [[nodiscard]] double area() const { return glm::length(area_vector()); }

    /// Sets `plane` and `warp` from the corners, which must enclose some area.
    void fit_plane();

    /// Whether a corner lies on the line between its neighbours.
    [[nodiscard]] bool is_straight(std::size_t corner) const;
};

using Polygons = std::vector<Polygon>;

/// A polygon with a ball round it, for testing against many planes.
struct Balled {
    explicit Balled(const Polygon& own);

    /// As Polygon::heights, but only bounds if the polygon is more than `margin` clear of the plane.
    [[nodiscard]] Range heights(const Plane& plane, double margin) const {
        const double middle = plane.height(centre);
        return std::abs(middle) > radius + margin ? Range{middle - radius, middle + radius}
                                                  : polygon->heights(plane);
    }

    const Polygon* polygon;
    glm::dvec3 centre;
    double radius = 0;
};

/// Replaces each bent quad with its halves, and tells whether there were any.
bool unpair(Polygons& polygons);

Bounds bounds_of(std::span<const Polygon> polygons);

source::Vertex mix(const source::Vertex& a, const source::Vertex& b, double share);

/// The parts above and below 0 of a quantity that is linear across the polygon, given at its corners.
/// Corners within `tolerance` of 0 go to both. It must have corners beyond that on each side.
std::pair<Polygon, Polygon> cut(const Polygon& polygon, std::span<const double> heights, double tolerance);

} // namespace daub::compile

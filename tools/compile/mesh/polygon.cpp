#include "compile/mesh/polygon.hpp"

namespace daub::compile {

glm::dvec3 Polygon::centre() const {
    glm::dvec3 sum{};
    for (const source::Vertex& corner : corners) {
        sum += corner.position;
    }
    return sum / static_cast<double>(corners.size());
}

glm::dvec3 Polygon::area_vector() const {
    glm::dvec3 sum{};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        sum += glm::cross(position(i - 1) - position(0), position(i) - position(0));
    }
    return sum / 2.0;
}

void Polygon::fit_plane() {
    plane = Plane::through(centre(), glm::normalize(area_vector()));
    const Range range = heights(plane);
    warp = std::max(-range.low, range.high);
}

bool Polygon::is_straight(std::size_t corner) const {
    const glm::dvec3& before = position(corner + corners.size() - 1);
    const glm::dvec3 chord = position(corner + 1) - before;
    return glm::length(glm::cross(chord, position(corner) - before)) <= thickness / 2 * glm::length(chord);
}

Balled::Balled(const Polygon& own) : polygon{&own}, centre{own.centre()} {
    for (const source::Vertex& corner : own.corners) {
        radius = std::max(radius, glm::distance(corner.position, centre));
    }
}

bool unpair(Polygons& polygons) {
    Polygons flat;
    for (const Polygon& polygon : polygons) {
        std::ranges::copy(polygon.facets(), std::back_inserter(flat));
    }
    polygons.swap(flat);
    return flat.size() != polygons.size();
}

Bounds bounds_of(std::span<const Polygon> polygons) {
    Bounds bounds;
    for (const Polygon& polygon : polygons) {
        for (const source::Vertex& corner : polygon.corners) {
            bounds.add(corner.position);
        }
    }
    return bounds;
}

source::Vertex mix(const source::Vertex& a, const source::Vertex& b, double share) {
    // The normal is left short, which keeps the light along the edge what it was.
    const auto between = [share](const auto& from, const auto& to) { return from + (to - from) * share; };
    return {between(a.position, b.position), between(a.normal, b.normal), between(a.uv, b.uv),
            between(a.colour, b.colour), between(a.alpha, b.alpha)};
}

std::pair<Polygon, Polygon> cut(const Polygon& polygon, std::span<const double> heights, double tolerance) {
    Polygon above{{},           polygon.plane, polygon.warp,    polygon.look,
                  polygon.rank, polygon.slack, polygon.seamless};
    Polygon below = above;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const std::size_t next = (i + 1) % heights.size();
        if (heights[i] >= -tolerance) {
            above.corners.push_back(polygon.corners[i]);
        }
        if (heights[i] <= tolerance) {
            below.corners.push_back(polygon.corners[i]);
        }
        if (std::min(heights[i], heights[next]) < -tolerance &&
            std::max(heights[i], heights[next]) > tolerance) {
            const source::Vertex crossing =
                mix(polygon.corners[i], polygon.corners[next], heights[i] / (heights[i] - heights[next]));
            above.corners.push_back(crossing);
            below.corners.push_back(crossing);
        }
    }
    return {std::move(above), std::move(below)};
}

} // namespace daub::compile

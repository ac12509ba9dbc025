#include "compile/mesh/partition.hpp"

#include <functional>

namespace daub::compile {
namespace {

enum class Side : std::uint8_t { front, back, both };

double tolerance_of(const Polygon& polygon) {
    return thickness + polygon.warp;
}

Side side_of(const Polygon& polygon, const Plane& plane) {
    const Range range = polygon.heights(plane);
    const bool front = range.high > tolerance_of(polygon);
    const bool back = range.low < -tolerance_of(polygon);
    if (front != back) {
        return front ? Side::front : Side::back;
    }
    if (front) {
        return Side::both;
    }
    return glm::dot(polygon.plane.normal, plane.normal) > 0 ? Side::back : Side::front;
}

/// At most about `count` of the polygons, spread over the list without following any pattern in it.
std::vector<const Polygon*> some_of(std::span<const Polygon> polygons, std::size_t count) {
    std::vector<const Polygon*> chosen;
    constexpr std::size_t large_prime = 2'654'435'761;
    for (std::size_t i = 0; i < std::min(count, polygons.size()); ++i) {
        chosen.push_back(&polygons[i * large_prime % polygons.size()]);
    }
    return chosen;
}

/// Planes that models tend to have few polygons across: those of faces, those that stand on their edges,
/// and axis planes through their corners.
std::vector<Plane> candidates(std::span<const Polygon> polygons) {
    std::vector<Plane> planes;
    std::vector<const Polygon*> chosen = some_of(polygons, 256);
    constexpr std::size_t any_count = 24;
    constexpr std::size_t large_count = 8;
    if (chosen.size() > any_count + large_count) {
        std::stable_sort(chosen.begin() + any_count, chosen.end(),
                         [](const Polygon* a, const Polygon* b) { return a->area() > b->area(); });
        chosen.resize(any_count + large_count);
    }
    for (const Polygon* polygon : chosen) {
        planes.push_back(polygon->plane);
        const std::size_t corner = planes.size();
        const glm::dvec3& point = polygon->position(corner);
        const glm::dvec3 edge = polygon->position(corner + 1) - point;
        for (const glm::dvec3& upright : {polygon->plane.normal, glm::dvec3{0, 1, 0}}) {
            if (const glm::dvec3 normal = glm::cross(edge, upright); glm::length(normal) > 100 * thickness) {
                planes.push_back(Plane::through(point, glm::normalize(normal)));
            }
        }
        for (int axis = 0; axis < 3; ++axis) {
            planes.push_back(Plane::through(point, glm::dmat3{1}[axis]));
        }
    }
    return planes;
}

} // namespace

std::optional<Partition> choose_partition(std::span<const Polygon> polygons) {
    const std::vector<const Polygon*> sample = some_of(polygons, 1024);
    std::optional<Partition> best;
    double least_cost = HUGE_VAL;
    for (const Plane& plane : candidates(polygons)) {
        std::array<std::size_t, 3> counts{};
        for (const Polygon* polygon : sample) {
            ++counts[static_cast<std::size_t>(side_of(*polygon, plane))];
        }
        const auto [front, back, both] = counts;
        // Cuts are paid for by what the plane separates. The constant favours balance among clean planes.
        const double separated = static_cast<double>(std::min(front, back)) + static_cast<double>(both) / 4;
        const double cost = (static_cast<double>(both) + 0.5) / separated;
        if (separated > 0 && cost < least_cost) {
            least_cost = cost;
            best = {plane, both, separated / static_cast<double>(sample.size())};
        }
    }
    return best;
}

std::pair<Polygons, Polygons> divide(Polygons polygons, const Plane& plane) {
    Polygons front;
    Polygons back;
    for (Polygon& polygon : polygons) {
        if (const Side side = side_of(polygon, plane); side != Side::both) {
            (side == Side::front ? front : back).push_back(std::move(polygon));
            continue;
        }
        std::vector<double> heights;
        for (const source::Vertex& corner : polygon.corners) {
            heights.push_back(plane.height(corner.position));
        }
        auto [above, below] = cut(polygon, heights, tolerance_of(polygon));
        front.push_back(std::move(above));
        back.push_back(std::move(below));
    }
    return {std::move(front), std::move(back)};
}

} // namespace daub::compile

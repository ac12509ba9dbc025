#include "compile/mesh/partition.hpp"

#include "compile/mesh/occlusion.hpp"

namespace daub::compile {
namespace {

enum class Side : std::uint8_t { front, back, both };

double tolerance_of(const Polygon& polygon) {
    return thickness + (polygon.halves.empty() ? polygon.warp : 0);
}

bool lies_in(const Polygon& polygon, const Plane& plane) {
    const Polygon& facet = polygon.facets().front();
    return std::abs(glm::dot(facet.plane.normal, plane.normal)) > 0.9999 &&
           std::abs(plane.height(facet.position(0))) <= tolerance_of(facet);
}

Side side_of(const Polygon& polygon, const Plane& plane) {
    const Range range = polygon.heights(plane);
    const auto reaches = [&](double out, double in) {
        return out > tolerance_of(polygon) && (out > polygon.slack || in <= 4 * out);
    };
    const bool front = reaches(range.high, -range.low);
    const bool back = reaches(-range.low, range.high);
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
        planes.push_back(polygon->facets().front().plane);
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

/// Best first.
std::vector<Partition> ranked_partitions(std::span<const Polygon> polygons) {
    std::vector<Balled> sample;
    for (const Polygon* polygon : some_of(polygons, 1024)) {
        // Beyond this a polygon is on one side, whatever its shape.
        sample.emplace_back(*polygon).radius += polygon->slack + 2 * (thickness + polygon->warp);
    }
    std::vector<const Polygon*> near(sample.size() + 1);
    std::vector<Partition> partitions;
    for (const Plane& plane : candidates(polygons)) {
        std::array<std::size_t, 3> counts{};
        bool holds_a_face = false;
        std::size_t near_count = 0;
        for (const Balled& ball : sample) {
            const double height = plane.height(ball.centre);
            counts[static_cast<std::size_t>(Side::front)] += height > ball.radius ? 1 : 0;
            counts[static_cast<std::size_t>(Side::back)] += height < -ball.radius ? 1 : 0;
            near[near_count] = ball.polygon;
            near_count += std::abs(height) <= ball.radius ? 1U : 0U;
        }
        for (const Polygon* polygon : std::span{near}.first(near_count)) {
            ++counts[static_cast<std::size_t>(side_of(*polygon, plane))];
            holds_a_face = holds_a_face || lies_in(*polygon, plane);
        }
        const auto [front, back, both] = counts;
        // Only a face's own plane untangles what it cuts. Any other leaves the same tangle on both sides.
        const double separated =
            static_cast<double>(std::min(front, back)) + (holds_a_face ? static_cast<double>(both) / 2 : 0);
        if (separated > 0) {
            partitions.push_back({plane, both, separated / static_cast<double>(sample.size())});
        }
    }
    // Cuts are paid for by what the plane separates. The constant favours balance among clean planes.
    std::ranges::stable_sort(partitions, {}, [](const Partition& partition) {
        return (static_cast<double>(partition.cuts) + 0.5) / partition.balance;
    });
    const auto alike = [](const Partition& a, const Partition& b) {
        return a.cuts == b.cuts && a.balance == b.balance;
    };
    partitions.erase(std::unique(partitions.begin(), partitions.end(), alike), partitions.end());
    return partitions;
}

} // namespace

std::optional<Partition> choose_partition(std::span<const Polygon> polygons) {
    const std::vector<Partition> ranked = ranked_partitions(polygons);
    return ranked.empty() ? std::nullopt : std::optional{ranked.front()};
}

std::optional<Plane> choose_untangling_plane(const Polygons& tangle) {
    constexpr std::size_t promising = 6;
    std::vector<Plane> planes;
    for (const Partition& partition : ranked_partitions(tangle)) {
        if (planes.size() < promising) {
            planes.push_back(partition.plane);
        }
    }
    for (const Polygon* polygon : some_of(tangle, 2 * promising)) {
        planes.push_back(polygon->facets().front().plane);
    }
    std::optional<Plane> best;
    double least_cost = HUGE_VAL;
    for (const Plane& plane : planes) {
        const auto [front, back] = divide(tangle, plane);
        // The polygons now, and a guess at the cuts that the tangles left will take.
        auto cost = static_cast<double>(front.size() + back.size());
        for (const Polygons* side : {&front, &back}) {
            for (const std::vector<std::size_t>& group : order_groups(*side, {})) {
                cost += group.size() > 1 ? 0.3 * std::pow(static_cast<double>(group.size()), 1.3) : 0;
            }
        }
        if (!front.empty() && !back.empty() && cost < least_cost) {
            least_cost = cost;
            best = plane;
        }
    }
    return best;
}

std::pair<Polygons, Polygons> divide(Polygons polygons, const Plane& plane) {
    Polygons front;
    Polygons back;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        Polygon polygon = std::move(polygons[i]);
        if (const Side side = side_of(polygon, plane); side != Side::both) {
            (side == Side::front ? front : back).push_back(std::move(polygon));
            continue;
        }
        if (!polygon.halves.empty()) {
            std::ranges::move(polygon.halves, std::back_inserter(polygons));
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

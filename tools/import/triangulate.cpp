#include "import/triangulate.hpp"

#include <algorithm>

namespace daub::import {
namespace {

// Positive for a turn to the left.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Drops the axis that the polygon faces most, so that it runs counter-clockwise.
std::vector<glm::dvec2> flatten(std::span<const glm::dvec3> corners) {
    const glm::dvec3 normal = polygon_normal(corners);
    const int axis = std::ranges::max(std::array{0, 1, 2}, {}, [&](int i) { return std::abs(normal[i]); });
    std::vector<glm::dvec2> points;
    for (const glm::dvec3& corner : corners) {
        points.emplace_back(corner[(axis + 1) % 3] * (normal[axis] < 0 ? -1 : 1), corner[(axis + 2) % 3]);
    }
    return points;
}

// The corners that have not been cut off yet.
class Ring {
public:
    explicit Ring(std::vector<glm::dvec2> points) : points_{std::move(points)} {
        const std::size_t count = points_.size();
        for (std::size_t i = 0; i < count; ++i) {
            links_.push_back({(i + count - 1) % count, i, (i + 1) % count});
            if (bend(i) <= 0) {
                dents_.push_back(i);
            }
        }
    }

    [[nodiscard]] std::size_t next(std::size_t corner) const { return links_[corner][2]; }

    // Only a dent can lie inside an ear.
    bool is_ear(std::size_t corner, Budget& corner_tests) const {
        const glm::dvec2& a = points_[links_[corner][0]];
        const glm::dvec2& b = points_[corner];
        const glm::dvec2& c = points_[next(corner)];
        corner_tests.spend(1);
        if (bend(corner) <= 0) {
            return a == b || b == c;
        }
        corner_tests.spend(dents_.size());
        return std::ranges::none_of(dents_, [&](std::size_t dent) {
            const glm::dvec2& p = points_[dent];
            return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b &&
                   p != c && links_[dent][1] == dent;
        });
    }

    std::array<std::size_t, 3> cut(std::size_t corner) {
        const std::array<std::size_t, 3> ear = links_[corner];
        links_[ear[0]][2] = ear[2];
        links_[ear[2]][0] = ear[0];
        links_[corner][1] = points_.size();
        return ear;
    }

private:
    [[nodiscard]] double bend(std::size_t corner) const {
        return turn(points_[links_[corner][0]], points_[corner], points_[next(corner)]);
    }

    std::vector<glm::dvec2> points_;
    std::vector<std::array<std::size_t, 3>> links_; // Previous, itself until it is cut off, next.
    std::vector<std::size_t> dents_;
};

} // namespace

glm::dvec3 polygon_normal(std::span<const glm::dvec3> corners) {
    glm::dvec3 sum{0};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        sum += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    return sum;
}

std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::dvec3> corners,
                                                    Budget& corner_tests) {
    if (corners.size() == 3) {
        return {{0, 1, 2}};
    }
    Ring ring{flatten(corners)};
    std::vector<std::array<std::size_t, 3>> triangles;
    std::size_t corner = 1;
    std::size_t misses = 0;
    for (std::size_t left = corners.size(); left >= 3;) {
        // After a whole lap with no ear, the rest is a line or crosses itself, and any cut will do.
        const bool hopeless = misses >= left;
        if (hopeless || left == 3 || ring.is_ear(corner, corner_tests)) {
            triangles.push_back(ring.cut(corner));
            misses = hopeless ? misses : 0;
            --left;
        } else {
            ++misses;
        }
        corner = ring.next(corner);
    }
    return triangles;
}

} // namespace daub::import

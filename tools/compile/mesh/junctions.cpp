#include "compile/mesh/junctions.hpp"

#include "compile/mesh/grid.hpp"

#include <unordered_set>

namespace daub::compile {
namespace {

/// A corner that a cut took to lie on its plane may be `thickness` off it, and snapping then moves both it
/// and the edge.
constexpr double reach = thickness + 2 * quantum;

/// A k-d tree in an array: each range has its dividing point in the middle.
class PointIndex {
public:
    explicit PointIndex(const std::unordered_set<GridPoint>& points) {
        for (const GridPoint& point : points) {
            nodes_.push_back({glm::dvec3{point} * quantum});
        }
        arrange(nodes_);
    }

    /// The points that lie on the edge between its ends, each with how far along it is.
    [[nodiscard]] std::vector<std::pair<double, glm::dvec3>> on_edge(const glm::dvec3& from,
                                                                     const glm::dvec3& to) const {
        std::vector<std::pair<double, glm::dvec3>> found;
        search(nodes_, from, to, {0, 1}, found);
        std::ranges::sort(found, {}, [](const auto& entry) {
            return std::tuple{entry.first, entry.second.x, entry.second.y, entry.second.z};
        });
        return found;
    }

private:
    struct Node {
        glm::dvec3 point;
        int axis = 0;
    };

    static void arrange(std::span<Node> nodes) {
        if (nodes.size() < 2) {
            return;
        }
        Bounds bounds;
        for (const Node& node : nodes) {
            bounds.add(node.point);
        }
        const int axis = bounds.longest_axis();
        const std::size_t middle = nodes.size() / 2;
        std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(middle), {},
                                 [axis](const Node& node) { return node.point[axis]; });
        nodes[middle].axis = axis;
        arrange(nodes.first(middle));
        arrange(nodes.subspan(middle + 1));
    }

    /// `part` is the stretch of the edge that comes near these nodes.
    static void search(std::span<const Node> nodes, const glm::dvec3& from, const glm::dvec3& to, Range part,
                       std::vector<std::pair<double, glm::dvec3>>& found) {
        if (nodes.empty() || part.low > part.high) {
            return;
        }
        const std::size_t middle = nodes.size() / 2;
        const Node& node = nodes[middle];
        const glm::dvec3 edge = to - from;
        const double along = glm::dot(node.point - from, edge) / glm::dot(edge, edge);
        if (along > 0 && along < 1 && node.point != to &&
            glm::distance(from + edge * along, node.point) <= reach) {
            found.emplace_back(along, node.point);
        }
        for (const double side : {-1.0, 1.0}) {
            const double start = (from[node.axis] - node.point[node.axis]) * side + reach;
            const double rate = edge[node.axis] * side;
            Range near = part;
            if (rate > 0) {
                near.low = std::max(near.low, -start / rate);
            } else if (rate < 0) {
                near.high = std::min(near.high, -start / rate);
            } else if (start < 0) {
                continue;
            }
            search(side < 0 ? nodes.first(middle) : nodes.subspan(middle + 1), from, to, near, found);
        }
    }

    std::vector<Node> nodes_;
};

/// Corners on a straight edge go; those that a neighbour needs will come back.
void tidy(Polygon& polygon) {
    if (!polygon.halves.empty()) {
        return;
    }
    for (source::Vertex& corner : polygon.corners) {
        corner.position = snapped(corner.position);
    }
    for (std::size_t i = 0; i < polygon.corners.size() && polygon.corners.size() >= 3;) {
        if (polygon.position(i) == polygon.position(i + 1) ||
            (polygon.corners.size() > 3 && polygon.is_straight(i))) {
            polygon.corners.erase(polygon.corners.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
}

void add_junctions(Polygon& polygon, const PointIndex& index) {
    std::vector<source::Vertex> corners;
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
        const source::Vertex& from = polygon.corners[i];
        const source::Vertex& to = polygon.corners[(i + 1) % polygon.corners.size()];
        corners.push_back(from);
        for (const auto& [along, point] : index.on_edge(from.position, to.position)) {
            corners.emplace_back(mix(from, to, along)).position = point;
        }
    }
    polygon.corners = std::move(corners);
}

/// Halves a polygon along diagonals until each part has few enough corners.
void add_parts(Polygon polygon, Polygons& parts) {
    const std::size_t count = polygon.corners.size();
    if (count <= max_face_corners) {
        parts.push_back(std::move(polygon));
        return;
    }
    // Both ends of a diagonal on one straight edge would give a part with no area, so it starts at the corner
    // that makes the widest triangle with the middle of the rest.
    const auto width = [&](std::size_t i) {
        const glm::dvec3 diagonal = polygon.position(i + count / 2) - polygon.position(i);
        const auto side = [&](std::size_t j) {
            return glm::length(glm::cross(diagonal, polygon.position(j) - polygon.position(i)));
        };
        return std::min(side(i + count / 4), side(i + 3 * count / 4));
    };
    std::size_t start = 0;
    for (std::size_t i = 1; i < count; ++i) {
        start = width(i) > width(start) ? i : start;
    }
    std::rotate(polygon.corners.begin(), polygon.corners.begin() + static_cast<std::ptrdiff_t>(start),
                polygon.corners.end());
    Polygon rest = polygon;
    rest.corners.erase(rest.corners.begin() + 1,
                       rest.corners.begin() + static_cast<std::ptrdiff_t>(count / 2));
    polygon.corners.resize(count / 2 + 1);
    add_parts(std::move(polygon), parts);
    add_parts(std::move(rest), parts);
}

} // namespace

void mend_junctions(Tree& tree) {
    std::unordered_set<GridPoint> points;
    tree.for_each_leaf([&](Tree& leaf) {
        std::ranges::for_each(leaf.polygons, tidy);
        std::erase_if(leaf.polygons, [](const Polygon& polygon) { return polygon.corners.size() < 3; });
        for (const Polygon& polygon : leaf.polygons) {
            for (const source::Vertex& corner : polygon.corners) {
                points.insert(to_grid(corner.position));
            }
        }
    });
    const PointIndex index{points};
    tree.for_each_leaf([&](Tree& leaf) {
        Polygons parts;
        for (Polygon& polygon : leaf.polygons) {
            add_junctions(polygon, index);
            if (polygon.halves.empty() || polygon.corners.size() == 4) {
                add_parts(std::move(polygon), parts);
                continue;
            }
            for (Polygon& half : polygon.halves) {
                add_junctions(half, index);
                add_parts(std::move(half), parts);
            }
        }
        leaf.polygons = std::move(parts);
    });
}

} // namespace daub::compile

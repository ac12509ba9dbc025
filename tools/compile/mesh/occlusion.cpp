#include "compile/mesh/occlusion.hpp"

#include <glm/gtc/constants.hpp>

#include <queue>
#include <random>

namespace daub::compile {
namespace {

/// Whether, seen along a's normal, one of a's edges has all of b outside it.
bool has_edge_between(const Polygon& a, const Polygon& b) {
    for (std::size_t i = 0; i < a.corners.size(); ++i) {
        const glm::dvec3 outwards = glm::cross(a.position(i + 1) - a.position(i), a.plane.normal);
        if (const double length = glm::length(outwards);
            length > thickness &&
            b.heights(Plane::through(a.position(i), outwards / length)).low > -thickness) {
            return true;
        }
    }
    return false;
}

bool facet_can_hide(const Polygon& a, const Polygon& b) {
    const double tolerance = thickness + a.warp + b.warp;
    const auto only_pokes = [&, slack = std::min(a.slack, b.slack)](double out, double in) {
        return in > tolerance && (out <= tolerance || (out <= slack && in > 4 * out));
    };
    const Range a_over_b = a.heights(b.plane);
    if (only_pokes(a_over_b.high, -a_over_b.low)) {
        return false;
    }
    const Range b_over_a = b.heights(a.plane);
    // The plane of a small polygon is too uncertain to test a large one against, so either test will do.
    if (std::max(-a_over_b.low, a_over_b.high) <= tolerance ||
        std::max(-b_over_a.low, b_over_a.high) <= tolerance) {
        return a.rank > b.rank && glm::dot(a.plane.normal, b.plane.normal) > 0.5 && !has_edge_between(a, b) &&
               !has_edge_between(b, a);
    }
    return !only_pokes(-b_over_a.low, b_over_a.high);
}

using Graph = std::vector<std::vector<std::size_t>>;

Graph hidden_by_each(std::span<const Polygon> polygons) {
    Graph hidden(polygons.size());
    for (std::size_t a = 0; a < polygons.size(); ++a) {
        for (std::size_t b = 0; b < polygons.size(); ++b) {
            if (a != b && can_hide(polygons[a], polygons[b])) {
                hidden[a].push_back(b);
            }
        }
    }
    return hidden;
}

/// Each vertex's strongly connected component, by Tarjan's method.
class Components {
public:
    explicit Components(const Graph& graph)
        : graph_{graph}, found_(graph.size(), none), component_(graph.size(), none) {
        for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
            if (found_[vertex] == none) {
                visit(vertex);
            }
        }
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    std::size_t operator[](std::size_t vertex) const { return component_[vertex]; }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    std::size_t visit(std::size_t vertex) {
        std::size_t lowest = found_[vertex] = clock_++;
        open_.push_back(vertex);
        for (const std::size_t next : graph_[vertex]) {
            if (component_[next] == none) {
                lowest = std::min(lowest, found_[next] == none ? visit(next) : found_[next]);
            }
        }
        if (lowest == found_[vertex]) {
            for (; component_[vertex] == none; open_.pop_back()) {
                component_[open_.back()] = count_;
            }
            ++count_;
        }
        return lowest;
    }

    const Graph& graph_;
    std::vector<std::size_t> found_;
    std::vector<std::size_t> component_;
    std::vector<std::size_t> open_;
    std::size_t clock_ = 0;
    std::size_t count_ = 0;
};

bool is_hit(const Polygon& polygon, const glm::dvec3& from, const glm::dvec3& direction) {
    const double rate = glm::dot(polygon.plane.normal, direction);
    const double height = polygon.plane.height(from);
    if (rate <= 0 || height > thickness) {
        return false;
    }
    const glm::dvec3 point = from - direction * (height / rate);
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
        const glm::dvec3 turn =
            glm::cross(polygon.position(i + 1) - polygon.position(i), point - polygon.position(i));
        if (glm::dot(turn, polygon.plane.normal) < 0) {
            return false;
        }
    }
    return true;
}

/// The same numbers with every standard library.
class Dice {
public:
    double fraction() { return static_cast<double>(engine_()) / 4294967296.0; }

    glm::dvec3 direction() {
        const double z = 2 * fraction() - 1;
        const double angle = glm::two_pi<double>() * fraction();
        return {std::sqrt(1 - z * z) * std::cos(angle), std::sqrt(1 - z * z) * std::sin(angle), z};
    }

    glm::dvec3 point_on(const Polygon& polygon) {
        const std::size_t corner = engine_() % polygon.corners.size();
        const glm::dvec3 on_edge =
            glm::mix(polygon.position(corner), polygon.position(corner + 1), fraction());
        return glm::mix(polygon.centre(), on_edge, std::sqrt(fraction()));
    }

private:
    std::mt19937 engine_; // NOLINT(cert-*): the same scene must always convert the same way.
};

/// The share of views of `polygon`, weighted by how large it appears, in which it would be painted over
/// one of `hiders` that is in front of it.
double wrong_share(const Polygon& polygon, std::span<const Polygon* const> hiders, int sights, Dice& dice) {
    constexpr double off_axis = 0.5; // The sine of the angle between a line of sight and the camera's axis.
    std::vector<glm::dvec3> offsets;
    for (const Polygon* hider : hiders) {
        offsets.push_back(hider->centre() - polygon.centre());
    }
    int wrong = 0;
    for (int sight = 0; sight < sights && !hiders.empty(); ++sight) {
        const Polygon& facet = polygon.facets()[static_cast<std::size_t>(sight) % polygon.facets().size()];
        const glm::dvec3 point = dice.point_on(facet);
        const glm::dvec3 to_eye = glm::normalize(facet.plane.normal * 1.0001 + dice.direction());
        const glm::dvec3 backwards = to_eye + dice.direction() * off_axis;
        const auto blocks = [&](const Polygon& part) { return is_hit(part, point, to_eye); };
        for (std::size_t i = 0; i < hiders.size(); ++i) {
            if (glm::dot(offsets[i], backwards) <= 0 && std::ranges::any_of(hiders[i]->facets(), blocks)) {
                ++wrong;
                break;
            }
        }
    }
    return static_cast<double>(wrong) / sights;
}

} // namespace

void allow_slack(Polygons& polygons) {
    const double most = glm::length(bounds_of(polygons).size()) / 1000;
    for (Polygon& polygon : polygons) {
        polygon.slack = std::min(most, std::sqrt(polygon.area()) / 100);
    }
}

bool can_hide(const Polygon& a, const Polygon& b) {
    for (const Polygon& a_part : a.facets()) {
        for (const Polygon& b_part : b.facets()) {
            if (facet_can_hide(a_part, b_part)) {
                return true;
            }
        }
    }
    return false;
}

std::vector<std::vector<std::size_t>> order_groups(std::span<const Polygon> polygons,
                                                   const glm::dvec3& sweep) {
    const Graph hidden = hidden_by_each(polygons);
    const Components components{hidden};
    Graph members(components.count());
    std::vector<std::size_t> hiders_left(components.count());
    for (std::size_t a = 0; a < polygons.size(); ++a) {
        members[components[a]].push_back(a);
        for (const std::size_t b : hidden[a]) {
            hiders_left[components[b]] += components[a] != components[b] ? 1U : 0U;
        }
    }

    std::priority_queue<std::pair<double, std::size_t>> ready;
    const auto offer = [&](std::size_t component) {
        if (hiders_left[component] == 0) {
            ready.emplace(glm::dot(polygons[members[component].front()].centre(), sweep), component);
        }
    };
    for (std::size_t component = 0; component < components.count(); ++component) {
        offer(component);
    }
    Graph groups;
    while (!ready.empty()) {
        const std::size_t component = ready.top().second;
        ready.pop();
        for (const std::size_t a : groups.emplace_back(members[component])) {
            for (const std::size_t b : hidden[a]) {
                if (components[b] != component) {
                    --hiders_left[components[b]];
                    offer(components[b]);
                }
            }
        }
    }
    return groups;
}

bool depth_keys_suffice(std::span<const Polygon> polygons) {
    constexpr double most_wrong_of_one = 0.05;
    constexpr double most_wrong_of_all = 0.0002;

    std::vector<glm::dvec4> spheres;
    double area = 0;
    for (const Polygon& polygon : polygons) {
        glm::dvec4& sphere = spheres.emplace_back(polygon.centre(), 0);
        for (const source::Vertex& corner : polygon.corners) {
            sphere.w = std::max(sphere.w, glm::distance(corner.position, glm::dvec3{sphere}));
        }
        area += polygon.area();
    }
    // Enough in all to notice the share that is allowed.
    const int sights =
        std::max(64, static_cast<int>(8 / most_wrong_of_all / static_cast<double>(polygons.size())));
    Dice dice;
    double wrong_area = 0;
    std::vector<const Polygon*> hiders;
    for (std::size_t b = 0; b < polygons.size(); ++b) {
        hiders.clear();
        for (std::size_t a = 0; a < polygons.size(); ++a) {
            // Farther apart than this, the keys are always right.
            const double reach = 2.2 * (spheres[a].w + spheres[b].w);
            if (a != b && glm::distance(glm::dvec3{spheres[a]}, glm::dvec3{spheres[b]}) < reach &&
                can_hide(polygons[a], polygons[b])) {
                hiders.push_back(&polygons[a]);
            }
        }
        const double share = wrong_share(polygons[b], hiders, sights, dice);
        wrong_area += share * polygons[b].area();
        if (share > most_wrong_of_one || wrong_area > most_wrong_of_all * area) {
            return false;
        }
    }
    return true;
}

} // namespace daub::compile

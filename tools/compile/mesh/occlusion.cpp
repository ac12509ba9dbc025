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

/// A polygon's flat parts.
struct Facets {
    explicit Facets(const Polygon& polygon)
        : parts{Balled{polygon.facets().front()}, Balled{polygon.facets().back()}},
          count{polygon.facets().size()} {}

    [[nodiscard]] std::span<const Balled> all() const { return {parts.data(), count}; }

    std::array<Balled, 2> parts;
    std::size_t count;
};

/// Whether some eye that faces both sees part of one over part of the other.
struct Hiding {
    bool first = false; ///< Over the second.
    bool second = false;
};

Hiding hiding_of(const Balled& first, const Balled& second) {
    const Polygon& a = *first.polygon;
    const Polygon& b = *second.polygon;
    const double tolerance = thickness + a.warp + b.warp;
    const Range a_over_b = first.heights(b.plane, 2 * tolerance);
    const Range b_over_a = second.heights(a.plane, 2 * tolerance);
    const auto only_pokes = [&, slack = std::min(a.slack, b.slack)](double out, double in) {
        return in > tolerance && (out <= tolerance || (out <= slack && in > 4 * out));
    };
    const Hiding in_front{!only_pokes(a_over_b.high, -a_over_b.low),
                          !only_pokes(b_over_a.high, -b_over_a.low)};
    // The plane of a small polygon is too uncertain to test a large one against, so either test will do.
    if (std::max(-a_over_b.low, a_over_b.high) <= tolerance ||
        std::max(-b_over_a.low, b_over_a.high) <= tolerance) {
        const bool overlap = a.rank != b.rank && glm::dot(a.plane.normal, b.plane.normal) > 0.5 &&
                             !has_edge_between(a, b) && !has_edge_between(b, a);
        return {in_front.first && overlap && a.rank > b.rank, in_front.second && overlap && b.rank > a.rank};
    }
    return {in_front.first && !only_pokes(-b_over_a.low, b_over_a.high),
            in_front.second && !only_pokes(-a_over_b.low, a_over_b.high)};
}

Hiding hiding_of(const Facets& first, const Facets& second) {
    Hiding any;
    for (const Balled& a : first.all()) {
        for (const Balled& b : second.all()) {
            const Hiding parts = hiding_of(a, b);
            any = {any.first || parts.first, any.second || parts.second};
        }
    }
    return any;
}

/// For each vertex, those that its edges lead to, in rising order.
class Graph {
public:
    /// From each polygon to those that it can hide.
    explicit Graph(std::span<const Polygon> polygons)
        : size_{polygons.size()}, counts_(size_), ends_(size_ * size_) {
        const std::vector<Facets> facets(polygons.begin(), polygons.end());
        for (std::uint32_t a = 0; a < size_; ++a) {
            for (std::uint32_t b = a + 1; b < size_; ++b) {
                const Hiding hiding = hiding_of(facets[a], facets[b]);
                add_if(hiding.first, a, b);
                add_if(hiding.second, b, a);
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    std::span<const std::uint32_t> operator[](std::size_t vertex) const {
        return {&ends_[vertex * size_], counts_[vertex]};
    }

private:
    /// With no branch, since none could be foreseen.
    void add_if(bool wanted, std::size_t from, std::uint32_t to) {
        ends_[from * size_ + counts_[from]] = to;
        counts_[from] += wanted ? 1 : 0;
    }

    std::size_t size_;
    std::vector<std::size_t> counts_;
    std::vector<std::uint32_t> ends_;
};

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

bool is_hit(const Balled& facet, const glm::dvec3& from, const glm::dvec3& direction) {
    const glm::dvec3 to_centre = facet.centre - from;
    const double along = glm::dot(to_centre, direction);
    if (glm::dot(to_centre, to_centre) - along * along > facet.radius * facet.radius) {
        return false;
    }
    const Polygon& polygon = *facet.polygon;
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

/// The random numbers of one line of sight.
struct Throw {
    double round; ///< A polygon's edge, from 0 to 1.
    double out;   ///< From its centre to there.
    glm::dvec3 lean;
    glm::dvec3 off_axis;
};

/// The same with every standard library. Their count is a prime, so that polygons meet different runs of
/// them.
std::span<const Throw> throws() {
    static const std::vector<Throw> all = [] {
        std::mt19937 engine; // NOLINT(cert-*): the same scene must always convert the same way.
        const auto fraction = [&] { return static_cast<double>(engine()) / 4294967296.0; };
        const auto direction = [&] {
            const double z = 2 * fraction() - 1;
            const double angle = glm::two_pi<double>() * fraction();
            return glm::dvec3{std::sqrt(1 - z * z) * std::cos(angle), std::sqrt(1 - z * z) * std::sin(angle),
                              z};
        };
        std::vector<Throw> made(4093);
        std::ranges::generate(made, [&] {
            return Throw{fraction(), std::sqrt(fraction()), direction(), direction()};
        });
        return made;
    }();
    return all;
}

struct Hider {
    glm::dvec3 offset; ///< Of its centre from that of the polygon.
    const Facets* facets;
};

/// The share of views of a polygon, weighted by how large it appears, in which it would be painted over
/// one of `hiders` that is in front of it. `next` counts throws.
double wrong_share(const Facets& facets, std::span<const Hider> hiders, int sights, std::size_t& next) {
    constexpr double off_axis = 0.5; // The sine of the angle between a line of sight and the camera's axis.
    const std::span<const Throw> dice = throws();
    int wrong = 0;
    for (int sight = 0; sight < sights && !hiders.empty(); ++sight) {
        next = next + 1 < dice.size() ? next + 1 : 0;
        const Throw& luck = dice[next];
        const Balled& facet = facets.parts[static_cast<std::size_t>(sight % 2)];
        const Polygon& polygon = *facet.polygon;
        const double round = luck.round * static_cast<double>(polygon.corners.size());
        const auto corner = static_cast<std::size_t>(round);
        const glm::dvec3 on_edge = glm::mix(polygon.position(corner), polygon.position(corner + 1),
                                            round - static_cast<double>(corner));
        const glm::dvec3 point = glm::mix(facet.centre, on_edge, luck.out);
        const glm::dvec3 to_eye = glm::normalize(polygon.plane.normal * 1.0001 + luck.lean);
        const glm::dvec3 backwards = to_eye + luck.off_axis * off_axis;
        const auto blocks = [&](const Balled& part) { return is_hit(part, point, to_eye); };
        const auto spoils = [&](const Hider& hider) {
            return glm::dot(hider.offset, backwards) <= 0 && std::ranges::any_of(hider.facets->all(), blocks);
        };
        wrong += std::ranges::any_of(hiders, spoils) ? 1 : 0;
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

std::vector<std::vector<std::size_t>> order_groups(std::span<const Polygon> polygons,
                                                   const glm::dvec3& sweep) {
    const Graph hidden{polygons};
    const Components components{hidden};
    std::vector<std::vector<std::size_t>> members(components.count());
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
    std::vector<std::vector<std::size_t>> groups;
    while (!ready.empty()) {
        const std::size_t component = ready.top().second;
        ready.pop();
        for (const std::size_t a : groups.emplace_back(std::move(members[component]))) {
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

    const std::vector<Balled> balls(polygons.begin(), polygons.end());
    const std::vector<Facets> facets(polygons.begin(), polygons.end());
    double area = 0;
    for (const Polygon& polygon : polygons) {
        area += polygon.area();
    }
    // Enough in all to notice the share that is allowed.
    const int sights =
        std::max(64, static_cast<int>(8 / most_wrong_of_all / static_cast<double>(polygons.size())));
    std::size_t next_throw = 0;
    double wrong_area = 0;
    std::vector<Hider> hiders;
    for (std::size_t b = 0; b < polygons.size(); ++b) {
        hiders.clear();
        for (std::size_t a = 0; a < polygons.size(); ++a) {
            // Farther apart than this, the keys are always right.
            const double reach = 2.2 * (balls[a].radius + balls[b].radius);
            const glm::dvec3 offset = balls[a].centre - balls[b].centre;
            if (a != b && glm::dot(offset, offset) < reach * reach && hiding_of(facets[a], facets[b]).first) {
                hiders.push_back({offset, &facets[a]});
            }
        }
        const double share = wrong_share(facets[b], hiders, sights, next_throw);
        wrong_area += share * polygons[b].area();
        if (share > most_wrong_of_one || wrong_area > most_wrong_of_all * area) {
            return false;
        }
    }
    return true;
}

} // namespace daub::compile

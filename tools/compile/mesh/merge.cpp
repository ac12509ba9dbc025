#include "compile/mesh/merge.hpp"

#include "compile/mesh/grid.hpp"
#include "compile/mesh/wrapping.hpp"

#include <glm/gtx/component_wise.hpp>

#include <queue>
#include <unordered_map>

namespace daub::compile {
namespace {

/// Leaves room for the corners that mending T-junctions adds.
constexpr std::size_t most_true_corners = 8;
constexpr std::size_t most_corners = max_face_corners;

constexpr double colour_tolerance = 3.0 / 255;
constexpr double texel_tolerance = 1.0 / 32;

/// Attributes anywhere in a polygon's plane, from its widest three corners.
class Extrapolator {
public:
    explicit Extrapolator(const Polygon& polygon) : origin_{polygon.corners[0]} {
        const auto farthest = [&](auto distance) {
            return *std::ranges::max_element(polygon.corners, {}, distance);
        };
        along_ =
            farthest([&](const source::Vertex& v) { return glm::distance(v.position, origin_.position); });
        const glm::dvec3 base = along_.position - origin_.position;
        across_ = farthest([&](const source::Vertex& v) {
            return glm::length(glm::cross(base, v.position - origin_.position));
        });
        to_weights_ =
            glm::inverse(glm::dmat3{base, across_.position - origin_.position, polygon.plane.normal});
    }

    source::Vertex operator()(const glm::dvec3& position) const {
        const glm::dvec3 weights = to_weights_ * (position - origin_.position);
        return mix(mix(origin_, along_, 2 * weights.x), mix(origin_, across_, 2 * weights.y), 0.5);
    }

private:
    source::Vertex origin_;
    source::Vertex along_;
    source::Vertex across_;
    glm::dmat3 to_weights_{};
};

bool is_convex(const Polygon& polygon) {
    std::size_t true_corners = 0;
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
        const glm::dvec3 in = polygon.position(i) - polygon.position(i + polygon.corners.size() - 1);
        const glm::dvec3 out = polygon.position(i + 1) - polygon.position(i);
        if (polygon.is_straight(i) ? glm::dot(in, out) <= 0
                                   : glm::dot(glm::cross(in, out), polygon.plane.normal) <= 0) {
            return false;
        }
        true_corners += polygon.is_straight(i) ? 0U : 1U;
    }
    return true_corners >= 3 && true_corners <= most_true_corners;
}

class Merger {
public:
    Merger(Polygons& polygons, std::span<const TextureData> textures, Merging merging)
        : polygons_{polygons}, textures_{textures}, merging_{merging} {}

    void run() {
        for (std::size_t i = 0; i < polygons_.size(); ++i) {
            enter(i);
        }
        while (!seams_.empty()) {
            const Seam seam = seams_.top();
            seams_.pop();
            if (polygons_[seam.first].corners.empty() || polygons_[seam.second].corners.empty()) {
                continue;
            }
            if (std::optional<Polygon> joined =
                    join(polygons_[seam.first], polygons_[seam.second], seam.edge)) {
                polygons_[seam.first].corners.clear();
                polygons_[seam.second].corners.clear();
                polygons_.push_back(std::move(*joined));
                enter(polygons_.size() - 1);
            }
        }
        std::erase_if(polygons_, [](const Polygon& polygon) { return polygon.corners.empty(); });
        std::ranges::stable_sort(polygons_, {}, &Polygon::rank);
    }

private:
    /// Long seams go first: a quad's diagonal is longer than its sides.
    struct Seam {
        double length;
        std::size_t first;
        std::size_t second;
        Edge edge; ///< As the first polygon runs along it.

        bool operator<(const Seam& other) const {
            return std::tie(length, other.first, other.second) < std::tie(other.length, first, second);
        }
    };

    void enter(std::size_t index) {
        const Polygon& polygon = polygons_[index];
        if (!polygon.halves.empty() || polygon.look.keeps_corners) {
            return;
        }
        for (std::size_t corner = 0; corner < polygon.corners.size(); ++corner) {
            const Edge edge = edge_of(polygon, corner);
            for (const std::size_t other : users_[reversed(edge)]) {
                if (!polygons_[other].corners.empty() && polygons_[other].look == polygon.look &&
                    glm::dot(polygons_[other].plane.normal, polygon.plane.normal) > 0.9999) {
                    seams_.push({glm::distance(polygon.position(corner), polygon.position(corner + 1)), index,
                                 other, edge});
                }
            }
            // Where very many faces share an edge, trying every pair would take too long.
            constexpr std::size_t most_users = 8;
            std::vector<std::size_t>& users = users_[edge];
            std::erase_if(users, [&](std::size_t user) { return polygons_[user].corners.empty(); });
            if (users.size() < most_users) {
                users.push_back(index);
            }
        }
    }

    static std::size_t corner_at(const Polygon& polygon, const Edge& edge) {
        std::size_t corner = 0;
        while (edge_of(polygon, corner) != edge) {
            ++corner;
        }
        return corner;
    }

    [[nodiscard]] std::optional<Polygon> join(const Polygon& a, Polygon b, const Edge& edge) const {
        std::vector<source::Vertex> first = a.corners;
        std::rotate(first.begin(), first.begin() + static_cast<std::ptrdiff_t>(corner_at(a, edge) + 1),
                    first.end());
        std::rotate(b.corners.begin(),
                    b.corners.begin() + static_cast<std::ptrdiff_t>(corner_at(b, reversed(edge)) + 1),
                    b.corners.end());
        if (merging_ == Merging::tiles) {
            const glm::dvec2 repeats = a.look.free_part(glm::round(first.back().uv - b.corners.front().uv));
            for (source::Vertex& corner : b.corners) {
                corner.uv += repeats;
            }
        }
        Polygon joined{first,
                       {},
                       0,
                       a.look,
                       std::min(a.rank, b.rank),
                       std::min(a.slack, b.slack),
                       a.seamless && b.seamless};
        joined.corners.insert(joined.corners.end(), b.corners.begin() + 1, b.corners.end() - 1);
        remove_spikes(joined.corners);
        if (joined.corners.size() < 3 || joined.corners.size() > most_corners || joined.area() == 0) {
            return std::nullopt;
        }
        joined.fit_plane();
        if (joined.warp > thickness / 2 || !is_convex(joined) || !looks_the_same(joined, a, b)) {
            return std::nullopt;
        }
        return joined;
    }

    /// Polygons that share several edges in a row leave the others as a spike of no width.
    static void remove_spikes(std::vector<source::Vertex>& corners) {
        for (std::size_t i = 0; i < corners.size() && corners.size() > 3;) {
            if (to_grid(corners[i].position) == to_grid(corners[(i + 2) % corners.size()].position)) {
                std::rotate(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(i), corners.end());
                corners.erase(corners.begin(), corners.begin() + 2);
                i = 0;
            } else {
                ++i;
            }
        }
    }

    [[nodiscard]] bool looks_the_same(const Polygon& joined, const Polygon& a, const Polygon& b) const {
        const Extrapolator expected{joined};
        const TextureData* texture = a.look.texture != no_texture ? &textures_[a.look.texture] : nullptr;
        Bounds uvs;
        for (const Polygon* part : {&a, &b}) {
            for (const source::Vertex& corner : part->corners) {
                const source::Vertex linear = expected(corner.position);
                uvs.add({corner.uv, 0});
                // Light is not linear in the normal, so lit polygons only join if they have the same one.
                if (glm::compMax(glm::abs(linear.colour - corner.colour)) > colour_tolerance ||
                    std::abs(linear.alpha - corner.alpha) > colour_tolerance ||
                    (a.look.lit && glm::distance(corner.normal, a.corners[0].normal) > 0.01) ||
                    (texture != nullptr &&
                     glm::length((linear.uv - corner.uv) *
                                 glm::dvec2{texture->shape.width, texture->shape.height}) >
                         texel_tolerance)) {
                    return false;
                }
            }
        }
        return texture == nullptr ||
               glm::all(glm::lessThanEqual(glm::dvec2{uvs.size()}, longest_span(*texture)));
    }

    Polygons& polygons_;
    std::span<const TextureData> textures_;
    Merging merging_;
    std::unordered_map<Edge, std::vector<std::size_t>, EdgeHash> users_;
    std::priority_queue<Seam> seams_;
};

} // namespace

void merge_polygons(Polygons& polygons, std::span<const TextureData> textures, Merging merging) {
    Merger{polygons, textures, merging}.run();
}

bool is_flat_shaded(const Polygon& polygon) {
    return std::ranges::all_of(polygon.corners, [&](const source::Vertex& corner) {
        return glm::distance(corner.normal, polygon.plane.normal) < 0.02;
    });
}

} // namespace daub::compile

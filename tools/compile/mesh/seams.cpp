#include "compile/mesh/seams.hpp"

#include "compile/mesh/grid.hpp"

#include <glm/gtx/component_wise.hpp>

#include <optional>
#include <unordered_map>

namespace daub::compile {
namespace {

constexpr double uv_tolerance = 1e-4;

/// One polygon's edge, from a corner to the next.
struct Side {
    std::size_t polygon;
    std::size_t corner;
};

class Neighbours {
public:
    explicit Neighbours(const Polygons& polygons) : polygons_{polygons} {
        for (std::size_t i = 0; i < polygons.size(); ++i) {
            for (std::size_t corner = 0; corner < polygons[i].corners.size(); ++corner) {
                // Two sides are enough for a surface and its back.
                if (std::vector<Side>& sides = sides_[edge_of(polygons[i], corner)]; sides.size() < 2) {
                    sides.push_back({i, corner});
                }
            }
        }
    }

    /// The side of the same look across an edge, if both ends match as `same` sees them.
    template <class Same>
    [[nodiscard]] std::optional<Side> across(Side side, Same same) const {
        const auto found = sides_.find(reversed(edge_of(polygons_[side.polygon], side.corner)));
        for (const Side other : found != sides_.end() ? std::span{found->second} : std::span<const Side>{}) {
            if (polygons_[other.polygon].look == polygons_[side.polygon].look &&
                glm::dot(polygons_[other.polygon].plane.normal, polygons_[side.polygon].plane.normal) >
                    -0.99 &&
                same(at(side, 0), at(other, 1)) && same(at(side, 1), at(other, 0))) {
                return other;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] const source::Vertex& at(Side side, std::size_t onwards) const {
        const std::vector<source::Vertex>& corners = polygons_[side.polygon].corners;
        return corners[(side.corner + onwards) % corners.size()];
    }

private:
    const Polygons& polygons_;
    std::unordered_map<Edge, std::vector<Side>, EdgeHash> sides_;
};

glm::dvec2 off_whole(const glm::dvec2& uv, const Look& look) {
    return glm::abs(uv - look.free_part(glm::round(uv)));
}

/// The quad of two triangles, with their shared edge from corner 0 to corner 2.
std::optional<Polygon> bent_quad(const Polygons& polygons, const Neighbours& neighbours, Side first,
                                 Side second) {
    constexpr double least_cosine = 0.88;
    const Polygon& a = polygons[first.polygon];
    const Polygon& b = polygons[second.polygon];
    if (b.corners.size() != 3 || !b.seamless || glm::dot(a.plane.normal, b.plane.normal) < least_cosine) {
        return std::nullopt;
    }
    Polygon quad = a;
    quad.corners = {neighbours.at(first, 1), neighbours.at(first, 2), neighbours.at(first, 0),
                    neighbours.at(second, 2)};
    quad.halves = {a, b};
    quad.fit_plane();
    for (std::size_t i = 0; i < 4; ++i) {
        const glm::dvec3 turn =
            glm::cross(quad.position(i + 1) - quad.position(i), quad.position(i + 2) - quad.position(i + 1));
        if (glm::dot(turn, quad.plane.normal) < 0.3 * quad.area()) {
            return std::nullopt;
        }
    }
    return quad;
}

} // namespace

void mark_seamless(Polygons& polygons, std::span<const TextureData> textures) {
    const Neighbours neighbours{polygons};
    const auto goes_on = [&](Side side, const Look& look) {
        const glm::dvec2& from = neighbours.at(side, 0).uv;
        const glm::dvec2 off_border = off_whole(from, look) + glm::abs(neighbours.at(side, 1).uv - from);
        for (const int axis : {0, 1}) {
            if (off_border[axis] < uv_tolerance && !look.pinned[axis] &&
                textures[look.texture].tiles[static_cast<std::size_t>(axis)]) {
                return true;
            }
        }
        return neighbours
            .across(side,
                    [&](const source::Vertex& a, const source::Vertex& b) {
                        return glm::compMax(off_whole(a.uv - b.uv, look)) < uv_tolerance;
                    })
            .has_value();
    };
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        Polygon& polygon = polygons[i];
        polygon.seamless = true;
        for (std::size_t corner = 0; corner < polygon.corners.size() && polygon.look.texture != no_texture;
             ++corner) {
            polygon.seamless = polygon.seamless && goes_on({i, corner}, polygon.look);
        }
    }
}

void pair_triangles(Polygons& polygons) {
    const Neighbours neighbours{polygons};
    const auto same = [](const source::Vertex& a, const source::Vertex& b) {
        return glm::distance(a.uv, b.uv) < uv_tolerance && glm::distance(a.colour, b.colour) < 0.004 &&
               glm::distance(a.normal, b.normal) < 0.01;
    };
    const auto same_unlit = [&](source::Vertex a, const source::Vertex& b) {
        a.normal = b.normal;
        return same(a, b);
    };
    // The pairs that are most nearly parallelograms go first: they are the likeliest to stay whole.
    struct Pair {
        double twist;
        Side first;
        Side second;
    };
    std::vector<Pair> pairs;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        for (std::size_t corner = 0; corner < 3 && polygons[i].corners.size() == 3 && polygons[i].seamless;
             ++corner) {
            const Side side{i, corner};
            const std::optional<Side> other =
                polygons[i].look.lit ? neighbours.across(side, same) : neighbours.across(side, same_unlit);
            if (other && other->polygon > i) {
                const glm::dvec3& from = neighbours.at(side, 0).position;
                const glm::dvec3& to = neighbours.at(side, 1).position;
                const double twist = glm::length(from + to - neighbours.at(side, 2).position -
                                                 neighbours.at(*other, 2).position);
                pairs.push_back(
                    {(twist / glm::distance(from, to) + 0.5) / glm::distance(from, to), side, *other});
            }
        }
    }
    std::ranges::stable_sort(pairs, {}, &Pair::twist);

    Polygons result;
    std::vector<bool> paired(polygons.size());
    for (const Pair& pair : pairs) {
        if (paired[pair.first.polygon] || paired[pair.second.polygon]) {
            continue;
        }
        if (std::optional<Polygon> quad = bent_quad(polygons, neighbours, pair.first, pair.second)) {
            result.push_back(std::move(*quad));
            paired[pair.first.polygon] = paired[pair.second.polygon] = true;
        }
    }
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        if (!paired[i]) {
            result.push_back(std::move(polygons[i]));
        }
    }
    std::ranges::stable_sort(result, {}, &Polygon::rank);
    polygons = std::move(result);
}

} // namespace daub::compile

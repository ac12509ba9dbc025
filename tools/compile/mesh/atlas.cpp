#include "compile/mesh/atlas.hpp"

#include "compile/mesh/sets.hpp"

#include <glm/gtx/component_wise.hpp>

#include <map>

namespace daub::compile {
namespace {

constexpr double uv_tolerance = 1e-4;

/// An image that is covered more often than this, by triangles that all differ, is no atlas.
constexpr double most_coverings = 32;

double turn(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// Visits the texels whose centres it covers.
void scan(const source::Triangle& triangle, const glm::ivec2& size, const auto& visit) {
    const glm::dvec2 a = triangle.corners[0].uv * glm::dvec2{size};
    const glm::dvec2 b = triangle.corners[1].uv * glm::dvec2{size};
    const glm::dvec2 c = triangle.corners[2].uv * glm::dvec2{size};
    const double sense = turn(a, b, c);
    const glm::ivec2 low = glm::max(glm::ivec2{glm::min(a, glm::min(b, c))}, 0);
    const glm::ivec2 high = glm::min(glm::ivec2{glm::max(a, glm::max(b, c))}, size - 1);
    for (int y = low.y; y <= high.y && sense != 0; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::dvec2 centre{x + 0.5, y + 0.5};
            if (std::min({turn(a, b, centre) * sense, turn(b, c, centre) * sense,
                          turn(c, a, centre) * sense}) >= 0) {
                const int place = y * size.x + x;
                visit(static_cast<std::size_t>(place));
            }
        }
    }
}

} // namespace

Atlas::Atlas(const source::Image& image, std::span<const source::Triangle* const> triangles)
    : size_{image.width, image.height} {
    // Triangle i is member i + 1.
    Sets sets{triangles.size() + 1};
    std::map<std::array<double, 5>, std::uint32_t> by_corner;
    std::map<std::array<double, 6>, std::uint32_t> by_patch;
    std::vector<std::uint32_t> distinct;
    double coverings = 0;
    for (std::uint32_t member = 1; member <= triangles.size(); ++member) {
        Bounds uvs;
        for (const source::Vertex& v : triangles[member - 1]->corners) {
            uvs.add({v.uv, 0});
            const std::array corner{v.position.x, v.position.y, v.position.z, v.uv.x, v.uv.y};
            sets.join(member, by_corner.try_emplace(corner, member).first->second);
        }
        const auto& [a, b, c] = triangles[member - 1]->corners;
        const auto [twin, fresh] =
            by_patch.try_emplace({a.uv.x, a.uv.y, b.uv.x, b.uv.y, c.uv.x, c.uv.y}, member);
        sets.join(member, twin->second);
        if (fresh) {
            distinct.push_back(member);
            coverings += uvs.size().x * uvs.size().y;
        }
        if (glm::compMin(uvs.low) < -uv_tolerance || glm::compMax(uvs.high) > 1 + uv_tolerance ||
            coverings > most_coverings) {
            return;
        }
    }
    cells_.resize(image.texels.size());
    for (const std::uint32_t member : distinct) {
        const auto mark = [&](std::size_t texel) {
            cells_[texel] = cells_[texel] != 0 ? cells_[texel] : member;
            sets.join(member, cells_[texel]);
        };
        scan(*triangles[member - 1], size_, mark);
        mark(texel_under(*triangles[member - 1]));
    }
    for (std::uint32_t& cell : cells_) {
        cell = sets.find(cell);
    }
    bounds_.resize(triangles.size() + 1);
    for (const std::uint32_t member : distinct) {
        for (const source::Vertex& corner : triangles[member - 1]->corners) {
            bounds_[sets.find(member)].add({corner.uv, 0});
        }
    }
}

std::size_t Atlas::texel_under(const source::Triangle& triangle) const {
    const auto& [a, b, c] = triangle.corners;
    const glm::ivec2 texel =
        glm::clamp(glm::ivec2{(a.uv + b.uv + c.uv) / 3.0 * glm::dvec2{size_}}, glm::ivec2{0}, size_ - 1);
    const int place = texel.y * size_.x + texel.x;
    return static_cast<std::size_t>(place);
}

void Atlas::inset(source::Triangle& triangle, const glm::ivec2& texels) const {
    const std::uint32_t cell = cells_.empty() ? 0 : cells_[texel_under(triangle)];
    for (int axis = 0; axis < 2 && cell != 0; ++axis) {
        const Bounds& bounds = bounds_[cell];
        double low = std::ceil((bounds.low[axis] - uv_tolerance) * texels[axis]);
        double high = std::floor((bounds.high[axis] + uv_tolerance) * texels[axis]);
        if (low >= high) {
            low = high = std::min(std::floor(bounds.centre()[axis] * texels[axis]), texels[axis] - 1.0) + 0.5;
        }
        for (source::Vertex& corner : triangle.corners) {
            corner.uv[axis] = std::clamp(corner.uv[axis], low / texels[axis], high / texels[axis]);
        }
    }
}

} // namespace daub::compile

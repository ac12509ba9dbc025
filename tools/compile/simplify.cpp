#include "compile/simplify.hpp"

#include "compile/mesh/polygon.hpp"
#include "compile/mesh/sets.hpp"

#include <meshoptimizer.h>

namespace daub::compile {
namespace {

/// Corners are numbered three to a triangle.
const source::Vertex& corner_of(const source::Mesh& mesh, std::size_t corner) {
    return mesh.triangles[corner / 3].corners[corner % 3];
}

glm::dvec3 area_vector(const source::Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return glm::cross(b.position - a.position, c.position - a.position);
}

glm::dvec3 normal_of(const source::Triangle& triangle) {
    const glm::dvec3 area = area_vector(triangle);
    return area / std::max(glm::length(area), 1e-300);
}

/// Normals make no seam, or a flat-shaded model would be all seams.
enum class Seams : std::uint8_t { kept, ignored };

/// A mesh as meshoptimizer takes it.
struct Welded {
    Welded(const source::Mesh& mesh, Seams seams) : indices(3 * mesh.triangles.size()) {
        Bounds bounds;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            bounds.add(corner_of(mesh, i).position);
        }
        size = std::max(bounds.size()[bounds.longest_axis()], 1e-300);
        const double kept = seams == Seams::kept ? 1 : 0;
        std::vector<std::array<glm::vec3, 3>> keys;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const source::Vertex& corner = corner_of(mesh, i);
            const std::size_t material = mesh.triangles[i / 3].material;
            const glm::dvec3 look{corner.uv, static_cast<double>(material)};
            // Adding 0 makes -0 the same bytes as 0.
            keys.push_back(
                {(corner.position - bounds.low) / size, look * kept + 0.0, corner.colour * kept + 0.0});
        }
        positions.resize(meshopt_generateVertexRemap(indices.data(), nullptr, keys.size(), keys.data(),
                                                     keys.size(), sizeof(keys[0])));
        corners.resize(positions.size());
        for (std::size_t i = 0; i < indices.size(); ++i) {
            positions[indices[i]] = keys[i][0];
            corners[indices[i]].push_back(i);
        }
    }

    double size = 0;
    std::vector<unsigned> indices;
    std::vector<glm::vec3> positions;              ///< Over `size`.
    std::vector<std::vector<std::size_t>> corners; ///< At each position.
};

struct Attempt {
    const Welded* welded;
    std::vector<unsigned> indices;
    float error = 0; ///< Over the size.

    [[nodiscard]] bool meets(std::size_t triangles) const {
        return !indices.empty() && indices.size() <= 3 * triangles;
    }
};

/// A sloppy one ignores how faces are joined, and so can drop small parts.
Attempt attempt(const Welded& welded, std::size_t triangles, bool sloppy) {
    Attempt result{&welded, welded.indices};
    unsigned* const out = result.indices.data();
    const std::vector<unsigned>& in = welded.indices;
    const float* const positions = &welded.positions[0].x;
    const std::size_t count = welded.positions.size();
    constexpr float any_error = 1;
    result.indices.resize(
        sloppy ? meshopt_simplifySloppy(out, in.data(), in.size(), positions, count, sizeof(glm::vec3),
                                        3 * triangles, any_error, &result.error)
               : meshopt_simplify(out, in.data(), in.size(), positions, count, sizeof(glm::vec3),
                                  3 * triangles, any_error, 0, &result.error));
    return result;
}

/// Gives new triangles the attributes of old corners, all from one patch of one look.
class Dresser {
public:
    Dresser(const source::Mesh& mesh, const Welded& seamed)
        : mesh_{mesh}, seamed_{seamed}, patches_{seamed.positions.size()} {
        for (std::size_t i = 0; i < seamed.indices.size(); ++i) {
            patches_.join(seamed.indices[i], seamed.indices[i / 3 * 3]);
        }
        std::ranges::transform(mesh.triangles, std::back_inserter(normals_), normal_of);
    }

    source::Triangle operator()(const Welded& welded, std::span<const unsigned> indices) {
        source::Triangle triangle;
        std::vector<std::size_t> all;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::vector<std::size_t>& corners = welded.corners[indices[i]];
            triangle.corners[i] = corner_of(mesh_, corners.front());
            // Thousands of faces may meet at a pole.
            std::copy_n(corners.begin(), std::min<std::size_t>(corners.size(), 64), std::back_inserter(all));
        }
        const glm::dvec3 normal = normal_of(triangle);
        const auto facing = [&](std::size_t corner) { return glm::dot(normals_[corner / 3], normal); };
        const std::size_t anchor = std::ranges::max(all, {}, facing);
        triangle.material = mesh_.triangles[anchor / 3].material;
        for (std::size_t i = 0; i < 3; ++i) {
            const auto fits = [&](std::size_t corner) { return patch(corner) == patch(anchor); };
            const std::vector<std::size_t>& corners = welded.corners[indices[i]];
            const std::size_t best =
                std::ranges::max(std::span{corners}.first(std::min<std::size_t>(corners.size(), 64)), {},
                                 [&](std::size_t corner) { return facing(corner) + (fits(corner) ? 4 : 0); });
            source::Vertex& corner = triangle.corners[i] = corner_of(mesh_, best);
            if (!fits(best)) {
                // Its own coordinates would stretch the face across other cells of an atlas.
                corner.uv = corner_of(mesh_, anchor).uv;
                corner.colour = corner_of(mesh_, anchor).colour;
                corner.alpha = corner_of(mesh_, anchor).alpha;
            }
            const bool was_flat = glm::dot(corner.normal, normals_[best / 3]) > 0.9998;
            corner.normal = was_flat || glm::dot(corner.normal, normal) < 0.3 ? normal : corner.normal;
        }
        return triangle;
    }

private:
    std::uint32_t patch(std::size_t corner) { return patches_.find(seamed_.indices[corner]); }

    const source::Mesh& mesh_;
    const Welded& seamed_;
    Sets patches_;
    std::vector<glm::dvec3> normals_;
};

} // namespace

Simplified simplify(const source::Mesh& mesh, std::size_t triangles) {
    Simplified result{mesh};
    if (mesh.triangles.size() <= triangles) {
        return result;
    }
    const Welded seamed{mesh, Seams::kept};
    const Welded whole{mesh, Seams::ignored};
    // Seams go only if that stays much closer to the shape, and joins only if nothing else gets there.
    Attempt best = attempt(seamed, triangles, false);
    if (const Attempt next = attempt(whole, triangles, false);
        !best.meets(triangles) || (next.meets(triangles) && 2 * next.error + 0.005F < best.error)) {
        best = next.meets(triangles) ? next : attempt(whole, triangles, true);
    }
    std::vector<source::Triangle>& kept = result.mesh.triangles;
    if (!best.meets(triangles)) {
        std::ranges::stable_sort(kept, std::greater{}, [](const source::Triangle& triangle) {
            return glm::length(area_vector(triangle));
        });
        kept.resize(triangles);
        result.error = whole.size / 2;
        return result;
    }
    kept.clear();
    Dresser dress{mesh, seamed};
    for (std::size_t i = 0; i < best.indices.size(); i += 3) {
        kept.push_back(dress(*best.welded, std::span{best.indices}.subspan(i, 3)));
    }
    result.error = best.error * whole.size;
    return result;
}

void limit_triangles(source::Scene& scene, std::size_t triangles) {
    std::vector<std::size_t> uses(scene.meshes.size());
    for (const source::Node& node : scene.nodes) {
        if (node.mesh) {
            ++uses[*node.mesh];
        }
    }
    const auto total_up_to = [&](std::size_t each) {
        std::size_t total = 0;
        for (std::size_t i = 0; i < uses.size(); ++i) {
            total += uses[i] * std::min(scene.meshes[i].triangles.size(), each);
        }
        return total;
    };
    const std::size_t total = total_up_to(SIZE_MAX);
    if (total <= triangles) {
        return;
    }
    // A box cannot lose a triangle without a hole, so each mesh keeps that many if it can.
    constexpr std::size_t box = 12;
    const std::size_t least = total_up_to(box) <= triangles ? box : 0;
    const std::size_t reserved = total_up_to(least);
    for (std::size_t i = 0; i < uses.size(); ++i) {
        source::Mesh& mesh = scene.meshes[i];
        const std::size_t sure = std::min(mesh.triangles.size(), least);
        mesh = simplify(mesh,
                        sure + (mesh.triangles.size() - sure) * (triangles - reserved) / (total - reserved))
                   .mesh;
    }
}

} // namespace daub::compile

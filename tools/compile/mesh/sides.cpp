#include "compile/mesh/sides.hpp"

#include "compile/mesh/grid.hpp"

#include <glm/gtx/component_wise.hpp>

#include <unordered_map>

namespace daub::compile {
namespace {

/// A little under the two metres of a room's height, or of a modeller's default cube.
constexpr double roomy = 1.9;

Edge edge_of(const source::Triangle& triangle, std::size_t corner) {
    return {to_grid(triangle.corners[corner].position), to_grid(triangle.corners[(corner + 1) % 3].position)};
}

using EdgeUsers = std::unordered_map<Edge, std::vector<std::size_t>, EdgeHash>;

/// Gathers the triangles that edges join to the first of `shell`, and tells whether they close.
bool grow_shell(const source::Mesh& mesh, EdgeUsers& users, std::vector<bool>& reached,
                std::vector<std::size_t>& shell) {
    bool closed = true;
    for (std::size_t i = 0; i < shell.size(); ++i) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Edge edge = edge_of(mesh.triangles[shell[i]], corner);
            const std::array<std::vector<std::size_t>, 2> ways{std::exchange(users[edge], {}),
                                                               std::exchange(users[reversed(edge)], {})};
            closed = closed && (ways[0].size() == ways[1].size() || edge.first == edge.second);
            for (const std::vector<std::size_t>& way : ways) {
                std::ranges::copy_if(way, std::back_inserter(shell), [&](std::size_t user) {
                    const bool fresh = !reached[user];
                    reached[user] = true;
                    return fresh;
                });
            }
        }
    }
    return closed;
}

} // namespace

std::vector<bool> visible_backs(const source::Scene& scene, const source::Mesh& mesh,
                                const std::vector<bool>& open) {
    std::vector<bool> backs;
    for (const source::Triangle& triangle : mesh.triangles) {
        backs.push_back(scene.materials[triangle.material].double_sided);
    }
    if (std::find(backs.begin(), backs.end(), true) == backs.end()) {
        return backs;
    }
    EdgeUsers users;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            users[edge_of(mesh.triangles[i], corner)].push_back(i);
        }
    }
    std::vector<bool> reached(backs.size());
    for (std::size_t first = 0; first < backs.size(); ++first) {
        if (reached[first]) {
            continue;
        }
        reached[first] = true;
        std::vector<std::size_t> shell{first};
        const bool closed = grow_shell(mesh, users, reached, shell) &&
                            std::ranges::none_of(shell, [&](std::size_t member) { return open[member]; });
        const glm::dvec3 origin = mesh.triangles[first].corners[0].position;
        Bounds bounds;
        double volume = 0; // Times 6, and negative if the shell is inside out.
        double area = 0;
        for (const std::size_t member : shell) {
            const auto& [a, b, c] = mesh.triangles[member].corners;
            volume += glm::dot(a.position - origin, glm::cross(b.position - origin, c.position - origin));
            area += glm::length(glm::cross(b.position - a.position, c.position - a.position)) / 2;
            for (const source::Vertex& corner : {a, b, c}) {
                bounds.add(corner.position);
            }
        }
        // The second is a cube's side or a ball's diameter, and stays small for what is thin but winding.
        if (closed && volume > 0 && std::min(glm::compMin(bounds.size()), volume / area) < roomy) {
            for (const std::size_t member : shell) {
                backs[member] = false;
            }
        }
    }
    return backs;
}

} // namespace daub::compile

#include "compile/scene/placement.hpp"

#include <algorithm>
#include <cmath>

namespace daub::compile {
namespace {

/// The corners that lie farthest along the 124 directions to a 5x5x5 grid's points from its middle.
std::vector<glm::dvec3> outermost_corners(const source::Mesh& mesh) {
    std::vector<glm::dvec3> corners;
    for (const source::Triangle& triangle : mesh.triangles) {
        for (const source::Vertex& corner : triangle.corners) {
            corners.push_back(corner.position);
        }
    }
    std::vector<glm::dvec3> outermost;
    for (int cell = 0; cell < 125 / 2 && !corners.empty(); ++cell) {
        const glm::dvec3 axis{cell % 5 - 2, cell / 5 % 5 - 2, cell / 25 - 2};
        const auto [least, most] =
            std::ranges::minmax(corners, {}, [&](const glm::dvec3& point) { return glm::dot(point, axis); });
        for (const glm::dvec3& point : {least, most}) {
            if (std::ranges::find(outermost, point) == outermost.end()) {
                outermost.push_back(point);
            }
        }
    }
    return outermost;
}

/// Even steps through the first clip, and its keys, thinned to about `most` of each.
std::vector<double> sample_times(const source::Scene& scene, std::size_t most) {
    std::vector<double> keys{0};
    if (!scene.clips.empty()) {
        for (const source::Track& track : scene.clips.front().tracks) {
            std::ranges::transform(track.keys, std::back_inserter(keys), &source::Key::seconds);
        }
    }
    std::ranges::sort(keys);
    std::vector<double> times;
    for (std::size_t step = 0; step <= most; ++step) {
        times.push_back(keys.back() * static_cast<double>(step) / static_cast<double>(most));
        times.push_back(keys[(keys.size() - 1) * step / most]);
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

} // namespace

std::string label(const source::Scene& scene, std::size_t node) {
    const std::string& name = scene.nodes[node].name;
    return name.empty() ? "node " + std::to_string(node) : "node '" + name + "'";
}

void append_placed(const source::Mesh& mesh, const glm::dmat4& transform, source::Mesh& target) {
    const glm::dmat3 axes{transform};
    const bool mirrored = glm::determinant(axes) < 0;
    // Unlike the inverse transpose, the cofactors also serve a transform that flattens.
    const glm::dmat3 for_normals =
        glm::dmat3{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])} *
        (mirrored ? -1.0 : 1.0);
    for (source::Triangle triangle : mesh.triangles) {
        for (source::Vertex& corner : triangle.corners) {
            corner.position = transform * glm::dvec4{corner.position, 1};
            const glm::dvec3 normal = for_normals * corner.normal;
            if (std::isnormal(glm::length(normal))) {
                corner.normal = glm::normalize(normal);
            }
        }
        if (mirrored) {
            std::swap(triangle.corners[1], triangle.corners[2]);
        }
        target.triangles.push_back(triangle);
    }
}

std::vector<glm::dvec3> outermost_points(const source::Scene& scene, bool with_cameras) {
    std::vector<std::vector<glm::dvec3>> corners;
    std::ranges::transform(scene.meshes, std::back_inserter(corners), outermost_corners);
    std::size_t work_per_pose = 1;
    for (const source::Node& node : scene.nodes) {
        work_per_pose += 1 + (node.mesh ? corners[*node.mesh].size() : 0);
    }

    constexpr std::size_t budget = 1'000'000;
    std::vector<glm::dvec3> points;
    for (const double seconds : sample_times(scene, std::clamp<std::size_t>(budget / work_per_pose, 1, 48))) {
        const std::vector<glm::dmat4> world = source::pose(scene, seconds);
        for (std::size_t i = 0; i < world.size(); ++i) {
            const source::Node& node = scene.nodes[i];
            if (with_cameras && node.camera) {
                points.emplace_back(world[i][3]);
            }
            if (node.mesh) {
                for (const glm::dvec3& corner : corners[*node.mesh]) {
                    points.emplace_back(world[i] * glm::dvec4{corner, 1});
                }
            }
        }
    }
    return points;
}

Extent extent_of(std::span<const glm::dvec3> points) {
    if (points.empty()) {
        return {};
    }
    glm::dvec3 least = points.front();
    glm::dvec3 most = least;
    for (const glm::dvec3& point : points) {
        least = glm::min(least, point);
        most = glm::max(most, point);
    }
    return {(least + most) / 2.0, glm::distance(least, most)};
}

} // namespace daub::compile

#include "compile/scene/placement.hpp"

#include "source/evaluate.hpp"
#include "source/sample.hpp"

#include <algorithm>
#include <cmath>

namespace daub::compile {
namespace {

/// The corners that lie farthest along the 124 directions to a 5x5x5 grid's points from its middle.
std::vector<glm::dvec3> outermost_corners(const source::Mesh& mesh) {
    std::vector<glm::dvec3> corners;
    for_each_corner(mesh, [&](const source::Vertex& corner) { corners.push_back(corner.position); });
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

/// Even steps through a clip, and its keys, thinned to about `most` of each.
std::vector<double> sample_times(const source::Clip& clip, std::size_t most) {
    std::vector<double> keys{0, source::duration(clip)};
    for (const source::Track& track : clip.tracks) {
        std::ranges::transform(track.keys, std::back_inserter(keys), &source::Key::seconds);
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

/// `corners` has the outermost_corners of each mesh.
void add_points(const source::Scene& scene, std::span<const std::vector<glm::dvec3>> corners,
                bool with_cameras, std::vector<glm::dvec3>& points) {
    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    for (std::size_t i = 0; i < world.size(); ++i) {
        const source::Node& node = scene.nodes[i];
        const glm::dvec3 origin{world[i][3]};
        if (with_cameras && node.camera) {
            points.push_back(origin);
        }
        if (node.sprite) {
            const double half =
                node.sprite->scaled ? std::max(glm::length(world[i][0]), glm::length(world[i][1])) / 2 : 0;
            for (const glm::dvec3 way : {glm::dvec3{1, 1, -1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}}) {
                points.insert(points.end(), {origin + way * half, origin - way * half});
            }
        }
        if (node.skin) {
            const source::Mesh posed = source::deform(scene, i, world);
            for_each_corner(posed, [&](const source::Vertex& corner) { points.push_back(corner.position); });
        } else if (node.mesh) {
            for (const glm::dvec3& corner : corners[*node.mesh]) {
                points.emplace_back(world[i] * glm::dvec4{corner, 1});
            }
        }
    }
}

} // namespace

std::string label(const source::Scene& scene, std::size_t node) {
    const std::string& name = scene.nodes[node].name;
    return name.empty() ? "node " + std::to_string(node) : "node '" + name + "'";
}

glm::dmat3 for_normals(const glm::dmat4& transform) {
    glm::dmat3 axes{transform};
    const auto size = [](const glm::dmat3& m) {
        return std::hypot(glm::length(m[0]), glm::length(m[1]), glm::length(m[2])) / std::sqrt(3.0);
    };
    axes /= std::max(size(axes), 1e-300);
    // Unlike the inverse transpose, the cofactors also serve a transform that flattens.
    const glm::dmat3 cofactors{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1])};
    return cofactors * ((glm::determinant(axes) < 0 ? -1.0 : 1.0) / std::max(size(cofactors), 1e-300));
}

void append_placed(const source::Mesh& mesh, const glm::dmat4& transform, source::Mesh& target) {
    const glm::dmat3 normal_axes = for_normals(transform);
    source::Mesh placed{"", mesh.triangles, mesh.lines, mesh.points};
    for_each_corner(placed, [&](source::Vertex& corner) {
        corner.position = transform * glm::dvec4{corner.position, 1};
        if (const glm::dvec3 normal = normal_axes * corner.normal; std::isnormal(glm::length(normal))) {
            corner.normal = glm::normalize(normal);
        }
    });
    if (glm::determinant(glm::dmat3{transform}) < 0) {
        for (source::Triangle& triangle : placed.triangles) {
            std::swap(triangle.corners[1], triangle.corners[2]);
        }
    }
    std::ranges::copy(placed.triangles, std::back_inserter(target.triangles));
    std::ranges::copy(placed.lines, std::back_inserter(target.lines));
    std::ranges::copy(placed.points, std::back_inserter(target.points));
}

std::vector<double> joint_reaches(const source::Scene& scene, std::size_t node) {
    const source::Mesh& mesh = scene.meshes[scene.nodes[node].mesh.value()];
    const std::vector<source::Joint>& joints = scene.skins[scene.nodes[node].skin.value()].joints;
    std::vector<double> most;
    for (const double weight : scene.nodes[node].morph_weights) {
        most.push_back(std::max(std::abs(weight), 1.0));
    }
    for (const source::Clip& clip : scene.clips) {
        for (const source::Track& track : clip.tracks) {
            if (track.property == source::Property::morph_weight && track.node == node) {
                for (const double seconds : sample_times({"", {track}}, 4 * track.keys.size())) {
                    most[track.element] =
                        std::max(most[track.element], std::abs(source::sample(track, seconds).x));
                }
            }
        }
    }
    std::vector<double> reaches(joints.size(), -1);
    for_each_corner(mesh, [&](const source::Vertex& corner) {
        const source::Binding& binding = mesh.bindings[corner.row];
        for (std::size_t i = 0; i < binding.joints.size() && binding.weights[i] > 0; ++i) {
            const glm::dmat4& to_joint = joints[binding.joints[i]].inverse_bind;
            double reach = glm::length(glm::dvec3{to_joint * glm::dvec4{corner.position, 1}});
            for (std::size_t target = 0; target < most.size(); ++target) {
                reach += most[target] *
                         glm::length(glm::dmat3{to_joint} * mesh.targets[target].positions[corner.row]);
            }
            reaches[binding.joints[i]] =
                std::isfinite(reach) ? std::max(reaches[binding.joints[i]], reach) : HUGE_VAL;
        }
    });
    return reaches;
}

std::vector<glm::dvec3> outermost_points(const source::Scene& scene, bool with_cameras) {
    std::vector<std::vector<glm::dvec3>> corners;
    std::ranges::transform(scene.meshes, std::back_inserter(corners), outermost_corners);
    std::size_t work_per_pose = 1;
    for (const source::Node& node : scene.nodes) {
        if (const source::Mesh* const mesh = node.mesh ? &scene.meshes[*node.mesh] : nullptr) {
            work_per_pose += node.skin ? 3 * mesh->triangles.size() * (1 + mesh->targets.size())
                                       : corners[*node.mesh].size();
        }
        ++work_per_pose;
    }

    std::vector<glm::dvec3> points;
    source::Scene moved = scene;
    const source::Clip still;
    const std::span clips = scene.clips.empty() ? std::span{&still, 1} : std::span{scene.clips};
    constexpr std::size_t budget = 1'000'000;
    const std::size_t steps = std::clamp<std::size_t>(budget / work_per_pose / clips.size(), 1, 48);
    for (const source::Clip& clip : clips) {
        moved.nodes = scene.nodes;
        for (const double seconds : sample_times(clip, steps)) {
            source::animate(moved, clip, seconds);
            add_points(moved, corners, with_cameras, points);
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

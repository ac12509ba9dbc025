#include "compile/scene/framing.hpp"

#include "compile/scene/placement.hpp"
#include "source/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace daub::compile {
namespace {

constexpr double turn_degrees = 35; ///< From +Z towards +X.
constexpr double tilt_degrees = 22; ///< Above the horizon.
constexpr double radii_away = 3.2;  ///< Near enough for depth to show, and too far to distort.
constexpr double share_of_picture = 0.88;
constexpr double least_half_view = 0.02; ///< For a model that is a line or a point from here.

/// Where the points fall on a picture plane at a distance of 1.
struct Outline {
    glm::dvec2 least{std::numeric_limits<double>::max()};
    glm::dvec2 most{std::numeric_limits<double>::lowest()};

    Outline(std::span<const glm::dvec3> points, const glm::dvec3& eye, const glm::dmat3& axes) {
        for (const glm::dvec3& point : points) {
            const glm::dvec3 seen = (point - eye) * axes;
            least = glm::min(least, glm::dvec2{seen} / -seen.z);
            most = glm::max(most, glm::dvec2{seen} / -seen.z);
        }
    }
};

/// Turns +Z towards `back`, and keeps the horizon level.
glm::dquat facing_from(const glm::dvec3& back) {
    return glm::angleAxis(std::atan2(back.x, back.z), glm::dvec3{0, 1, 0}) *
           glm::angleAxis(-std::atan2(back.y, std::hypot(back.x, back.z)), glm::dvec3{1, 0, 0});
}

glm::dquat view_from(double turn) {
    return glm::angleAxis(glm::radians(turn), glm::dvec3{0, 1, 0}) *
           glm::angleAxis(glm::radians(-tilt_degrees), glm::dvec3{1, 0, 0});
}

/// How much of the triangles' drawn sides faces a view. In a huge scene the first nodes speak for all.
double area_facing(const source::Scene& scene, const glm::dquat& view) {
    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    const glm::dvec3 back = view * glm::dvec3{0, 0, 1};
    double area = 0;
    for (std::size_t i = 0, counted = 0; i < world.size() && counted < 100'000; ++i) {
        const source::Mesh mesh = scene.nodes[i].mesh ? source::deform(scene, i, world) : source::Mesh{};
        for (const source::Triangle& triangle : mesh.triangles) {
            const auto& [a, b, c] = triangle.corners;
            const double facing =
                glm::dot(back, glm::cross(b.position - a.position, c.position - a.position));
            area +=
                scene.materials[triangle.material].double_sided ? std::abs(facing) : std::max(facing, 0.0);
        }
        counted += mesh.triangles.size();
    }
    return area;
}

} // namespace

double add_missing_camera(source::Scene& scene) {
    const auto first =
        std::ranges::find_if(scene.nodes, [](const source::Node& node) { return node.camera.has_value(); });
    scene.active_camera = scene.active_camera.value_or(first - scene.nodes.begin());
    if (first != scene.nodes.end()) {
        return 0;
    }
    std::vector<glm::dvec3> points = outermost_points(scene, false);
    const glm::dvec3 centre = extent_of(points).centre;
    double radius = 0;
    for (const glm::dvec3& point : points) {
        radius = std::max(radius, glm::distance(point, centre));
    }
    if (radius == 0) {
        points = {centre - 0.5, centre + 0.5};
        radius = 1;
    }

    source::Node node;
    node.name = "daub.camera";
    // Scenery of one-sided boards may face the other way.
    const glm::dquat front = view_from(turn_degrees);
    const glm::dquat behind = view_from(turn_degrees + 180);
    node.rotation = area_facing(scene, behind) > 2 * area_facing(scene, front) ? behind : front;
    const glm::dmat3 axes = glm::mat3_cast(node.rotation);
    const double distance = radii_away * radius;
    node.translation = centre + axes[2] * distance;

    // Sliding sideways moves near points more than far ones, so centring takes a few rounds.
    Outline outline{points, node.translation, axes};
    for (int round = 0; round < 4; ++round) {
        node.translation += axes * glm::dvec3{(outline.least + outline.most) * (distance / 2), 0};
        outline = {points, node.translation, axes};
    }
    const glm::dvec2 half_view =
        glm::max(glm::max(outline.most, -outline.least) / share_of_picture, least_half_view);
    node.camera = source::Camera{.field_of_view = 2 * std::atan(half_view.y),
                                 .near_distance = radius / 8,
                                 .far_distance = std::nullopt};
    scene.nodes.push_back(node);
    return half_view.x / half_view.y;
}

void add_missing_sun(source::Scene& scene) {
    if (std::ranges::any_of(scene.nodes, [](const source::Node& node) { return node.sun || node.light; })) {
        return;
    }
    const glm::dmat3 axes{source::pose(scene, 0).at(scene.active_camera.value_or(0))};
    // From the added camera, this gives a box's top, front and side three clearly different shades.
    const glm::dvec3 towards_sun = axes * glm::dvec3{-0.18, 0.58, 0.79};

    source::Node node;
    node.name = "daub.sun";
    node.rotation = facing_from(towards_sun);
    node.sun = true;
    scene.nodes.push_back(node);
}

} // namespace daub::compile

// Triangles for test scenes. Corners run counter-clockwise from the front.
#pragma once

#include "source/scene.hpp"

#include <functional>

namespace daub::pictures {

struct Paint {
    std::size_t material = 0;
    glm::dvec3 colour{1};
    glm::dvec2 uv_low{0}; ///< At a quad's top left corner.
    glm::dvec2 uv_high{1};
};

struct Place {
    glm::dvec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
};

glm::dquat about_x(double radians);
glm::dquat about_y(double radians);
glm::dquat about_z(double radians);

void add_triangle(source::Mesh& mesh, const Paint& paint, const std::array<glm::dvec3, 3>& corners);

/// From the bottom left corner.
void add_quad(source::Mesh& mesh, const Paint& paint, const std::array<glm::dvec3, 4>& corners);

/// Faces the place's +Y. `half` is along its X and Z.
void add_sheet(source::Mesh& mesh, const Paint& paint, const Place& place, const glm::dvec2& half);

void add_box(source::Mesh& mesh, const Paint& paint, const Place& place, const glm::dvec3& half);

/// A box about the origin, seen from inside.
void add_room(source::Mesh& mesh, const Paint& paint, const glm::dvec3& half);

/// A closed cylinder along X, with smooth normals round its tread.
void add_wheel(source::Mesh& mesh, const Paint& paint, const Place& place, double radius, double half_width);

/// Quads between the points (column, row), from (0, 0) to (columns, rows). They face +Y when columns run
/// along +X and rows along +Z.
void add_grid(source::Mesh& mesh, const Paint& paint, int columns, int rows,
              const std::function<glm::dvec3(int, int)>& point);

/// With smooth normals.
void add_ball(source::Mesh& mesh, const Paint& paint, const glm::dvec3& centre, double radius);

} // namespace daub::pictures

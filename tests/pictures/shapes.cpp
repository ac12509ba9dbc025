#include "pictures/shapes.hpp"

#include <cmath>
#include <span>

namespace daub::pictures {
namespace {

constexpr double turn = glm::two_pi<double>();

glm::dvec3 placed(const Place& place, const glm::dvec3& point) {
    return place.position + place.rotation * point;
}

void add_mapped(source::Mesh& mesh, const Paint& paint, const std::array<glm::dvec3, 3>& corners,
                const std::array<glm::dvec2, 3>& uv) {
    const glm::dvec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (glm::length(area) < 1e-12) {
        return;
    }
    source::Triangle triangle{.material = paint.material};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        triangle.corners[i] = {corners[i], glm::normalize(area), glm::mix(paint.uv_low, paint.uv_high, uv[i]),
                               paint.colour};
    }
    mesh.triangles.push_back(triangle);
}

void set_normals(source::Mesh& mesh, std::size_t first_triangle, const auto& outwards) {
    for (source::Triangle& triangle : std::span{mesh.triangles}.subspan(first_triangle)) {
        for (source::Vertex& corner : triangle.corners) {
            corner.normal = glm::normalize(outwards(corner.position));
        }
    }
}

} // namespace

glm::dquat about_x(double radians) {
    return glm::angleAxis(radians, glm::dvec3{1, 0, 0});
}

glm::dquat about_y(double radians) {
    return glm::angleAxis(radians, glm::dvec3{0, 1, 0});
}

glm::dquat about_z(double radians) {
    return glm::angleAxis(radians, glm::dvec3{0, 0, 1});
}

void add_triangle(source::Mesh& mesh, const Paint& paint, const std::array<glm::dvec3, 3>& corners) {
    add_mapped(mesh, paint, corners, {{{0, 1}, {1, 1}, {1, 0}}});
}

void add_quad(source::Mesh& mesh, const Paint& paint, const std::array<glm::dvec3, 4>& corners) {
    add_triangle(mesh, paint, {corners[0], corners[1], corners[2]});
    add_mapped(mesh, paint, {corners[0], corners[2], corners[3]}, {{{0, 1}, {1, 0}, {0, 0}}});
}

void add_sheet(source::Mesh& mesh, const Paint& paint, const Place& place, const glm::dvec2& half) {
    const auto corner = [&](double x, double z) { return placed(place, {x * half.x, 0, z * half.y}); };
    add_quad(mesh, paint, {corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)});
}

void add_box(source::Mesh& mesh, const Paint& paint, const Place& place, const glm::dvec3& half) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            const auto corner = [&](double u, double v) {
                glm::dvec3 point{side};
                point[(axis + 1) % 3] = u * side;
                point[(axis + 2) % 3] = v;
                return placed(place, point * half);
            };
            add_quad(mesh, paint, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
        }
    }
}

void add_room(source::Mesh& mesh, const Paint& paint, const glm::dvec3& half) {
    add_box(mesh, paint, {}, -half); // Mirrored, so inside out.
}

void add_wheel(source::Mesh& mesh, const Paint& paint, const Place& place, double radius, double half_width) {
    constexpr int sides = 10;
    const auto rim = [&](double side, int step) {
        const double angle = turn * (step % sides) / sides;
        return placed(place, {side * half_width, radius * std::cos(angle), radius * std::sin(angle)});
    };
    for (int step = 1; step + 1 < sides; ++step) {
        add_triangle(mesh, paint, {rim(1, 0), rim(1, step), rim(1, step + 1)});
        add_triangle(mesh, paint, {rim(-1, 0), rim(-1, step + 1), rim(-1, step)});
    }
    const std::size_t tread = mesh.triangles.size();
    add_grid(mesh, paint, 1, sides, [&](int column, int row) { return rim(2 * column - 1, row); });
    const glm::dvec3 axle = place.rotation * glm::dvec3{1, 0, 0};
    set_normals(mesh, tread, [&](const glm::dvec3& point) {
        return point - place.position - axle * glm::dot(point - place.position, axle);
    });
}

void add_grid(source::Mesh& mesh, const Paint& paint, int columns, int rows,
              const std::function<glm::dvec3(int, int)>& point) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            add_quad(mesh, paint,
                     {point(column, row + 1), point(column + 1, row + 1), point(column + 1, row),
                      point(column, row)});
        }
    }
}

void add_ball(source::Mesh& mesh, const Paint& paint, const glm::dvec3& centre, double radius) {
    constexpr int meridians = 10;
    constexpr int bands = 6;
    const std::size_t first = mesh.triangles.size();
    add_grid(mesh, paint, meridians, bands, [&](int column, int row) {
        return centre + about_y(turn * (column % meridians) / meridians) * about_x(turn / 2 * row / bands) *
                            glm::dvec3{0, radius, 0};
    });
    set_normals(mesh, first, [&](const glm::dvec3& point) { return point - centre; });
}

} // namespace daub::pictures

// The order of faces inside one rigid mesh.
#include "pictures/film.hpp"
#include "pictures/seeds.hpp"
#include "pictures/stage.hpp"

#include <cmath>

namespace daub::pictures {
namespace {

void add_soup(Stage& stage, int count, const Finish& finish) {
    for (int i = 0; i < count; ++i) {
        const glm::dvec3 centre = stage.random.within(2.5);
        const auto corner = [&] { return centre + stage.random.within(3); };
        const Paint paint = stage.paint(finish);
        add_triangle(stage.still, paint, {corner(), corner(), corner()});
    }
}

/// Overlapping patches on a slanted slab, each `lift` above the one before.
void add_decals(Stage& stage, double lift) {
    const glm::dquat slant = stage.random.rotation();
    add_box(stage.still, stage.paint(), {{0, 0, 0}, slant}, {5, 0.5, 5});
    for (const glm::dquat& side : {slant, slant * about_x(glm::pi<double>())}) {
        for (int i = 1; i <= 6; ++i) {
            const glm::dvec3 centre = stage.random.within({3, 0, 3}) + glm::dvec3{0, 0.5 + i * lift, 0};
            const Place place{side * centre, side * about_y(stage.random.between(0, 3))};
            add_sheet(stage.still, stage.paint({.texels = glm::ivec2{i % 3 == 0 ? 16 : 0}}), place,
                      {1.6, 0.9});
        }
    }
    stage.add_cameras_round(6);
}

} // namespace

TEST_CASE("Triangles that cut through each other look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_soup(stage, 60, {});
    stage.add_cameras_round(5);
    check_picture(stage.scene());
}

TEST_CASE("Double-sided textured triangles that cut through each other look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_soup(stage, 25, {.double_sided = true, .texels = {16, 16}});
    stage.add_cameras_round(5);
    check_picture(stage.scene());
}

TEST_CASE("Long faces beside small ones look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    for (int i = 0; i < 5; ++i) {
        const Place beam{stage.random.within(2), stage.random.rotation()};
        add_box(stage.still, stage.paint(), beam, {40, 0.1, 0.6});
        for (int stud = -4; stud <= 4; ++stud) {
            const glm::dvec3 offset{stud, stud % 2 == 0 ? 0.32 : -0.32, stage.random.between(-0.5, 0.5)};
            add_box(stage.still, stage.paint(), {beam.position + beam.rotation * offset, beam.rotation},
                    glm::dvec3{0.2});
        }
    }
    stage.add_cameras_round(4);
    check_picture(stage.scene());
}

TEST_CASE("Decals just above a surface look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_decals(stage, 0.003);
    check_picture(stage.scene());
}

TEST_CASE("Of decals exactly on a surface, the later shows", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_decals(stage, 0);
    check_picture(stage.scene());
}

TEST_CASE("Planks that overlap in a cycle look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    const int planks = 3 + static_cast<int>(seed % 3);
    for (int i = 0; i < planks; ++i) {
        // Each is tilted to lie over the next and under the last.
        const glm::dquat heading = about_y(glm::two_pi<double>() * i / planks);
        add_box(stage.still, stage.paint(), {heading * glm::dvec3{0, 0, 1.6}, heading * about_z(0.15)},
                {4.5, 0.05, 0.6});
    }
    stage.add_cameras({{-3, 2, -3}, {3, 6, 3}}, {glm::dvec3{-1}, glm::dvec3{1}}, 7);
    check_picture(stage.scene());
}

TEST_CASE("Boxes sunk into terrain look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    const glm::dvec3 phase = stage.random.within(3);
    const auto ground = [&](double x, double z) {
        return glm::dvec3{x, std::sin(x / 3 + phase.x) + 0.8 * std::sin(z / 4 + x / 7 + phase.z), z};
    };
    add_grid(stage.still, stage.paint({.texels = {32, 32}}), 12, 12,
             [&](int column, int row) { return ground(3 * column - 18, 3 * row - 18); });
    for (int i = 0; i < 40; ++i) {
        const glm::dvec3 spot = stage.random.within(15);
        const Place place{ground(spot.x, spot.z), about_y(spot.y)};
        const glm::dvec3 half = stage.random.between(glm::dvec3{0.4}, {2, 3, 2});
        add_box(stage.still, stage.paint(), place, half);
    }
    stage.add_cameras({{-16, 2, -16}, {16, 7, 16}}, {{-8, 0, -8}, {8, 1, 8}}, 14);
    check_picture(stage.scene());
}

TEST_CASE("Open double-sided meshes look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    for (int i = 0; i < 3; ++i) {
        const Place place{stage.random.within(1.5), stage.random.rotation()};
        const Paint paint = stage.paint({.double_sided = true, .texels = glm::ivec2{i == 0 ? 8 : 0}});
        // A flared scroll of more than one turn, so that it hides both of its own sides.
        add_grid(stage.still, paint, 14, 2, [&](int column, int row) {
            const glm::dvec3 arm{1 + 0.1 * column + 0.2 * row * row, 2 * row - 2, 0};
            return place.position + place.rotation * about_y(0.55 * column) * arm;
        });
    }
    stage.add_cameras_round(4.5);
    check_picture(stage.scene());
}

} // namespace daub::pictures

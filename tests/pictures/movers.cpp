// The order between objects, which the converter cannot settle beforehand.
#include "pictures/film.hpp"
#include "pictures/seeds.hpp"
#include "pictures/stage.hpp"

namespace daub::pictures {
namespace {

constexpr int frames = 8;

/// Along Z, on wheels that touch y = 0.
source::Mesh car(Stage& stage) {
    source::Mesh mesh;
    add_box(mesh, stage.paint(), {{0, 0.6, 0}}, {0.85, 0.3, 2});
    add_box(mesh, stage.paint(), {{0, 1.15, 0.3}}, {0.7, 0.25, 0.9});
    const Paint tyre = stage.paint();
    for (const double x : {-0.85, 0.85}) {
        for (const double z : {-1.3, 1.3}) {
            add_wheel(mesh, tyre, {{x, 0.4, z}}, 0.4, 0.15);
        }
    }
    return mesh;
}

void add_road(Stage& stage) {
    Paint paint = stage.paint({.lit = false, .texels = {32, 32}});
    paint.uv_high = {1, 30};
    add_sheet(stage.still, paint, {}, {6, 200});
}

/// Half a tube along Z that stands on y = 0, with a wall between the two radii.
void add_arch(source::Mesh& mesh, const Paint& paint, const Place& place, double inner, double outer,
              double half_length) {
    constexpr int stones = 7;
    const std::array<glm::dvec3, 4> section{{{inner, 0, -half_length},
                                             {inner, 0, half_length},
                                             {outer, 0, half_length},
                                             {outer, 0, -half_length}}};
    add_grid(mesh, paint, stones, 4, [&](int stone, int corner) {
        return place.position + place.rotation * about_z(glm::pi<double>() * stone / stones) *
                                    section[static_cast<std::size_t>((4 - corner) % 4)];
    });
}

} // namespace

TEST_CASE("Cars on one long road quad look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_road(stage);
    const double start = stage.random.between(-180, 100);
    const auto leader = [&](int frame) { return glm::dvec3{0, 0, start + 9 * frame}; };
    for (const glm::dvec3& offset : {glm::dvec3{0}, glm::dvec3{3, 0, 2}, glm::dvec3{-3, 0, -4}}) {
        stage.add_mover(car(stage), [&](int frame) {
            return Place{leader(frame) + offset, about_y(stage.random.between(-0.3, 0.3))};
        });
    }
    for (int frame = 0; frame < frames; ++frame) {
        stage.add_camera(leader(frame) + stage.random.between({-6, 1.6, -9}, {6, 4, 9}), leader(frame), 8);
    }
    check_picture(stage.scene());
}

TEST_CASE("A car under an arch looks as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_road(stage);
    add_arch(stage.still, stage.paint(), {}, 2.2, 3, 1);
    stage.add_mover(car(stage), [&](int) { return Place{stage.random.within({0.5, 0, 2.5})}; });
    stage.add_cameras({{-6, 0.5, 3}, {6, 5, 8}}, {{-1, 0, -1}, {1, 2, 1}}, 7);
    check_picture(stage.scene());
}

TEST_CASE("A wheel that turns and steers in its well looks as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    source::Mesh body;
    add_arch(body, stage.paint(), {{0, 0, 0}, about_y(glm::half_pi<double>())}, 1.15, 1.5, 0.55);
    add_box(body, stage.paint(), {{-1.1, 0.6, 0}}, {0.55, 0.9, 2.5});
    source::Mesh wheel;
    add_wheel(wheel, stage.paint(), {}, 1, 0.3);
    add_box(wheel, stage.paint(), {}, {0.4, 0.6, 0.12});

    const std::size_t parent = stage.add_mover(body, [&](int) {
        return Place{stage.random.within(0.3), about_y(stage.random.between(-0.4, 0.4))};
    });
    const auto spin = [&](int frame) {
        return Place{{0, 0, 0}, about_y(stage.random.between(-0.3, 0.3)) * about_x(frame)};
    };
    stage.add_mover(wheel, spin, parent);
    stage.add_cameras({{1.5, -2, -3}, {4, 3, 3}}, {glm::dvec3{-0.4}, glm::dvec3{0.4}}, 4);
    check_picture(stage.scene());
}

TEST_CASE("Crates in a concave room look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_room(stage.still, stage.paint({.texels = {32, 32}}), {7, 2, 7});
    add_box(stage.still, stage.paint(), {{-4.5, 0, -4.5}}, {2.5, 2, 2.5});
    add_box(stage.still, stage.paint(), {{1.5, 0, 0}}, {0.3, 2, 0.3});
    add_box(stage.still, stage.paint(), {{-1, -1.5, 2}}, {2, 0.5, 0.1});
    for (int i = 0; i < 3; ++i) {
        source::Mesh crate;
        add_box(crate, stage.paint({.texels = {16, 16}}), {{0, 0.7, 0}}, glm::dvec3{0.7});
        stage.add_mover(crate, [&](int) {
            return Place{stage.random.between({-2, -2, -4}, {3, -2, 3}), about_y(stage.random.between(0, 3))};
        });
    }
    stage.add_cameras({{-5, -1, 4}, {6, 1.5, 6}}, {{-2, -2, -2}, {2, -1, 2}}, 6);
    check_picture(stage.scene());
}

TEST_CASE("Movers that pass through each other look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    std::array<source::Mesh, 5> meshes;
    add_box(meshes[0], stage.paint(), {}, {3, 0.5, 1});
    add_box(meshes[1], stage.paint({.texels = {16, 16}}), {}, {1, 1.2, 1.4});
    add_ball(meshes[2], stage.paint(), {0, 0, 0}, 1.5);
    add_sheet(meshes[3], stage.paint({.double_sided = true}), {}, {2.5, 2.5});
    meshes[4] = car(stage);
    for (const source::Mesh& mesh : meshes) {
        stage.add_mover(mesh, [&](int) { return Place{stage.random.within(1.3), stage.random.rotation()}; });
    }
    stage.add_cameras_round(4);
    check_picture(stage.scene());
}

} // namespace daub::pictures

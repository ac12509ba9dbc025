// Textures, light and colour.
#include "pictures/film.hpp"
#include "pictures/seeds.hpp"
#include "pictures/stage.hpp"

namespace daub::pictures {
namespace {

using source::Wrap;

/// A box and a ball that stand apart, in a place of their own among four.
void add_samples(Stage& stage, const Paint& paint, int place) {
    const glm::dvec3 centre = about_y(glm::half_pi<double>() * place) * glm::dvec3{2.6, 0, 0};
    const glm::dvec3 rise{0, place % 2 == 0 ? 1.6 : -1.6, 0};
    add_box(stage.still, paint, {centre + rise, stage.random.rotation()}, {1.3, 0.8, 1});
    add_ball(stage.still, paint, centre - rise, 1.4);
}

void check_wraps(Stage& stage, Wrap wrap) {
    const std::array<std::array<Wrap, 2>, 3> pairs{
        {{wrap, wrap}, {wrap, Wrap::repeat}, {Wrap::repeat, wrap}}};
    for (const auto& [u, v] : pairs) {
        Paint paint = stage.paint({.lit = u == v, .texels = {16, 32}, .wrap_u = u, .wrap_v = v});
        paint.uv_low = stage.random.between(glm::dvec3{-2}, glm::dvec3{-0.2});
        paint.uv_high = stage.random.between(glm::dvec3{1.2}, glm::dvec3{3});
        add_box(stage.still, paint, {stage.random.within(2), stage.random.rotation()}, {2.5, 1, 2});
    }
    stage.add_cameras_round(5);
    check_picture(stage.scene());
}

} // namespace

TEST_CASE("Lit, unlit, tinted and textured materials look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    add_samples(stage, stage.paint(), 0);
    add_samples(stage, stage.paint({.texels = {64, 64}}), 1);
    add_samples(stage, stage.paint({.lit = false, .texels = {128, 16}}), 2);
    Paint tinted = stage.paint({.texels = {8, 32}});
    tinted.colour = stage.random.colour();
    add_samples(stage, tinted, 3);
    stage.add_cameras_round(4.5);
    check_picture(stage.scene());
}

TEST_CASE("Vertex colours look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    for (int place = 0; place < 4; ++place) {
        add_samples(stage, stage.paint({.lit = place % 2 == 0, .texels = glm::ivec2{place < 2 ? 0 : 16}}),
                    place);
    }
    const bool grey = seed % 3 == 0;
    for (source::Triangle& triangle : stage.still.triangles) {
        for (source::Vertex& corner : triangle.corners) {
            corner.colour = grey ? glm::dvec3{stage.random.between(0.2, 1)} : stage.random.colour();
        }
    }
    stage.add_cameras_round(4.5);
    check_picture(stage.scene());
}

TEST_CASE("Clamped textures look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    check_wraps(stage, Wrap::clamp);
}

TEST_CASE("Mirrored textures look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    check_wraps(stage, Wrap::mirror);
}

TEST_CASE("Textures whose sides are not powers of two look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    const std::array<glm::ivec2, 4> sizes{{{5, 7}, {24, 48}, {100, 75}, {33, 130}}};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const Wrap wrap = std::array{Wrap::repeat, Wrap::mirror, Wrap::clamp}[(i + seed) % 3];
        Paint paint = stage.paint({.lit = i % 2 == 0, .texels = sizes[i], .wrap_v = wrap});
        paint.uv_high = glm::dvec2{(i + seed) % 2 == 0 ? 1 : 2.5};
        add_box(stage.still, paint, {stage.random.within(2), stage.random.rotation()}, {2.5, 1, 2});
    }
    stage.add_cameras_round(5);
    check_picture(stage.scene());
}

TEST_CASE("A floor tiled hundreds of times looks as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    Paint paint = stage.paint({.lit = seed % 2 == 0, .texels = {64, 64}});
    paint.uv_high = {400, 300};
    add_sheet(stage.still, paint, {}, {400, 300});
    stage.add_cameras({{-200, 0.5, -200}, {200, 6, 200}}, {{-200, -90, -200}, {200, -10, 200}}, 10);
    check_picture(stage.scene());
}

} // namespace daub::pictures

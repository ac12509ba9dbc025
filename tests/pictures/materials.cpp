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

/// Gives each of the 4x4 blocks of an image the next of some alphas.
void set_alphas(source::Image& image, const std::vector<std::uint8_t>& alphas) {
    for (int i = 0; i < image.width * image.height; ++i) {
        const int block = i / image.width * 4 / image.height * 5 + i % image.width * 4 / image.width;
        image.texels[static_cast<std::size_t>(i)][3] =
            alphas[static_cast<std::size_t>(block) % alphas.size()];
    }
}

void set_alphas(source::Scene& scene, std::size_t material,
                const std::function<double(const glm::dvec3&)>& alpha) {
    for (source::Triangle& triangle : scene.meshes[0].triangles) {
        for (source::Vertex& corner : triangle.corners) {
            corner.alpha = triangle.material == material ? alpha(corner.position) : corner.alpha;
        }
    }
}

/// Three thin double-sided boxes that cross each other and an opaque one. Their materials are 0 to 2.
source::Scene crossing_boxes(std::uint32_t seed, bool textured) {
    Stage stage{seed};
    const std::array<glm::ivec2, 3> sizes{{{16, 16}, {12, 20}, {32, 8}}};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const Paint paint =
            stage.paint({.lit = i != 1, .double_sided = true, .texels = textured ? sizes[i] : glm::ivec2{0}});
        add_box(stage.still, paint, {stage.random.within(1), stage.random.rotation()}, {2.5, 0.4, 2});
    }
    add_box(stage.still, stage.paint(), {stage.random.within(1), stage.random.rotation()}, {0.6, 3, 0.6});
    stage.add_cameras_round(5);
    return stage.scene();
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

TEST_CASE("Odd sizes that are tiled often look as in Mesa, in every wrap mode", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed};
    const std::array wraps{Wrap::repeat, Wrap::mirror, Wrap::clamp};
    for (std::size_t i = 0; i < wraps.size(); ++i) {
        Paint paint = stage.paint(
            {.lit = i != 1, .texels = {5 + 6 * i, 12}, .wrap_u = wraps[i], .wrap_v = wraps[(i + seed) % 3]});
        paint.uv_low = {-2.3, -0.5};
        paint.uv_high = {3.1, 1.7};
        add_box(stage.still, paint, {stage.random.within(2), stage.random.rotation()}, {2.5, 1, 2});
    }
    stage.add_cameras_round(5);
    check_picture(stage.scene());
}

TEST_CASE("Cut-outs look as in Mesa, inner sides and black texels included", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    source::Scene scene = crossing_boxes(seed, true);
    for (std::size_t i = 0; i < 3; ++i) {
        scene.materials[i].alpha_cutoff = 0.5;
        set_alphas(scene.images[i], {255, 0, 140, 110});
        std::fill_n(scene.images[i].texels.begin(), 3 * scene.images[i].width,
                    std::array<std::uint8_t, 4>{0, 0, 0, 255});
    }
    set_alphas(scene, 2, [](const glm::dvec3&) { return 0.8; });
    check_picture(scene);
}

TEST_CASE("Cutoffs on corners' alphas look as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    source::Scene scene = crossing_boxes(seed, seed % 2 == 0);
    for (std::size_t i = 0; i < 3; ++i) {
        scene.materials[i].alpha_cutoff = 0.45;
        set_alphas(scene, i, [](const glm::dvec3& at) { return 0.5 + at.x / 10; });
    }
    check_picture(scene);
}

TEST_CASE("Crossing and layered glass looks as in Mesa", "[pictures]") {
    const auto seed = each_seed();
    const bool textured = GENERATE(false, true);
    CAPTURE(seed, textured);
    source::Scene scene = crossing_boxes(seed, textured);
    for (std::size_t i = 0; i < 3; ++i) {
        scene.materials[i].blend = source::Blend::alpha;
    }
    set_alphas(scene, 0, [](const glm::dvec3&) { return 0.6; });
    set_alphas(scene, 1, [](const glm::dvec3& at) { return 0.5 + at.y / 10; });
    set_alphas(scene, 2, [](const glm::dvec3&) { return 0.9; });
    if (textured) {
        set_alphas(scene.images[0], {255, 0});
        set_alphas(scene.images[2], {255, 60, 180, 0, 110, 200});
        scene.materials[2].alpha_cutoff = 0.3;
    }
    check_picture(scene);
}

TEST_CASE("Every other blend looks as in Mesa", "[pictures]") {
    using source::Blend;
    const Blend blend =
        GENERATE(Blend::half, Blend::add, Blend::subtract, Blend::modulate, Blend::modulate_x2);
    CAPTURE(blend);
    source::Scene scene = crossing_boxes(static_cast<std::uint32_t>(blend), true);
    scene.materials[0].blend = blend;
    scene.materials[0].alpha_cutoff = 0.3;
    set_alphas(scene.images[0], {255, 0, 200});
    set_alphas(scene, 0, [](const glm::dvec3&) { return 0.7; });
    check_picture(scene);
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

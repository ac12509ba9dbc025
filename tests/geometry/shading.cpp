// Textures, colours and light through the renderer.
#include "geometry/scene.hpp"

namespace draw_test {
namespace {

/// An upright square of `side` pixels, `left` pixels in from the top left corner.
Scene facing_square(const Look& look, bool parallel, int side, Fixed left) {
    constexpr Size size{48, 48};
    const Fixed half = Fixed{side} / 2;
    const Camera perspective = Camera::perspective(Transform::translation({24, -24, 24}), 90_deg);
    return {.camera = parallel ? pixel_camera(size) : perspective,
            .items = {{Model{}.panel(look, {left + half, -half, 0}, {half, 0, 0}, {0, half, 0})}},
            .size = size};
}

TEST_CASE("Texture: a 16x16 texture on 16x16 and 32x32 pixel faces is an exact copy, or exact blocks",
          "[geometry]") {
    const bool parallel = GENERATE(false, true);
    const int zoom = GENERATE(1, 2);
    const Texels texels = Texels::numbered(16, 16);
    const Picture picture = facing_square(unlit(texels), parallel, 16 * zoom, 0).render();
    CAPTURE(parallel, zoom);
    CHECK(picture.count_where([&](int x, int y) {
        return picture.at(x, y) != (std::max(x, y) < 16 * zoom ? y / zoom * 16 + x / zoom : sky.to_rgb565());
    }) == 0);
}

TEST_CASE("Texture: a face slid in sixteenths of a pixel moves smoothly", "[geometry]") {
    const bool parallel = GENERATE(false, true);
    const Texels texels = Texels::numbered(16, 16);
    for (int sixteenths = 0; sixteenths <= 32; ++sixteenths) {
        CAPTURE(parallel, sixteenths);
        REQUIRE(slipped_pixels(facing_square(unlit(texels), parallel, 32, Fixed{sixteenths} / 16), 16, 0.1) ==
                0);
    }
}

TEST_CASE("Texture: an atlas cell ringed with pink shows none at many angles or as slivers", "[geometry]") {
    const bool indexed = GENERATE(false, true);
    const Warp warp = GENERATE(Warp::corrected, Warp::plain_affine);
    const Texels atlas = Texels::atlas(indexed);
    const Model cell = Model{}.panel({white, indexed ? Lighting::flat : Lighting::none, atlas.texture()}, {},
                                     {1, 0, 0}, {0, 1, 0}, {Texels::cell_start, Texels::cell_start},
                                     {Texels::cell_end, Texels::cell_end});
    Random random{13};
    int painted = 0;
    int pink_frames = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const Vec3 scale{nearest(std::exp2(random.between(-2, 4))), nearest(std::exp2(random.between(-7, 3))),
                         1};
        const Transform to_world = Transform::from_parts(random.vector_within(1), random.rotation(), scale);
        const Scene scene{
            .camera = looking({0, 0, 3}), .items = {{cell, to_world, {.warp = warp}}}, .size = {64, 48}};
        const Picture picture = scene.render();
        const int background = picture.count(sky);
        pink_frames += count_pink(picture) != background ? 1 : 0;
        painted += picture.area() - background;
    }
    CAPTURE(indexed, warp);
    CHECK(pink_frames == 0);
    CHECK(painted > 50'000);
}

TEST_CASE("Texture: small triangles with corners on pixel centres show no pink", "[geometry]") {
    const Texels atlas = Texels::atlas(false);
    Random random{22};
    std::array<Vertex, 3> corners{{{.uv = {Texels::cell_start, Texels::cell_end}},
                                   {.uv = {Texels::cell_end, Texels::cell_end}},
                                   {.uv = {Texels::cell_end, Texels::cell_start}}}};
    int painted = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const std::uint32_t reach = 2U << trial % 4;
        for (Vertex& corner : corners)
            corner.position = {random.bits() % reach + 0.5_fx, -(random.bits() % reach + 0.5_fx), 0};
        const Model model = Model{}.add(unlit(atlas), {corners.begin(), corners.end()});
        const Picture picture =
            Scene{.camera = pixel_camera({16, 16}), .items = {{model}}, .size = {16, 16}}.render();
        CAPTURE(trial);
        REQUIRE(picture.count(pink) == 0);
        painted += picture.count(green);
    }
    CHECK(painted > 300);
}

TEST_CASE("Textures slip by about a pixel at most, and by more when plain affine", "[geometry]") {
    const Texels texels = Texels::numbered(256, 256);
    const Model floor = Model{}.panel(unlit(texels), {}, {6, 0, 0}, {0, 0, -6});
    const Model wall = Model{}.panel(unlit(texels), {-1, 1, 0}, {0, 0, -6}, {0, 2, 0});
    for (const Model& model : {floor, wall}) {
        for (const Vec3& eye :
             {Vec3{0, 1, 5}, Vec3{3, 0.4_fx, 4}, Vec3{5, 4, 9}, Vec3{12, 9, 20}, Vec3{30, 30, 40}}) {
            Scene scene{.camera = looking(eye), .items = {{model}}, .size = {160, 120}};
            CAPTURE(real(eye.z));
            CHECK(slipped_pixels(scene, 256, 1.5) == 0);
            scene.items[0].options.warp = Warp::plain_affine;
            if (eye.z < 10)
                CHECK(slipped_pixels(scene, 256, 1.5) > 500);
        }
    }
}

TEST_CASE("Faces of any size and attitude keep their texture within about a pixel", "[geometry]") {
    const Texels texels = Texels::numbered(256, 256);
    const std::array<Vertex, 3> corners{
        {{{-1, -1, 0}, {0, 1}}, {{1, -1, 0}, {1, 1}}, {{0, 1, 0}, {0.5_fx, 0}}}};
    const Model triangle = Model{}.add(unlit(texels), {corners.begin(), corners.end()});
    const Model quad = Model{}.panel(unlit(texels), {}, {1, 0, 0}, {0, 1, 0});
    Random random{14};
    for (int trial = 0; trial < 40; ++trial) {
        const Transform to_world = Transform::rotation_z(random.angle()) *
                                   Transform::rotation_x(Angle::degrees(random.within(70))) *
                                   Transform::scaling(nearest(std::exp2(random.between(-0.5, 3))));
        CAPTURE(trial);
        REQUIRE(slipped_pixels({looking({0, 0, 4}), {{trial % 2 == 0 ? quad : triangle, to_world}}}, 256,
                               1.5) == 0);
    }
}

/// A wall of any size and heading, before a camera that is level or nearly.
Scene before_a_wall(const Model& wall, Random& random) {
    const Transform to_world = Transform::rotation_y(Angle::degrees(random.within(80))) *
                               Transform::scaling({nearest(std::exp2(random.between(0, 4))), 2, 1});
    return {.camera = looking({0, 0, 3}, {0, random.bits() % 2 == 0 ? 0_fx : random.within(0.3), 0}),
            .items = {{wall, to_world}},
            .size = {161, 120},
            .doubled_texels = true};
}

TEST_CASE("Doubled texels on a wall slip by one more pixel at most, and alike in bands", "[geometry]") {
    const Texels texels = Texels::numbered(256, 256);
    Look look = unlit(texels);
    look.seamless = true;
    const Model wall = Model{}.panel(look, {}, {1, 0, 0}, {0, 1, 0});
    Random random{21};
    for (int trial = 0; trial < 30; ++trial) {
        const Scene scene = before_a_wall(wall, random);
        CAPTURE(trial);
        REQUIRE(slipped_pixels(scene, 256, 2.6) == 0);

        std::vector<std::byte> queue(65536);
        std::vector<std::byte> scratch(65536);
        Renderer renderer{queue, {}};
        scene.submit(renderer);
        renderer.finish();
        Picture banded{scene.size};
        for (int top = 0; top < scene.size.height; top += 5)
            REQUIRE(renderer.paint(banded.surface().rows(top, 5), top, scratch, sky).complete());
        REQUIRE(banded.differences(scene.render()) == 0);
    }
}

TEST_CASE("Doubled texels on a wall keep their shades from black to white", "[geometry]") {
    const Texels texels = Texels::plain(true, white);
    Look look = unlit(texels);
    look.seamless = true;
    const Colour top_left = GENERATE(black, white);
    const Colour bottom_right = top_left == black ? white : black;
    const Model wall = Model{}.add(look, {{{-1, -1, 0}, {0, 1}, black},
                                          {{1, -1, 0}, {1, 1}, bottom_right},
                                          {{1, 1, 0}, {1, 0}, white},
                                          {{-1, 1, 0}, {}, top_left}});
    Random random{22};
    for (int trial = 0; trial < 30; ++trial) {
        CAPTURE(trial);
        REQUIRE(wrong_pixels(before_a_wall(wall, random), {.pixels = 2, .levels = 6}) == 0);
    }
}

TEST_CASE("Textures wrap on faces, however far their coordinates start and run", "[geometry]") {
    const int start = GENERATE(0, -7, 30000);
    const int repeats = GENERATE(3, 64, 500);
    const Texels texels = Texels::numbered(16, 16);
    const Vec2 first{start + 0.25_fx, -start - 0.5_fx};
    const Model floor = Model{}.panel(unlit(texels), {}, {repeats, 0, 0}, {0, 0, -repeats}, first,
                                      first + Vec2{repeats, repeats});
    CAPTURE(start, repeats);
    CHECK(slipped_pixels({looking({0.4_fx, 2, 2.5_fx}), {{floor}}}, 16, 1.5) == 0);
}

TEST_CASE("An unlit face has the nearest RGB565 colour", "[geometry]") {
    double worst = 0;
    for (std::uint32_t level = 0; level < 256; ++level) {
        const Colour colour = Colour::hex(level * 0x010101);
        worst = std::max(
            worst, levels_off(facing_square(unlit(colour), true, 48, 0).render().middle(), shade_of(colour)));
    }
    CHECK(worst <= 0.5);
}

TEST_CASE("A lit face is colour x (ambient + (1 - ambient) x cosine)", "[geometry]") {
    Random random{15};
    for (int trial = 0; trial < 200; ++trial) {
        const Colour colour = any_colour(random);
        Scene scene =
            facing_square({colour, trial % 2 == 0 ? Lighting::flat : Lighting::smooth}, true, 48, 0);
        scene.light = {random.vector(), nearest(std::clamp(random.between(-0.2, 1.2), 0.0, 1.0))};
        const double ambient = real(scene.light.ambient);
        const double lit = ambient + (1 - ambient) * std::max(0.0, -unit(real(scene.light.direction)).z);
        CAPTURE(trial);
        REQUIRE(levels_off(scene.render().middle(), product(shade_of(colour), {lit, lit, lit})) < 0.75);
    }
}

TEST_CASE("A pixel is texel x tint x brightness for every kind of texture, tint and lighting", "[geometry]") {
    const Lighting lighting = GENERATE(Lighting::none, Lighting::flat, Lighting::smooth);
    const int kind = GENERATE(0, 1, 2);
    const Colour texel = kind == 0 ? white : Colour::from_rgb565(0xE58C);
    const Texels texels = Texels::plain(kind == 2, texel);
    constexpr Colour grey{150, 150, 150};
    const std::array<std::array<Colour, 4>, 5> tints{{{white, white, white, white},
                                                      {grey, white, white, white},
                                                      {Colour{250, 160, 40}, white, white, white},
                                                      {white, black, grey, white},
                                                      {Colour{200, 255, 120}, red, green, white}}};
    for (const auto& [own, a, b, c] : tints) {
        Model model;
        model.add({own, lighting, kind == 0 ? std::nullopt : std::optional{texels.texture()}},
                  {{{-2, -2, 0}, {0, 1}, a, {-1, 0, 1}},
                   {{2, -2, 0}, {1, 1}, b, {1, 1, 1}},
                   {{0, 2, -1}, {0, 0}, c, {0, 3, 1}}});
        // The last view is clipped by the near plane.
        for (const Vec3& eye : {Vec3{0, 0, 5}, Vec3{6, 2, 14}, Vec3{0.5_fx, -1.5_fx, 0.2_fx}}) {
            CAPTURE(lighting, kind, +own.green, +a.green, real(eye.z));
            CHECK(wrong_pixels({looking(eye, {0, 0, -0.5_fx}), {{model}}},
                               {.pixels = 1, .levels = kind == 0 ? 1.2 : 2}, texel) == 0);
        }
    }
}

TEST_CASE("Shades that run from black to white never wrap round", "[geometry]") {
    const Texels texels = Texels::plain(true, white);
    const Look look = GENERATE(false, true) ? unlit(texels) : unlit(white);
    const Model ramp = Model{}.add(
        look,
        {{{-1, -1, 0}, {}, black}, {{1, -1, 0}, {}, white}, {{1, 1, 0}, {}, white}, {{-1, 1, 0}, {}, black}});
    Random random{16};
    for (int trial = 0; trial < 60; ++trial) {
        const Transform to_world = Transform::rotation_z(random.angle()) *
                                   Transform::rotation_y(Angle::degrees(random.within(70))) *
                                   Transform::scaling(nearest(std::exp2(random.between(-1, 3))));
        CAPTURE(trial);
        REQUIRE(wrong_pixels({looking({0, 0, 3}), {{ramp, to_world}}}, {.pixels = 1, .levels = 8}) == 0);
    }
}

} // namespace
} // namespace draw_test

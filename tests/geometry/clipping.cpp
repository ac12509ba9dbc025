// Clipping, range, bounds and coverage through the renderer.
#include "geometry/scene.hpp"

namespace draw_test {
namespace {

TEST_CASE("Clipping: a two-triangle floor that extends behind the camera is whole on every frame",
          "[geometry]") {
    const Texels texels = Texels::plain(GENERATE(false, true), green);
    const std::array<Vertex, 4> at{
        {{{-50, 0, 50}, {0, 20}}, {{50, 0, 50}, {20, 20}}, {{50, 0, -50}, {20, 0}}, {{-50, 0, -50}, {0, 0}}}};
    Model floor;
    floor.add(unlit(texels), {at[0], at[1], at[2]}).add(unlit(texels), {at[0], at[2], at[3]});
    for (int frame = 0; frame < 60; ++frame) {
        const Vec3 eye{frame * 0.3_fx, 1.6_fx - frame * 0.025_fx, 45 - frame * 1.5_fx};
        const Transform pose = Transform::translation(eye) *
                               Transform::rotation_y(Angle::degrees(frame * 7)) *
                               Transform::rotation_x(Angle::degrees(-(frame % 20)));
        CAPTURE(frame);
        REQUIRE(wrong_pixels({Camera::perspective(pose, 60_deg), {{floor}}}, {}, green) == 0);
    }
}

TEST_CASE("Clipping: edges that end 0, 1 and 2 raw units either side of the near plane", "[geometry]") {
    const Texels atlas = Texels::atlas(false);
    const Camera camera = Camera::perspective({}, 90_deg, 1, 100);
    const std::array<Vec2, 3> on_screen{{{8, 56}, {56, 56}, {32, 8}}};
    for (int trial = 0; trial < 125; ++trial) {
        const std::array beyond{trial % 5 - 2, trial / 5 % 5 - 2, trial / 25 - 2};
        const auto z = [&](std::size_t i) { return -1 - Fixed::from_raw(beyond[i]); };
        Model model;
        model.add(unlit(atlas), {{{-0.75_fx, -0.75_fx, z(0)}, {Texels::cell_start, Texels::cell_end}},
                                 {{0.75_fx, -0.75_fx, z(1)}, {Texels::cell_end, Texels::cell_end}},
                                 {{0, 0.75_fx, z(2)}, {Texels::cell_start, Texels::cell_start}}});
        const Picture picture = Scene{.camera = camera, .items = {{model}}, .size = {64, 64}}.render();
        CAPTURE(beyond);
        REQUIRE(picture.count(green) + picture.count(sky) == picture.area());
        const bool none = std::ranges::max(beyond) < 0;
        const bool all = std::ranges::min(beyond) > 0;
        REQUIRE(picture.count_where([&](int x, int y) {
            const double depth = depth_inside(on_screen, x + 0.5, y + 0.5);
            return picture.at(x, y) == sky.to_rgb565() ? all && depth > 0.1 : none || depth < -0.1;
        }) == 0);
    }
}

TEST_CASE("Clipping: long edges that end within 2 raw units of the near plane", "[geometry]") {
    const Texels atlas = Texels::atlas(false);
    const Fixed other_end = GENERATE(-9_fx, 3_fx);
    for (int beyond = -2; beyond <= 2; ++beyond) {
        const Vertex a{{-0.5_fx, -0.5_fx, -1 - Fixed::from_raw(beyond)},
                       {Texels::cell_start, Texels::cell_end}};
        const Vertex b{{0.7_fx, -0.6_fx, -2}, {Texels::cell_end, Texels::cell_end}};
        const Vertex c{{-1, 1, other_end}, {Texels::cell_start, Texels::cell_start}};
        const Model model = Model{}.add(unlit(atlas), {a, b, c}).add(unlit(atlas), {c, b, a});
        CAPTURE(beyond, real(other_end));
        CHECK(wrong_pixels({Camera::perspective({}, 90_deg, 1, 100), {{model}}}, {}, green) == 0);
    }
}

TEST_CASE("Clipping: a wall whose corners project 100,000 pixels off screen fills the view", "[geometry]") {
    const Fixed half = GENERATE(1000_fx, 30000_fx);
    const Texels texels = Texels::plain(false, green);
    const Look look = GENERATE(false, true) ? unlit(texels) : unlit(green);
    for (const Angle turn : {0_deg, 20_deg, -35_deg}) {
        const Scene scene{looking({0, 0, 0.5_fx}),
                          {{Model{}.panel(look, {}, {half, 0, 0}, {0, half, 0}),
                            Transform::rotation_z(turn) * Transform::rotation_y(turn)}}};
        CAPTURE(real(half), turn.raw);
        CHECK(scene.render().count(green) == 96 * 72);
        CHECK(scene.render(rgb565_overdraw).count_painted(1) == 96 * 72);
    }
}

/// A lit block sunk into a floor. `unit` scales its positions, and `baked` is added to them.
Scene yard(Fixed unit, const Vec3& baked, const Vec3& moved) {
    const Transform to_world = Transform::translation(moved);
    const Transform pose =
        Transform::translation(baked + moved) * Transform::look_at(Vec3{3, 3, 5} * unit, {});
    return {Camera::perspective(pose, 60_deg, unit / 4, unit * 30),
            {{Model{}.panel({green}, baked, {8 * unit, 0, 0}, {0, 0, -8 * unit}), to_world},
             {Model{}.block(baked + Vec3{0, unit / 2, 0}, {unit, unit, unit}, {red, yellow}, Lighting::flat),
              to_world}}};
}

TEST_CASE("Range: scene and camera shifted together to the edge of the range give the same picture",
          "[geometry]") {
    const Vec3 shift =
        GENERATE(Vec3{32750, 32750, 32750}, Vec3{-32750, 5, 32750}, Vec3{-32750, -32750, -32750});
    const Picture at_origin = yard(1, {}, {}).render();
    CHECK(wrong_pixels(yard(1, {}, {})) == 0);
    CHECK(yard(1, {}, shift).render().differences(at_origin) == 0);
    CHECK(wrong_pixels(yard(1, shift, {})) == 0);
    CHECK(wrong_pixels(yard(1, shift, -shift)) == 0);
}

TEST_CASE("Range: scenes in thousandths and in thousands look as they do at unit scale", "[geometry]") {
    const Fixed unit = GENERATE(0.004_fx, 0.05_fx, 40_fx, 1000_fx);
    CAPTURE(real(unit));
    CHECK(wrong_pixels(yard(unit, {}, {})) == 0);

    // The same scales in the model, undone by its transform.
    Scene scene = yard(unit, {}, {});
    scene.camera = yard(1, {}, {}).camera;
    for (Item& item : scene.items)
        item.to_world = Transform::scaling(1 / unit);
    CHECK(wrong_pixels(scene) == 0);
}

TEST_CASE("Range: nothing beyond the far plane wraps into view", "[geometry]") {
    const Model block = Model{}.block({}, {200, 200, 200}, {red});
    const auto painted = [&](Fixed eye, Fixed ahead, Fixed place) {
        const Scene scene{looking({eye, 0, 0}, {eye + ahead, 0, 0}, 3000),
                          {{block, Transform::translation({place, 0, 0})}}};
        Picture picture{scene.size};
        scene.flush(picture.surface());
        return picture.count(red);
    };
    CHECK(painted(32000, -1, 30464) > 0);
    // 64000 units behind, which is 1536 ahead modulo 65536.
    CHECK(painted(32000, 1, -32000) == 0);
    CHECK(painted(-32000, -1, 32000) == 0);
    for (int distance = 3300; distance < 64700; distance += 487) {
        CAPTURE(distance);
        REQUIRE(painted(-32000, 1, distance - 32000) == 0);
    }
}

TEST_CASE("Range: ground that runs to far beyond the far plane is drawn inside the view", "[geometry]") {
    const Fixed far_distance = GENERATE(10_fx, 200_fx, 20000_fx);
    const Model ground = Model{}.panel(unlit(green), {0, 0, -15000}, {20000, 0, 0}, {0, 0, -15001});
    for (const Fixed look_down : {0_fx, 0.3_fx, 2_fx}) {
        CAPTURE(real(far_distance), real(look_down));
        CHECK(wrong_pixels({looking({0, 2, 0}, {0.2_fx, 2 - look_down, -1}, far_distance), {{ground}}}) == 0);
    }
}

TEST_CASE("Bounds: faces on and just past each edge of small and padded targets", "[geometry]") {
    const Size size = GENERATE(Size{1, 1}, Size{3, 5}, Size{239, 161});
    const int padding = GENERATE(0, 1, 6);
    const Texels texels = Texels::plain(false, red);
    const Vec2 half{Fixed{size.width} / 2, Fixed{size.height} / 2};
    const auto covered = [&](const Look& look, Vec2 shift, Fixed past) {
        const Model model = Model{}.panel(look, {half.x + shift.x, shift.y - half.y, 0},
                                          {half.x + past, 0, 0}, {0, half.y + past, 0});
        Picture picture{size, padding};
        CHECK(Scene{.camera = pixel_camera(size), .items = {{model}}, .size = size}
                  .flush(picture.surface())
                  .complete());
        CHECK(picture.guards_are_intact());
        CHECK(picture.count(red) + picture.count(sky) == picture.area());
        return picture.count(red);
    };
    CAPTURE(size.width, padding);
    for (const Look& look : {unlit(red), unlit(texels)}) {
        for (const Fixed past : {0_fx, 0.0625_fx, 1_fx, 3000_fx})
            CHECK(covered(look, {}, past) == size.width * size.height);
        for (const int sign : {-1, 1}) {
            CHECK(covered(look, {sign * size.width, 0}, 0) == 0);
            CHECK(covered(look, {0, sign * size.height}, 0) == 0);
            CHECK(covered(look, {sign * (size.width - 1), 0}, 0) == size.height);
            CHECK(covered(look, {0, sign * (size.height - 1)}, 0) == size.width);
        }
    }
}

TEST_CASE("Coverage: a jittered grid, partly near-clipped and subdivided, paints every pixel once",
          "[geometry]") {
    // Cells of 4 units with 20 repeats a unit are more than a face may span, so the builder cuts them up.
    const int repeats = GENERATE(1, 20);
    const Texels texels = Texels::numbered(4, 4);
    Random random{8};
    constexpr std::size_t side = 7;
    std::array<std::array<Vertex, side>, side> grid{};
    for (std::size_t i = 0; i < side * side; ++i) {
        const auto place = [&](std::size_t n) { return Fixed{n} * 4 - 12 + random.within(0.8); };
        const Vec2 at{place(i % side), place(i / side)};
        grid[i / side][i % side] = {{at.x, 0, at.y}, at * repeats};
    }
    Model model;
    for (std::size_t z = 1; z < side; ++z)
        for (std::size_t x = 1; x < side; ++x)
            model.add(unlit(texels), {grid[z - 1][x - 1], grid[z][x - 1], grid[z][x], grid[z - 1][x]});
    REQUIRE((model.mesh().face_count > 72) == (repeats == 20));

    // The small picture has few pixels a face and the large one many, which are painted in different ways.
    for (int frame = 0; frame < 16; ++frame) {
        const Vec3 eye{random.within(3), 0.6_fx + random.within(0.3), random.within(3)};
        const Transform pose = Transform::translation(eye) * Transform::rotation_y(random.angle()) *
                               Transform::rotation_x(-25_deg) * Transform::rotation_z(random.angle());
        Scene scene{Camera::perspective(pose, 70_deg, 0.7_fx, 50), {{model}}};
        if (frame % 2 == 0) {
            scene.camera = orbiting(frame * 23, 25, 25);
            scene.size = {64, 48};
        }
        const Picture picture = scene.render(rgb565_overdraw);
        const RayCaster rays{scene};
        CAPTURE(repeats, frame);
        REQUIRE(picture.count_painted(1) > 200);
        REQUIRE(picture.count_where([&](int x, int y) {
            const auto agrees = [&](double dx, double dy) {
                return overdraw_count(picture.at(x, y)) == (rays.cast(x + 0.5 + dx, y + 0.5 + dy) ? 1 : 0);
            };
            return !agrees(0.1, 0.1) && !agrees(-0.1, 0.1) && !agrees(0.1, -0.1) && !agrees(-0.1, -0.1);
        }) == 0);
    }
}

} // namespace
} // namespace draw_test

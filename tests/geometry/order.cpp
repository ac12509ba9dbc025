// Which face shows where several overlap. Meshes that are large and small on screen are painted in different
// ways, so most cases are tried at both sizes.
#include "geometry/scene.hpp"

namespace draw_test {
namespace {

Model square(Colour colour, Fixed z, Fixed half) {
    return Model{}.panel(unlit(colour), {0, 0, z}, {half, 0, 0}, {0, half, 0});
}

Model ground(Colour colour, Fixed y, Fixed half_width, Fixed half_length) {
    return Model{}.panel(unlit(colour), {0, y, 0}, {half_width, 0, 0}, {0, 0, -half_length});
}

/// The items' polygons in one mesh.
Model joined(const std::vector<Item>& items) {
    Model model;
    for (const Item& item : items)
        for (const Model::Polygon& polygon : item.model.polygons())
            model.add(polygon.look, polygon.corners);
    return model;
}

TEST_CASE("Order: of two faces 0.1% of the far distance apart, the nearer wins in either order",
          "[geometry]") {
    const Fixed distance = GENERATE(2_fx, 100_fx, 990_fx);
    const Fixed half = distance / GENERATE(2, 20);
    std::vector<Item> items{{square(green, -distance, half)}, {square(red, -distance - 1, half)}};
    for (const Camera& camera : {Camera::perspective({}, 60_deg), Camera::parallel({}, distance)}) {
        for (int order = 0; order < 2; ++order) {
            CAPTURE(real(distance), real(half), camera.is_parallel, order);
            CHECK(wrong_pixels({camera, items}) == 0);
            CHECK(wrong_pixels({camera, {{joined(items)}}}) == 0);
            std::swap(items[0], items[1]);
        }
    }
}

TEST_CASE("Order: meshes at equal depths keep submission order and never flicker", "[geometry]") {
    const Fixed first = GENERATE(0.4_fx, 2_fx, 30_fx);
    const Fixed second = GENERATE(0.4_fx, 2_fx, 30_fx);
    const Transform tilt = Transform::rotation_z(10_deg);
    const std::vector<Item> items{{ground(red, 0, first, first), tilt},
                                  {ground(green, 0, second, second), tilt}};
    for (int frame = 0; frame < 24; ++frame) {
        CAPTURE(real(first), real(second), frame);
        REQUIRE(wrong_pixels({orbiting(frame * 15.1, 4 + frame * 0.1, 3), items}) == 0);
    }
}

TEST_CASE("Order: a mesh's faces at equal depths keep submission order", "[geometry]") {
    // Few faces and many are sorted in different ways.
    const std::uint32_t count = GENERATE(2U, 100U);
    const Fixed half = GENERATE(0.3_fx, 40_fx);
    Model model;
    for (std::uint32_t i = 0; i < count; ++i)
        model.panel(unlit(Colour::hex(0x051F0B * (i + 1))), {Fixed{i % 7} / 16, Fixed{i % 5} / 16, 0},
                    {half, 0, 0}, {0, half, 0});
    for (const DepthKey key : {DepthKey::mean, DepthKey::nearest, DepthKey::farthest}) {
        for (int frame = 0; frame < 4; ++frame) {
            const Transform pose = Transform::translation({frame * 0.13_fx, 0, 3 + frame * 0.37_fx});
            CAPTURE(count, real(half), key, frame);
            REQUIRE(wrong_pixels({Camera::perspective(pose, 60_deg), {{model, {}, {.key = key}}}}) == 0);
        }
    }
}

TEST_CASE("Order: a car, its shadow and a marking on one long road quad, seen from all round", "[geometry]") {
    const bool raised = GENERATE(false, true);
    const Transform place = Transform::translation({0.3_fx, 0, 0.5_fx}) * Transform::rotation_y(15_deg);
    std::vector<Item> items{{ground({90, 90, 90}, 0, 5, 150)},
                            {ground(white, raised ? 0.01_fx : 0, 0.2_fx, 6)},
                            {ground(black, raised ? 0.02_fx : 0, 1.3_fx, 2.4_fx), place},
                            {Model{}.block({0, 0.6_fx, 0}, {0.9_fx, 0.5_fx, 2}, {red, yellow, pink}), place}};
    // Only faces in one plane may depend on the order of submission.
    if (raised)
        std::ranges::reverse(items);
    for (int degrees = 0; degrees < 360; degrees += 15) {
        for (const double radius : {6.0, 25.0}) {
            CAPTURE(raised, degrees, radius);
            REQUIRE(wrong_pixels({orbiting(degrees, radius, radius / 3), items}) == 0);
        }
    }
}

TEST_CASE("Each depth key sorts a mesh's faces by its own corner", "[geometry]") {
    const Fixed view_height = GENERATE(3_fx, 30_fx);
    const auto slope = [](Colour colour, Fixed nearest_depth, Fixed farthest_depth) {
        return Item{Model{}.panel(unlit(colour), {0, 0, -(nearest_depth + farthest_depth) / 2}, {1, 0, 0},
                                  {0, 1, (nearest_depth - farthest_depth) / 2})};
    };
    const Model model = joined({slope(red, 1, 12), slope(green, 3, 7), slope(blue, 5.5_fx, 6)});
    const auto on_top = [&](DepthKey key) {
        return Scene{Camera::parallel({}, view_height), {{model, {}, {.key = key}}}}.render().middle();
    };
    CHECK(on_top(DepthKey::nearest) == red.to_rgb565());
    CHECK(on_top(DepthKey::mean) == green.to_rgb565());
    CHECK(on_top(DepthKey::farthest) == blue.to_rgb565());
}

TEST_CASE("A higher layer covers a lower one at any depth, and depth rules within a layer", "[geometry]") {
    const Fixed size = GENERATE(0.2_fx, 1_fx);
    std::vector<Item> items{{square(red, -2, size), {}, {.layer = -128}},
                            {square(green, -8, 3 * size), {}, {.layer = 0}},
                            {square(blue, -9, 4 * size), {}, {.layer = 0}},
                            {square(yellow, -50, 9 * size), {}, {.layer = 127}}};
    for (int order = 0; order < 4; ++order) {
        const Scene scene{Camera::perspective({}, 60_deg), items};
        CAPTURE(real(size), order);
        CHECK(scene.render().middle() == yellow.to_rgb565());
        CHECK(wrong_pixels(scene) == 0);
        std::rotate(items.begin(), items.begin() + 1, items.end());
    }
}

TEST_CASE("Order::as_queued paints each mesh over the earlier ones, whatever their depths", "[geometry]") {
    const Fixed half = GENERATE(0.3_fx, 40_fx);
    const Model near = square(red, -2, half);
    const Model far = square(green, -3, half);
    Look glowing = unlit(blue);
    glowing.finish.blend = Blend::add;
    const Model glow = Model{}.panel(glowing, {0, 0, -4}, {half, 0, 0}, {0, half, 0});
    const auto middle = [](std::initializer_list<Item> items) {
        std::vector<std::byte> memory(65536);
        std::array<std::uint16_t, 32 * 32> pixels{};
        Renderer renderer{memory};
        renderer.begin(Size{32, 32}, {.camera = Camera::perspective({}, 60_deg), .order = Order::as_queued});
        for (const Item& item : items)
            renderer.draw(item.model.mesh(), {}, item.options);
        REQUIRE(renderer.flush({pixels.data(), 32, 32, rgb565}, sky).complete());
        return pixels[16 * 32 + 16];
    };
    CHECK(middle({}) == sky.to_rgb565());
    CHECK(middle({{near}, {far}}) == green.to_rgb565());
    CHECK(middle({{far}, {near}}) == red.to_rgb565());
    CHECK(middle({{near, {}, {.layer = 1}}, {far}}) == red.to_rgb565());
    CHECK(middle({{near}, {glow}}) == (red.to_rgb565() | blue.to_rgb565()));
    CHECK(middle({{glow}, {near}}) == red.to_rgb565());
}

TEST_CASE("A depth bias raises a mesh against others by that many units, and does not move it",
          "[geometry]") {
    const Fixed floor_half = GENERATE(0.6_fx, 20_fx);
    const Fixed decal_half = GENERATE(0.3_fx, 2_fx);
    const bool decal_first = GENERATE(false, true);
    const bool parallel = GENERATE(false, true);
    Camera camera = orbiting(25, 3, 4);
    if (parallel)
        camera = Camera::parallel(camera.pose, 6);
    const auto shows = [&](Fixed height, Fixed decal_bias, Fixed floor_bias) {
        const Item decal{ground(green, height, decal_half, decal_half), {}, {.depth_bias = decal_bias}};
        const Item floor{ground(red, 0, floor_half, floor_half), {}, {.depth_bias = floor_bias}};
        const Picture picture =
            Scene{camera, {decal_first ? decal : floor, decal_first ? floor : decal}}.render();
        if (picture.middle() != green.to_rgb565())
            return false;
        CHECK(picture.count(green) == Scene{camera, {{decal.model}}}.render().count(green));
        return true;
    };
    CAPTURE(real(floor_half), real(decal_half), decal_first, parallel);
    CHECK_FALSE(shows(-0.1_fx, 0, 0));
    CHECK_FALSE(shows(-0.1_fx, 0.08_fx, 0));
    CHECK(shows(-0.1_fx, 0.12_fx, 0));
    CHECK(shows(-0.1_fx, 0, -0.12_fx));
    CHECK(shows(0.1_fx, -0.08_fx, 0));
    CHECK_FALSE(shows(0.1_fx, -0.12_fx, 0));
    CHECK_FALSE(shows(0.1_fx, 0, 0.12_fx));
}

TEST_CASE("Meshes that pass through each other meet where a Z-buffer would have them", "[geometry]") {
    const bool parallel = GENERATE(false, true);
    const double radius = GENERATE(5.0, 14.0);
    const std::array models{Model{}.block({}, {2, 0.5_fx, 1}, {red, yellow, pink}),
                            Model{}.block({}, {1, 1, 1}, {green, blue, white}), Model{}.ball({white}, 4),
                            Model{}.panel(unlit(Colour{90, 90, 90}), {}, {4, 0, 0}, {0, 4, 0})};
    Random random{17};
    for (int trial = 0; trial < 20; ++trial) {
        Scene scene{orbiting(trial * 31, radius, 2)};
        if (parallel)
            scene.camera = Camera::parallel(scene.camera.pose, nearest(radius));
        for (const Model& model : models) {
            const Vec3 scale{trial % 3 == 0 ? -1 : 1, 1, 1};
            scene.items.push_back(
                {model, Transform::from_parts(random.vector_within(1), random.rotation(), scale)});
        }
        CAPTURE(parallel, radius, trial);
        REQUIRE(wrong_pixels(scene, {.pixels = 0.25}) == 0);
    }
}

TEST_CASE("Three meshes that overlap in a cycle each show over the next", "[geometry]") {
    const std::array colours{red, green, blue};
    std::vector<Item> items;
    for (std::size_t i = 0; i < 3; ++i) {
        items.push_back({Model{}.block({}, {2.5_fx, 0.3_fx, 0.05_fx}, {colours[i]}),
                         Transform::rotation_z(Angle::degrees(120 * i)) * Transform::translation({0, -1, 0}) *
                             Transform::rotation_y(10_deg)});
    }
    for (const double radius : {3.5, 6.0, 16.0}) {
        for (int degrees = -60; degrees <= 60; degrees += 20) {
            CAPTURE(radius, degrees);
            REQUIRE(wrong_pixels({orbiting(degrees, radius, 1), items}) == 0);
        }
    }
}

TEST_CASE("A crate in a room, under an arch, takes its place among their faces", "[geometry]") {
    // Negative half sizes turn a block inside out.
    const std::vector<Item> items{{Model{}.block({0, 2, 0}, {-8, -3, -8}, {Colour{90, 90, 90}, white, blue})},
                                  {Model{}
                                       .panel(unlit(green), {-1.5_fx, 0, 0}, {0, 0, -1}, {0, 1, 0})
                                       .panel(unlit(green), {-1.5_fx, 0, 0}, {0, 0, 1}, {0, 1, 0})
                                       .panel(unlit(pink), {1.5_fx, 0, 0}, {0, 0, -1}, {0, 1, 0})
                                       .panel(unlit(pink), {1.5_fx, 0, 0}, {0, 0, 1}, {0, 1, 0})
                                       .panel(unlit(black), {0, 1, 0}, {1.5_fx, 0, 0}, {0, 0, 1})},
                                  {Model{}.block({0, -0.5_fx, 0}, {0.5_fx, 0.5_fx, 1.5_fx}, {red, yellow})}};
    for (int degrees = 0; degrees < 360; degrees += 20) {
        CAPTURE(degrees);
        REQUIRE(wrong_pixels({orbiting(degrees, 6, 0.5), items}) == 0);
    }
}

} // namespace
} // namespace draw_test

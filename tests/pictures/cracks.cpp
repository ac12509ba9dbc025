// Inside a closed room, a single pixel of background is a crack.
#include "pictures/film.hpp"
#include "pictures/seeds.hpp"
#include "pictures/stage.hpp"

#include <algorithm>

namespace daub::pictures {
namespace {

constexpr int views = 150;
constexpr glm::dvec3 room_half{6, 4, 5};

// No surface can take this colour, since every random one has full red or full green.
constexpr Colour outside{0, 0, 255};

/// Beams and shards that cross the walls at all angles, so that the converter has to cut them.
void pierce_walls(Stage& stage) {
    for (int i = 0; i < 24; ++i) {
        glm::dvec3 spot = stage.random.within(room_half);
        spot[i % 3] = room_half[i % 3] * (i % 2 == 0 ? 1 : -1);
        const Paint paint = stage.paint({.double_sided = i % 4 == 0});
        if (i % 4 == 0) {
            const auto corner = [&] { return spot + stage.random.within(2.5); };
            add_triangle(stage.still, paint, {corner(), corner(), corner()});
        } else {
            add_box(stage.still, paint, {spot, stage.random.rotation()}, {2, 0.3, 0.5});
        }
    }
}

void check_closed(Stage& stage) {
    stage.add_cameras({-0.5 * room_half, 0.5 * room_half}, {-room_half, room_half}, 0);
    const std::vector<Pixels> frames = film(stage.scene(), {.background = outside});
    REQUIRE(frames.size() == views);
    std::string cracked_frames;
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        if (const auto pixels = std::ranges::count(frames[frame], outside.to_rgb565()); pixels != 0) {
            cracked_frames += std::to_string(frame) + " (" + std::to_string(pixels) + " pixels) ";
        }
    }
    CAPTURE(cracked_frames);
    CHECK(cracked_frames.empty());
}

} // namespace

TEST_CASE("Things stuck through a room's walls open no crack", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed, views};
    add_room(stage.still, stage.paint(), room_half);
    pierce_walls(stage);
    check_closed(stage);
}

TEST_CASE("Cutting a room's walls for their texture opens no crack", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed, views};
    Paint paint =
        stage.paint({.texels = {32, 32}, .wrap_u = source::Wrap::mirror, .wrap_v = source::Wrap::clamp});
    paint.uv_low = {-1.3, -0.7};
    paint.uv_high = {seed % 2 == 0 ? 150.2 : 3.1, 1.9};
    add_room(stage.still, paint, room_half);
    pierce_walls(stage);
    check_closed(stage);
}

TEST_CASE("Things stuck through a cave's slanted walls open no crack", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed, views};
    add_ball(stage.still, stage.paint(), {0, 0, 0}, -6.5); // Mirrored, so inside out.
    pierce_walls(stage);
    check_closed(stage);
}

TEST_CASE("Movers that cross a room's walls open no crack", "[pictures]") {
    const auto seed = each_seed();
    CAPTURE(seed);
    Stage stage{seed, views};
    add_room(stage.still, stage.paint({.texels = {32, 32}}), room_half);
    for (int i = 0; i < 5; ++i) {
        source::Mesh beam;
        add_box(beam, stage.paint(), {}, {4, 0.4, 0.7});
        stage.add_mover(beam, [&](int) {
            return Place{stage.random.within(room_half), stage.random.rotation()};
        });
    }
    check_closed(stage);
}

} // namespace daub::pictures

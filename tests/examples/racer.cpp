#include "examples/play_through.hpp"
#include "racer/view.hpp"

namespace daub::examples {

using racer::Game;

TEST_CASE("The racer looks as in Mesa along a path, with no flicker", "[examples]") {
    const Game game = check_play_through<Game, racer::View>({{70, {.up = true}},
                                                             {20, {.up = true, .left = true}},
                                                             {60, {.up = true}},
                                                             {45, {.up = true, .right = true}},
                                                             {45, {.up = true, .left = true}},
                                                             {50, {.up = true}},
                                                             {10, {.down = true}}});
    CHECK(game.segment > 20);
}

TEST_CASE("The racer slows on the grass and cannot leave the verge", "[examples]") {
    Game game;
    game.player = {.offset = racer::road_half_width, .speed = racer::top_speed};
    hold(game, {60, {.up = true, .right = true}});
    CHECK(game.player.offset == racer::max_offset);
    CHECK(game.player.speed < racer::grass_speed + 0.05_fx);
}

TEST_CASE("The racer scores a pass, and a crash takes its score and its speed", "[examples]") {
    Game game;
    game.player.speed = racer::top_speed;
    game.traffic[0] = {.ahead = 3, .offset = game.player.offset + racer::lane_width, .speed = 0.4};
    game.traffic[1] = {.ahead = 12, .offset = game.player.offset, .speed = 0.4};
    hold(game, {6, {.up = true}});
    CHECK(game.passed == 1);
    hold(game, {4, {.up = true}});
    CHECK(game.passed == 0);
    CHECK(game.player.speed < 0.4_fx);
    CHECK(game.traffic[1].ahead - game.player.ahead >= racer::car_length);
}

TEST_CASE("The racer's traffic stays in range through an hour, parked or driving", "[examples]") {
    const bool driving = GENERATE(false, true);
    Game game;
    hold(game, {3600 * shell::steps_per_second, {.up = driving}});
    for (const racer::Car& car : game.traffic) {
        CHECK(abs(car.ahead) < 400);
    }
}

TEST_CASE("The racer's road has no step where its segment numbers wrap", "[examples]") {
    const Vec3 last = racer::road_centre(UINT32_MAX, 0);
    const Vec3 first = racer::road_centre(0, 0);
    CHECK(last != first);
    CHECK(length(last - first) < racer::segment_length / 2);
}

} // namespace daub::examples

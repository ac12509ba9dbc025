#include "examples/play_through.hpp"
#include "walker/view.hpp"

namespace daub::examples {

using walker::Game;

TEST_CASE("The walker looks as in Mesa along a path, with no flicker", "[examples]") {
    const Game game = check_play_through<Game, walker::View>({{37, {.up = true}},
                                                              {20, {.right = true}},
                                                              {37, {.up = true}},
                                                              {20, {.up = true, .left = true}},
                                                              {30, {.up = true}},
                                                              {20, {.right = true}},
                                                              {36, {.up = true}},
                                                              {30, {.up = true, .left = true}},
                                                              {30, {.up = true}},
                                                              {40, {.down = true, .left = true}}});
    CHECK(game.gems_taken() == 2);
}

TEST_CASE("The walker stops at a wall and slides along it", "[examples]") {
    Game game;
    const Vec3 start = game.position;
    hold(game, {60, {.down = true}});
    CHECK(game.position.x == start.x);
    CHECK(game.position.z > start.z);
    CHECK(game.position.z + walker::player_reach <= walker::level_side - 1);

    game.heading = 225_deg;
    hold(game, {20, {.up = true}});
    CHECK(game.position.x > start.x + 1);
    CHECK(game.position.z + walker::player_reach <= walker::level_side - 1);
}

TEST_CASE("The walker starts again soon after the last gem", "[examples]") {
    Game game;
    int taken = 0;
    for (const walker::Gem& gem : game.gems) {
        game.position = gem.position;
        game.step({});
        CHECK(game.gems_taken() == ++taken);
    }
    hold(game, {2 * shell::steps_per_second, {}});
    CHECK(game.gems_taken() == 0);
    CHECK(game.position == Game{}.position);
}

} // namespace daub::examples

// Plays a game by script and holds every frame to Mesa's picture of the same meshes.
#pragma once

#include "catch.hpp"
#include "examples/flicker.hpp"
#include "examples/recorder.hpp"
#include "oracle/frames.hpp"
#include "pictures/tally.hpp"
#include "shell/keys.hpp"

#include <memory>

namespace daub::examples {

inline constexpr Size picture_size{320, 240};
inline constexpr int path_frames = 300;

/// As much as a 4x4 square.
inline constexpr int max_flicker_pixels = 16;

/// Keys held for a number of steps.
struct Hold {
    int steps;
    shell::Keys keys;
};

void hold(auto& game, const Hold& held) {
    for (int step = 0; step < held.steps; ++step) {
        game.step(held.keys);
    }
}

/// Returns the game as the script leaves it.
template <class Game, class View>
Game check_play_through(std::initializer_list<Hold> script) {
    std::vector<shell::Keys> steps;
    for (const Hold& held : script) {
        steps.insert(steps.end(), static_cast<std::size_t>(held.steps), held.keys);
    }
    REQUIRE(steps.size() == path_frames);

    // A view with no background must cover this one.
    const Colour background = std::optional{View::background}.value_or(Colour{0, 255, 0});
    Recorder recorder;
    recorder.view.background = {background.red, background.green, background.blue};

    Game game;
    const auto view = std::make_unique<View>();
    std::vector<std::byte> work(View::work_bytes);
    std::vector<std::uint16_t> pixels(std::size_t{picture_size.width} * picture_size.height);
    Renderer renderer{work};
    pictures::Tally tally;
    Flicker flicker;
    std::size_t most_bytes = 0;
    for (const shell::Keys keys : steps) {
        game.step(keys);
        view->submit(renderer, picture_size, game);
        const Surface screen{pixels.data(), picture_size.width, picture_size.height, rgb565};
        const Report report = renderer.flush(screen, background);
        REQUIRE(report.complete());
        most_bytes = std::max(most_bytes, report.work_bytes());
        REQUIRE(view->complete());

        view->submit(recorder, picture_size, game);
        const source::Image picture = oracle::from_rgb565(pixels, picture_size.width);
        flicker.add(picture, tally.add(picture, recorder.scene, recorder.view).marked);
    }
    CAPTURE(most_bytes);
    tally.check();
    CAPTURE(flicker.frame_of_largest());
    CHECK(flicker.largest() <= max_flicker_pixels);
    return game;
}

} // namespace daub::examples

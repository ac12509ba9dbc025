#pragma once

#include "shell/window.hpp"
#include <daub/renderer.hpp>

namespace shell {

/// The main loop: until the player quits, steps the rules and draws them.
template <class Game, class View>
void play(const char* title) {
    // Static, because a handheld's stack is small.
    static std::array<std::byte, View::work_bytes> work_memory;
    static View view;

    Window window{title};
    daub::Renderer renderer{work_memory};
    Game game;
    while (window.next_step()) {
        game.step(window.keys());
        const daub::Surface screen = window.screen();
        view.submit(renderer, screen.size, game);
        renderer.flush(screen, View::background);
        View::draw_status(screen, game);
        window.present();
    }
}

} // namespace shell

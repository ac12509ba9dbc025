#pragma once

#include "shell/backend.hpp"
#include "shell/pacer.hpp"
#include "shell/session.hpp"

namespace shell {

/// Plays in real time, until the player quits, a recording ends or the game fails. A slow frame is followed
/// by several steps. `after_step(controls)` is false to stop, and `after_frame(report, ticks)` gets the time
/// that a frame's steps and painting took.
void play(Session& session, const backend::Display& display, auto after_step, auto after_frame) {
    if (const daub::Palette* const palette = session.surface(nullptr).palette) {
        backend::set_palette(*palette);
    }
    Pacer pacer{display.ticks_per_second, backend::ticks()};
    for (;;) {
        const std::uint32_t start = backend::ticks();
        const int due = pacer.take(start);
        if (due == 0) {
            backend::rest();
            continue;
        }
        const std::optional<Controls> player = backend::poll();
        for (int step = 0; step < due; ++step) {
            const std::optional<Controls> controls = player ? session.choose(*player) : std::nullopt;
            if (!controls) {
                return;
            }
            session.step(*controls);
            backend::sound(session.voices());
            if (!after_step(*controls)) {
                return;
            }
        }
        const daub::Report report = session.draw(backend::page());
        const std::uint32_t taken = backend::ticks() - start;
        after_frame(report, taken);
        backend::present(taken > display.ticks_per_second / steps_per_second);
    }
}

} // namespace shell

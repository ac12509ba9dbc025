// What a device gives the shell. Each back end defines these.
#pragma once

#include "shell/input.hpp"
#include "shell/sound.hpp"

namespace shell::backend {

struct Display {
    daub::Size size;
    std::uint32_t ticks_per_second;
    bool slow = false;
};

/// Only a window can have the size that is wished for.
Display open(daub::Size wish);

/// For an indexed8 display.
void set_palette(const daub::Palette& palette);

/// Where to paint the next frame, with no padding.
void* page();
/// A frame that is late is shown at once: a tear is better than a wait.
void present(bool late);

/// What is held, or was at any time since the last call. Nothing once the player has quit.
std::optional<Controls> poll();

/// It wraps at 2^32.
std::uint32_t ticks();
/// Lets a millisecond or so go by.
void rest();

void sound(const Voices& voices);

} // namespace shell::backend

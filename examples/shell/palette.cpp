// Compiled into each game for an indexed8 display, where daub_add_assets() chooses its colours.
#include "assets/palette.hpp"

#include "shell/session.hpp"

std::span<const std::byte> shell::palette_bytes() {
    return assets::palette_bytes();
}

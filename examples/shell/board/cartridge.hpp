// What a console defines, besides the sound.
#pragma once

#include "shell/save.hpp"

#include <string_view>

namespace shell::backend {

void start_sound();

Storage& storage();

/// A recording that has been added to the cartridge's image, to be played in place of the keys.
std::optional<std::string_view> attached_recording();

} // namespace shell::backend

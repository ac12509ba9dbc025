#pragma once

#include "shell/sound.hpp"

namespace walker::sounds {

using enum shell::Wave;

// From and to in hertz, steps and volume.
inline constexpr shell::Sound shot{square, 1400, 220, 6, 9};
inline constexpr shell::Sound empty{square, 160, 140, 2, 6};
inline constexpr shell::Sound hit{noise, 6000, 3000, 3, 8};
inline constexpr shell::Sound blast{noise, 2200, 200, 18, 15};
inline constexpr shell::Sound alert{square, 300, 700, 6, 6};
inline constexpr shell::Sound attack{square, 520, 130, 8, 7};
inline constexpr shell::Sound pain{noise, 900, 400, 7, 13};
inline constexpr shell::Sound door{noise, 3000, 7000, 11, 5};
inline constexpr shell::Sound locked{square, 110, 100, 8, 9};
inline constexpr shell::Sound pickup{square, 700, 1500, 6, 9};
inline constexpr shell::Sound won{square, 260, 2100, 30, 11};
inline constexpr shell::Sound lost{square, 400, 64, 40, 12};

} // namespace walker::sounds

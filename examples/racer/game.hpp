// The rules: keep to the road and pass as many cars as you can without touching one.
#pragma once

#include "racer/course.hpp"
#include "shell/keys.hpp"

#include <array>

namespace racer {

// Speeds are in units a step.
inline constexpr daub::Fixed top_speed = 1.4;
inline constexpr daub::Fixed grass_speed = 0.4;

inline constexpr daub::Fixed car_length = 4;
inline constexpr daub::Fixed car_width = 1.9;

/// How far the player can stray from the middle of the road. Trees and houses stand beyond.
inline constexpr daub::Fixed max_offset = road_half_width + 1.5;

struct Car {
    daub::Fixed ahead{};  ///< Of the start of Game::segment.
    daub::Fixed offset{}; ///< To the right of the middle of the road.
    daub::Fixed speed{};
};

struct Game {
    Game();

    void step(shell::Keys keys);

    std::uint32_t segment = 0; ///< The one that the player is on.
    Car player;
    daub::Fixed steering{}; ///< From -1 (left) to 1; follows the keys with a lag.
    std::array<Car, 6> traffic;
    int passed = 0; ///< Cars overtaken since the last crash.
};

} // namespace racer

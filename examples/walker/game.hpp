// The rules: walk the level and pick up every gem.
#pragma once

#include "shell/keys.hpp"
#include "walker/level.hpp"
#include <daub/angle.hpp>
#include <daub/vector.hpp>

namespace walker {

/// Half the side of the square that the player takes up. It keeps walls beyond the camera's near plane.
inline constexpr daub::Fixed player_reach = 0.25;

struct Gem {
    daub::Vec3 position{};
    bool taken = false;
};

struct Game {
    Game();

    /// Two seconds after the last gem is taken, the game starts again.
    void step(shell::Keys keys);

    [[nodiscard]] int gems_taken() const;

    daub::Vec3 position{}; ///< On the floor.
    daub::Angle heading{}; ///< Counter-clockwise from -Z, seen from above.
    std::array<Gem, gem_count> gems;
    daub::Angle gem_spin{};
    int steps_since_won = 0;
};

} // namespace walker

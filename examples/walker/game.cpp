#include "walker/game.hpp"

namespace walker {
namespace {

using namespace daub;

// For each step.
constexpr Fixed stride = 0.08;
constexpr Angle turn = 4.5_deg;
constexpr Angle gem_turn = 4_deg;

constexpr Fixed pickup_distance = 0.5;
constexpr int steps_to_restart = 2 * shell::steps_per_second;

bool fits(const Vec3& position) {
    for (const Fixed x : {position.x - player_reach, position.x + player_reach}) {
        for (const Fixed z : {position.z - player_reach, position.z + player_reach}) {
            if (is_wall(floor(x), floor(z))) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Game::Game() {
    std::size_t placed = 0;
    for (int z = 0; z < level_side; ++z) {
        for (int x = 0; x < level_side; ++x) {
            const Vec3 centre{x + 0.5_fx, 0, z + 0.5_fx};
            if (cell_at(x, z) == '@') {
                position = centre;
            } else if (cell_at(x, z) == '*') {
                gems[placed++].position = centre;
            }
        }
    }
}

void Game::step(shell::Keys keys) {
    heading -= turn * keys.rightwards();
    const Fixed distance = stride * keys.forwards();
    // One axis at a time, so that the player slides along a wall.
    for (const Vec3& move : {Vec3{-sin(heading) * distance, 0, 0}, Vec3{0, 0, -cos(heading) * distance}}) {
        if (fits(position + move)) {
            position += move;
        }
    }

    gem_spin += gem_turn;
    for (Gem& gem : gems) {
        gem.taken = gem.taken || length(gem.position - position) < pickup_distance;
    }
    if (std::ranges::all_of(gems, &Gem::taken) && ++steps_since_won > steps_to_restart) {
        *this = {};
    }
}

int Game::gems_taken() const {
    return static_cast<int>(std::ranges::count_if(gems, &Gem::taken));
}

} // namespace walker

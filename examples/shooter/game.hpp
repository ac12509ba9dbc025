// The controller: it turns buttons into flying, and events into sounds and shakes.
#pragma once

#include "arcade/cabinet.hpp"
#include "shooter/rules.hpp"

namespace shooter {

class Game {
public:
    explicit Game(shell::Device& device) : cabinet{device}, battle{device.seed}, seed_{device.seed} {}

    void step(const shell::Input& input);
    [[nodiscard]] shell::Controls autopilot() const;
    [[nodiscard]] shell::Text status() const;

    arcade::Cabinet cabinet;
    Battle battle;
    fix16_t sway = 0;  ///< Trails the ship's x.
    fix16_t shake = 0; ///< From 0 to 1.
    int ticks = 0;     ///< Steps in which the battle has moved, also after the ship is lost.

private:
    void begin();
    void advance(const shell::Input& input);
    void make_sounds();

    std::uint32_t seed_;
};

} // namespace shooter

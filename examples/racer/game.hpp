// The controller: it turns buttons into driving, and events into sounds and notices.
#pragma once

#include "arcade/cabinet.hpp"
#include "racer/rules.hpp"

namespace racer {

/// A word to the player that shows for a while.
struct Notice {
    enum class Kind : std::uint8_t { go, close_pass, gate, crash };

    Kind kind = Kind::go;
    int steps_left = 0;
};

class Game {
public:
    explicit Game(shell::Device& device) : cabinet{device}, race{device.seed}, seed_{device.seed} {}

    void step(const shell::Input& input);
    [[nodiscard]] shell::Controls autopilot() const;
    [[nodiscard]] shell::Text status() const;

    arcade::Cabinet cabinet;
    Race race;
    Notice notice;
    fix16_t camera_lift = 0; ///< Eases between 0 for the chase camera and 1 for the raised one.

private:
    void begin();
    void play(const shell::Input& input);
    void announce();

    std::uint32_t seed_;
    bool raised_ = false;
};

} // namespace racer

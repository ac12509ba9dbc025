#include "shooter/game.hpp"

#include "shooter/pilot.hpp"

namespace shooter {
namespace {

using shell::Button;
using shell::Wave;

/// A touch fires, and draws the ship across to below the pointer.
Controls controls_from(const shell::Input& input, const Ship& ship) {
    if (input.held(Button::touch)) {
        const fix16_t x = input.now.pointer.x * (field_half_width / 100);
        return {{fix16_clamp((x - ship.at.x) / 2, -fix16_one, fix16_one), 0}, true};
    }
    return {{fix16_from_int(input.rightwards()), fix16_from_int(input.forwards())},
            input.held(Button::a) || input.held(Button::b)};
}

} // namespace

void Game::step(const shell::Input& input) {
    using Cue = arcade::Cabinet::Cue;
    const Cue cue = cabinet.step(input, battle.score, battle.is_over());
    if (cue == Cue::begin || (cue == Cue::attract && battle.is_over())) {
        begin();
    } else if (cue == Cue::attract) {
        // Forwards, to be clear of the menu.
        advance({pilot(battle).hold(Button::up)});
    } else if (cue == Cue::play) {
        advance(input);
        make_sounds();
    }
}

void Game::begin() {
    battle = Battle{++seed_};
    sway = shake = 0;
    ticks = 0;
}

void Game::advance(const shell::Input& input) {
    battle.step(controls_from(input, battle.ship));
    ++ticks;
    sway += (battle.ship.at.x - sway) / 8;
    shake = fix16_max(shake - F16(0.07), battle.events.destroyed ? F16(0.25) : 0);
    shake = battle.events.hurt ? fix16_one : shake;
}

void Game::make_sounds() {
    shell::Speaker& speaker = cabinet.speaker();
    const Events& events = battle.events;
    // Shots take the noise channel, so that they do not cut off the tunes.
    if (events.hurt) {
        speaker.play({Wave::noise, 2000, 200, 24, 15});
        speaker.play({Wave::square, 300, 70, 12, 12});
    } else if (events.destroyed) {
        speaker.play({Wave::noise, 3000, 400, 12, 12});
    } else if (events.struck && shake == 0) {
        speaker.play({Wave::noise, 1500, 1500, 2, 7});
    } else if (events.fired && shake == 0) {
        speaker.play({Wave::noise, 8000, 4000, 3, 5});
    }
    if (events.new_stage) {
        speaker.play({Wave::square, 330, 1320, 24});
    } else if (events.collected) {
        speaker.play({Wave::square, 880, 1760, 6});
    }
}

shell::Controls Game::autopilot() const {
    return cabinet.screen() == arcade::Cabinet::Screen::playing ? pilot(battle) : cabinet.way_to_play();
}

shell::Text Game::status() const {
    return cabinet.status() << " score=" << battle.score << " stage=" << battle.stage()
                            << " health=" << battle.ship.health << " guns=" << battle.ship.guns
                            << " x=" << fix16_to_int(battle.ship.at.x) << " bolts=" << battle.bolts.size()
                            << " health_pickups="
                            << std::ranges::count(battle.pickups, Pickup::Kind::health, &Pickup::kind);
}

} // namespace shooter

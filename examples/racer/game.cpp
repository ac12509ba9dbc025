#include "racer/game.hpp"

#include "racer/pilot.hpp"

namespace racer {
namespace {

using shell::Button;
using shell::Wave;

/// A touch accelerates, and steers by how far it is from the middle.
Controls controls_from(const shell::Input& input) {
    constexpr int full_lock = 70;
    const fix16_t steer =
        fix16_from_int(input.rightwards()) + fix16_from_int(input.now.pointer.x) / full_lock;
    return {.steer = fix16_clamp(steer, -fix16_one, fix16_one),
            .accelerate = input.held(Button::a) || input.held(Button::up) || input.held(Button::touch),
            .brake = input.held(Button::b) || input.held(Button::down)};
}

/// The note climbs through each of four gears.
int engine_hertz(fix16_t speed) {
    const int kph = static_cast<int>(speed / from_kph(1));
    return 70 + kph / 4 + 3 * (kph % 62) / 2;
}

} // namespace

void Game::step(const shell::Input& input) {
    using Cue = arcade::Cabinet::Cue;
    const Cue cue = cabinet.step(input, race.score, race.is_over());
    if (cue == Cue::begin || (cue == Cue::attract && race.is_over())) {
        begin();
    } else if (cue == Cue::attract) {
        race.step(controls_from({pilot(race)}));
    } else if (cue == Cue::play) {
        play(input);
    }
}

void Game::begin() {
    race = Race{++seed_};
    notice = {Notice::Kind::go, 40};
}

void Game::play(const shell::Input& input) {
    if (input.pressed(Button::select) || input.pressed(Button::l) || input.pressed(Button::r)) {
        raised_ = !raised_;
    }
    camera_lift += ((raised_ ? fix16_one : 0) - camera_lift) / 5;
    notice.steps_left = std::max(notice.steps_left - 1, 0);
    race.step(controls_from(input));
    announce();
}

void Game::announce() {
    shell::Speaker& speaker = cabinet.speaker();
    const Events& events = race.events;
    if (race.crash_left == 0) {
        speaker.hum(engine_hertz(race.player.speed), 4);
    }
    if (events.crashed) {
        notice = {Notice::Kind::crash, crash_steps};
        speaker.play({Wave::noise, 3000, 300, 30, 15});
    } else if (events.restarted) {
        notice = {Notice::Kind::go, 30};
        speaker.play({Wave::square, 880, 880, 8});
    } else if (events.reached_gate) {
        notice = {Notice::Kind::gate, 60};
        speaker.play({Wave::square, 520, 1560, 16});
    } else if (events.passed_close) {
        notice = {Notice::Kind::close_pass, 20};
        speaker.play({Wave::square, 1040, 1560, 4, 8});
    } else if (events.passed) {
        speaker.play({Wave::noise, 6000, 1500, 9, 5});
    } else if (race.player.on_kerb() && race.player.speed > 0 && race.crash_left == 0) {
        speaker.play({Wave::noise, 500, 400, 2, 8});
    }
}

shell::Controls Game::autopilot() const {
    return cabinet.screen() == arcade::Cabinet::Screen::playing ? pilot(race) : cabinet.way_to_play();
}

shell::Text Game::status() const {
    return cabinet.status() << " score=" << race.score << " lives=" << race.lives
                            << " crashed=" << (race.crash_left > 0 ? "yes" : "no")
                            << " kph=" << race.player.speed / from_kph(1)
                            << " lane=" << (race.player.offset + road_half_width) / lane_width
                            << " gates=" << race.player.segment / segments_per_region
                            << " camera=" << (raised_ ? "raised" : "chase");
}

} // namespace racer

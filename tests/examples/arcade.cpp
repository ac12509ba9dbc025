// Racer, shooter and what they share. Their recorded play-throughs are in examples/*/plays.
#include "racer/game.hpp"
#include "racer/pilot.hpp"
#include "racer/road.hpp"
#include "shooter/game.hpp"

#include "catch.hpp"

#include <set>

namespace {

using arcade::Cabinet;
using Screen = Cabinet::Screen;
using shell::Button;

/// A game on a device, with a hand on its buttons.
template <class Game>
struct Seat {
    explicit Seat(shell::Storage& storage, std::uint32_t seed = 1)
        : device{.storage = storage, .seed = seed} {}

    void step(const shell::Controls& controls = {}) {
        input = {controls, input.now};
        game.step(input);
        const shell::Voices voices = device.speaker.advance();
        heard += voices.tone.volume + voices.hum.volume + voices.noise.volume;
    }

    void tap(Button button) {
        step(shell::Controls{}.hold(button));
        step();
    }

    void demo(int steps) {
        for (int i = 0; i < steps; ++i) {
            step(game.autopilot());
        }
    }

    shell::Device device;
    Game game{device};
    shell::Input input;
    int heard = 0;
};

/// A race at full speed, with one slow saloon just ahead and the rest far off.
racer::Race closing_on_a_car(fix16_t to_the_side) {
    racer::Race race{1};
    race.traffic[0] = {.lane = 1, .ahead = F16(6), .speed = racer::from_kph(80)};
    race.player.offset = racer::lane_centre(1) + to_the_side;
    race.player.speed = racer::top_speed;
    for (int i = 0; i < 7; ++i) {
        race.step({.accelerate = true});
    }
    return race;
}

/// How many health pickups appear when a gunship, which always drops something, is shot down.
auto repairs_offered(int health, int gunships) {
    shooter::Battle battle{1};
    battle.ship.health = health;
    for (int i = 0; i < gunships; ++i) {
        battle.foes.add({.kind = shooter::Foe::Kind::gunship, .at = {0, F16(12)}, .speed = {}, .hits = 99});
    }
    battle.step({});
    REQUIRE(static_cast<int>(battle.pickups.size()) == gunships);
    return std::ranges::count(battle.pickups, shooter::Pickup::Kind::health, &shooter::Pickup::kind);
}

} // namespace

TEST_CASE("The five best scores are kept in order, and outlast the program", "[examples][arcade]") {
    shell::MemoryStorage storage;
    arcade::Scores scores{storage};
    CHECK_FALSE(scores.enter(0));
    for (const int score : {30, 10, 50, 20, 40}) {
        CHECK(scores.enter(score));
    }
    CHECK_FALSE(scores.enter(10));
    CHECK(scores.enter(40) == 2U);
    const arcade::Scores later{storage};
    CHECK(std::array{later[0], later[1], later[2], later[3], later[4]} == std::array{50, 40, 40, 30, 20});

    shell::store(storage, {.version = 2, .values = {77}});
    CHECK(arcade::Scores{storage}[0] == 0);
}

TEMPLATE_TEST_CASE("A game pauses, and its score is saved when the player gives up", "[examples][arcade]",
                   racer::Game, shooter::Game) {
    shell::MemoryStorage storage;
    Seat<TestType> seat{storage};
    seat.demo(400);
    seat.step();
    seat.tap(Button::start);
    REQUIRE(seat.game.cabinet.screen() == Screen::paused);
    const shell::Text paused = seat.game.status();
    seat.demo(30);
    CHECK(seat.game.status().view() == paused.view());

    seat.tap(Button::down);
    seat.tap(Button::a);
    seat.tap(Button::a);
    CHECK(seat.game.cabinet.screen() == Screen::over);
    const int best = seat.game.cabinet.scores()[0];
    CHECK(best > 0);
    CHECK(paused.view().find((shell::Text{} << "score=" << best << ' ').view()) != std::string_view::npos);
    CHECK(Seat<TestType>{storage}.game.cabinet.scores()[0] == best);
}

TEMPLATE_TEST_CASE("A game is heard unless its menu has turned the sound off", "[examples][arcade]",
                   racer::Game, shooter::Game) {
    shell::MemoryStorage storage;
    Seat<TestType> loud{storage};
    loud.demo(100);
    loud.heard = 0;
    loud.demo(200);
    CHECK(loud.heard > 0);

    Seat<TestType> setting{storage};
    setting.tap(Button::up);
    setting.tap(Button::a);
    Seat<TestType> quiet{storage};
    quiet.demo(300);
    CHECK(quiet.game.cabinet.screen() == Screen::playing);
    CHECK(quiet.heard == 0);
}

TEST_CASE("Passing a car scores, passing close scores more, and touching it crashes", "[examples][racer]") {
    CHECK(closing_on_a_car(F16(3.5)).score == racer::points_per_pass);
    CHECK(closing_on_a_car(F16(2)).score == racer::points_per_close_pass);

    racer::Race race = closing_on_a_car(F16(1.8));
    CHECK(race.score == 0);
    CHECK(race.lives == racer::starting_lives - 1);
    while (race.crash_left > 0) {
        race.step({.accelerate = true});
    }
    CHECK(race.events.restarted);
    CHECK(race.player.speed == 0);
    CHECK(race.lives == racer::starting_lives - 1);
    CHECK(std::ranges::min(race.traffic, {}, &racer::Traffic::ahead).ahead > F16(15));
}

TEST_CASE("Steering eases in, and the kerb slows the car", "[examples][racer]") {
    racer::Race race{1};
    race.player.speed = racer::top_speed;
    race.step({.steer = fix16_one});
    CHECK(race.player.steering > 0);
    CHECK(race.player.steering < F16(0.5));
    for (int i = 0; i < 70; ++i) {
        race.traffic.fill({.ahead = F16(100)});
        race.step({.steer = fix16_one, .accelerate = true});
    }
    CHECK(race.player.offset < racer::road_half_width);
    CHECK(race.player.speed < racer::from_kph(100));
}

TEST_CASE("A car that stands still is never hit, and traffic waits for it", "[examples][racer]") {
    racer::Race race = closing_on_a_car(F16(3.5));
    for (int i = 0; i < 50'000; ++i) {
        race.step({.brake = true});
    }
    CHECK(race.lives == racer::starting_lives);
    CHECK(std::ranges::max(race.traffic, {}, &racer::Traffic::ahead).ahead < F16(700));
}

TEST_CASE("Traffic uses four lanes at varied speeds, and never drives through itself", "[examples][racer]") {
    shell::MemoryStorage storage;
    Seat<racer::Game> seat{storage, GENERATE(1U, 2U, 3U)};
    std::set<int> lanes;
    std::set<fix16_t> speeds;
    int overlaps = 0;
    for (int i = 0; i < 4000; ++i) {
        seat.demo(1);
        for (const racer::Traffic& car : seat.game.race.traffic) {
            lanes.insert(car.lane);
            speeds.insert(car.speed);
            overlaps +=
                static_cast<int>(std::ranges::count_if(seat.game.race.traffic, [&](const auto& other) {
                    return &other != &car && other.lane == car.lane && car.ahead > 0 &&
                           fix16_abs(other.ahead - car.ahead) < other.extent().along + car.extent().along;
                }));
        }
    }
    CHECK(lanes == std::set{0, 1, 2, 3});
    CHECK(speeds.size() > 20);
    CHECK(overlaps == 0);
    // The autopilot plays well.
    CHECK(seat.game.race.lives == racer::starting_lives);
    CHECK(seat.game.race.player.segment > 6 * racer::segments_per_region);
}

TEST_CASE("Road segments meet, and do not jump as the player crosses from one to the next",
          "[examples][racer]") {
    using daub::Vec3;
    constexpr int count = racer::Road::most_segments;
    const Vec3 far_corner{7, 0, -racer::segment_metres};
    daub::Fixed widest_gap = 0;
    daub::Fixed longest_jump = 0;
    daub::Fixed widest_bend = 0;
    for (std::uint32_t segment = 4'000'000'000; segment < 4'000'000'400; ++segment) {
        const racer::Road before{{.segment = segment, .along = racer::segment_length - 1}, count};
        const racer::Road after{{.segment = segment + 1}, count};
        for (int i = 1; i < count; ++i) {
            const daub::Transform pose = before.segment_pose(i);
            widest_gap =
                std::max(widest_gap, length(before.segment_pose(i - 1) * far_corner - pose * Vec3{7, 0, 0}));
            longest_jump = std::max(longest_jump, length(pose.origin - after.segment_pose(i - 1).origin));
            widest_bend = std::max(widest_bend, abs(pose.origin.x));
        }
    }
    CHECK(widest_gap.raw < F16(0.01));
    CHECK(longest_jump.raw < F16(0.01));
    CHECK(widest_bend.raw > F16(30));
}

TEST_CASE("Health is offered only at half or less, and one at a time", "[examples][shooter]") {
    CHECK(repairs_offered(100, 1) == 0);
    CHECK(repairs_offered(51, 3) == 0);
    CHECK(repairs_offered(50, 1) == 1);
    CHECK(repairs_offered(10, 3) == 1);
}

TEST_CASE("No health pickup is in play while the ship is above half, in whole games", "[examples][shooter]") {
    shell::MemoryStorage storage;
    Seat<shooter::Game> seat{storage, GENERATE(1U, 2U, 3U)};
    const shooter::Battle& battle = seat.game.battle;
    std::array<std::ptrdiff_t, 2> seen{};
    for (int i = 0; i < 30'000; ++i) {
        seat.demo(1);
        seen[battle.ship.health > 50 ? 1 : 0] +=
            std::ranges::count(battle.pickups, shooter::Pickup::Kind::health, &shooter::Pickup::kind);
    }
    CHECK(seen[0] > 0);
    CHECK(seen[1] == 0);
    CHECK(seat.game.cabinet.scores()[0] > 50'000);
}

TEST_CASE("A stage begins every 35 seconds, with more foes that come faster", "[examples][shooter]") {
    shooter::Battle battle{1};
    std::array<int, 4> arrivals{};
    std::array<fix16_t, 4> fastest{};
    for (int step = 1; step < 4 * 35 * 30; ++step) {
        battle.foes = {};
        battle.step({});
        REQUIRE(battle.stage() == 1 + step / (35 * 30));
        REQUIRE(battle.events.new_stage == (step % (35 * 30) == 0));
        const auto stage = static_cast<std::size_t>(battle.stage() - 1);
        for (const shooter::Foe& foe : battle.foes) {
            ++arrivals[stage];
            fastest[stage] = std::max(fastest[stage], -foe.speed.y);
        }
    }
    CHECK(arrivals[3] > arrivals[0]);
    CHECK(std::ranges::adjacent_find(fastest, std::greater_equal{}) == fastest.end());
}

TEST_CASE("A boulder takes three bolts and breaks in two", "[examples][shooter]") {
    using Kind = shooter::Foe::Kind;
    shooter::Battle battle{1};
    battle.foes.add({.kind = Kind::boulder, .at = {0, F16(8)}, .speed = {}});
    int strikes = 0;
    for (int i = 0; i < 40 && !battle.events.destroyed; ++i) {
        battle.step({.move = {}, .fire = true});
        strikes += battle.events.struck ? 1 : 0;
    }
    CHECK(strikes == 3);
    CHECK(battle.score == 50);
    CHECK(battle.blasts.size() == 1);
    CHECK(std::ranges::count_if(battle.foes, [](const shooter::Foe& foe) {
              return foe.kind == Kind::rock && foe.at.y < F16(9);
          }) == 2);
}

TEST_CASE("A hit costs health and a gun, and then shields the ship for a while", "[examples][shooter]") {
    shooter::Battle battle{1};
    battle.ship.guns = 3;
    for (int i = 0; i < 20; ++i) {
        battle.plasma.add({battle.ship.at, {}});
        battle.step({});
    }
    CHECK(battle.ship.health == 85);
    CHECK(battle.ship.guns == 2);
}

#include "catch.hpp"
#include "shell/random.hpp"
#include "topdown/controller.hpp"
#include "topdown/texts/room.hpp"
#include "topdown/texts/track.hpp"

#include <memory>
#include <string>

namespace {

using namespace topdown;
using namespace daub::literals;

std::unique_ptr<Race> race_on(std::string_view map) {
    auto race = std::make_unique<Race>();
    REQUIRE_FALSE(race->load(map));
    return race;
}

void drive(Race& race, const Command& command, int steps) {
    for (; steps > 0; --steps) {
        race.step(command);
    }
}

std::string rows(int count, const std::string& row) {
    std::string text;
    for (; count > 0; --count) {
        text += row + '\n';
    }
    return text;
}

/// The steps from the start to the finish of a lane of one kind of cell.
int time_along(const std::string& cell) {
    const auto race = race_on("=\n" + rows(20, cell) + "P");
    drive(*race, {.throttle = 1}, 400);
    return race->state().result.value_or(0);
}

} // namespace

TEST_CASE("Topdown has a track of 10 by 500 and a room of 8 by 5", "[examples]") {
    const auto track = race_on(texts::track);
    const auto room = race_on(texts::room);
    CHECK((track->map().width() == 10 && track->map().height() == 500 && track->cars().size() > 20));
    CHECK((room->map().width() == 8 && room->map().height() == 5 && !room->has_finish_line()));
}

TEST_CASE("Topdown names what is wrong with a map", "[examples]") {
    const auto fault_in = [](const std::string& map) {
        const auto fault = std::make_unique<Race>()->load(map);
        return std::string{fault ? fault->message().c_str() : ""};
    };
    CHECK(fault_in("=.\n..") == "line 1, column 1: the map has no player, P");
    CHECK(fault_in("=P\n.P") == "line 2, column 2: there is already a player");
    CHECK(fault_in("P.") == "line 1, column 1: the map has no finish line, =, and no brick, B");
    CHECK(fault_in("P=" + std::string(15, '.')) == "line 1, column 17: the map is wider than 16 cells");
    CHECK(fault_in("P\n=\n" + rows(31, "C")).empty());
    CHECK(fault_in("P\n=\n" + rows(32, "C")) == "line 34, column 1: there are more than 31 other cars");
    CHECK(fault_in("P\n" + rows(7999, "=")).empty());
    CHECK(fault_in("P\n" + rows(8000, "=")) == "line 8001, column 1: the map has too many cells");
}

TEST_CASE("Topdown's grass is slow and its boosts are fast", "[examples]") {
    CHECK(time_along("^") > 0);
    CHECK(time_along("^") < time_along(".") * 3 / 4);
    CHECK(time_along(",") > time_along(".") * 2);
}

TEST_CASE("Topdown's car waits for the start, crashes at a wall and breaks a brick", "[examples]") {
    const auto race = race_on("B\n#\n.\nB\n.\nP");
    drive(*race, {.throttle = 1}, countdown_steps);
    CHECK(race->player().position == Vec2{0.5_fx, 5.5_fx});
    drive(*race, {.throttle = 1}, 100);
    CHECK((race->state().bricks == 1 && race->state().crashes >= 1 && !race->state().result));
    CHECK(floor(race->player().position.y) == 2);
    race->restart();
    CHECK((race->state().bricks == 2 && race->map().at(0, 3) == cell::brick));
}

TEST_CASE("No driving takes a topdown car into anything solid", "[examples]") {
    const auto race = race_on(texts::track);
    shell::Random random{3};
    int inside = 0;
    for (int turn = 0; turn < 1500; ++turn) {
        const Command wild{random.fixed(-1, 1), random.between(-1, 1)};
        drive(*race, random.one_in(2) ? wild : best_command(*race), 5);
        for (const Car& car : race->cars()) {
            const char under = race->map().at(floor(car.position.x), floor(car.position.y));
            inside += static_cast<int>(under == cell::wall || under == cell::tree || under == cell::brick);
        }
    }
    CHECK(inside == 0);
    CHECK(race->state().crashes > 10);
}

TEST_CASE("Topdown's car heads for the pointer", "[examples]") {
    const Vec2 target = GENERATE(Vec2{2, 2}, Vec2{7, 3}, Vec2{3, 7}, Vec2{7, 6});
    const auto race = race_on("B........\n" + rows(3, ".........") + "....P....\n" + rows(4, "........."));
    Follower follower;
    Fixed nearest = 100;
    for (int step = 0; step < countdown_steps + 60; ++step) {
        follower.follow(*race);
        const daub::Size picture{480, 320};
        const daub::Vec3 pixel = project(follower.camera(), picture, in_world(target)).value_or(daub::Vec3{});
        const shell::Input input{
            shell::Controls{}.touch(shell::Pointer::at_pixel(round(pixel.x), round(pixel.y), picture))};
        race->step(command_for(input, *race, follower.camera()));
        nearest = std::min(nearest, length(in_world(race->player().position - target)));
    }
    CHECK(nearest < 0.3_fx);
}

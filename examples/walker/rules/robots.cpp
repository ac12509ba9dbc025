// How the robots behave: each waits until it sees the player, and then makes for where it last did.
#include "walker/rules/sounds.hpp"
#include "walker/rules/world.hpp"

namespace walker {
namespace {

using enum Thing::Doing;

/// Within the shortest view, so that nothing attacks from out of the fog.
constexpr Fixed eyesight = 6.5;
constexpr Fixed bolt_speed = 0.16;
constexpr int grace_steps = 60; ///< For the player to look round as a level starts.
constexpr int wind_up_steps = 9;
constexpr int reel_steps = 5;

void begin(Thing& robot, Thing::Doing doing) {
    robot.doing = doing;
    robot.age = 0;
}

} // namespace

void World::think(Thing& robot) {
    // Looking is dear, so they take turns.
    if ((steps > grace_steps || robot.doing != waiting) && (steps + (&robot - things.begin())) % 8 == 0) {
        look(robot);
    }
    if (robot.doing == waiting) {
        return;
    }
    open_doors(robot.place, false);
    if (robot.doing == chasing) {
        chase(robot);
    } else if (robot.age >= (robot.doing == attacking ? wind_up_steps : reel_steps)) {
        if (robot.doing == attacking) {
            attack(robot);
        }
        begin(robot, chasing);
    }
}

void World::look(Thing& robot) {
    const Fixed reach = robot.doing == waiting ? eyesight : eyesight + 2;
    robot.sees_player = gap(robot.place, player.place) < reach && maze.is_clear(robot.place, player.place);
    if (!robot.sees_player) {
        return;
    }
    robot.aim = player.place;
    if (robot.doing == waiting) {
        begin(robot, chasing);
        robot.age = random_.below(breed_of(robot.kind).rest);
        speaker_.play(sounds::alert);
    }
}

void World::chase(Thing& robot) {
    const Breed& breed = breed_of(robot.kind);
    const Fixed apart = gap(robot.place, player.place);
    if (robot.sees_player && apart < breed.range && robot.age >= breed.rest) {
        begin(robot, attacking);
    } else if (!robot.sees_player && robot.age > 150) {
        begin(robot, waiting);
    } else if (gap(robot.place, robot.aim) > body_reach) {
        const Vec2 ahead = towards(robot.place, robot.aim) * breed.speed;
        // It weaves, which also takes it round what it runs into.
        const Vec2 aside = right_of(ahead) * ((steps + robot.health * 16) / 32 % 2 == 0 ? 0.5_fx : -0.5_fx);
        const bool is_close = apart < (robot.sees_player ? breed.keeps_off : 1_fx);
        move_body(robot.place, is_close ? aside : ahead + aside);
    }
}

void World::attack(const Thing& robot) {
    const Breed& breed = breed_of(robot.kind);
    speaker_.play(sounds::attack);
    if (breed.throws_bolts) {
        things.add({.place = robot.place,
                    .kind = Kind::bolt,
                    .damage = breed.damage,
                    .aim = towards(robot.place, player.place) * bolt_speed});
    } else if (gap(robot.place, player.place) < breed.range && maze.is_clear(robot.place, player.place)) {
        hurt_player(breed.damage);
    }
}

} // namespace walker

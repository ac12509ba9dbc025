// Shots, bolts and blasts.
#include "walker/rules/sounds.hpp"
#include "walker/rules/world.hpp"

#include <daub/picking.hpp>

namespace walker {
namespace {

constexpr Fixed gun_range = 12;
constexpr Fixed blast_range = 1.6;
constexpr int barrel_damage = 25;
/// The gun makes this many charges by itself, so that a level can always be finished.
constexpr int reserve_ammo = 3;

constexpr daub::Vec3 in_space(Vec2 place) {
    return {place.x, 0, place.y};
}

} // namespace

void World::use_gun(bool fires) {
    if (player.ammo < reserve_ammo && steps % 45 == 0) {
        ++player.ammo;
    }
    player.reloading = std::max(player.reloading - 1, 0);
    if (!fires || player.reloading > 0) {
        return;
    }
    if (player.ammo == 0) {
        speaker_.play(sounds::empty);
        return;
    }
    --player.ammo;
    player.reloading = reload_steps;
    speaker_.play(sounds::shot);
    shoot();
}

/// The grid tells how far the shot can go, and picking what it meets first. One node stands in for each
/// target in turn, and each hit shortens the ray.
void World::shoot() {
    daub::Ray ray{in_space(player.place), in_space(player.facing),
                  maze.trace(player.place, player.facing, gun_range)};
    daub::MeshNode box{hit_box_};
    Thing* target = nullptr;
    for (Thing& thing : things) {
        if (!is_shootable(thing.kind) || abs(cross(player.facing, thing.place - player.place)) > 0.5_fx) {
            continue;
        }
        box.set_translation(in_space(thing.place));
        if (const std::optional<daub::Hit> hit = pick(box, ray)) {
            ray.reach = hit->distance;
            target = &thing;
        }
    }
    if (target != nullptr) {
        speaker_.play(sounds::hit);
        hurt(*target, 1);
    }
    if (ray.reach < gun_range) {
        things.add({.place = player.place + player.facing * (ray.reach - 0.12_fx), .kind = Kind::spark});
    }
}

void World::hurt(Thing& thing, int damage) {
    thing.health -= damage;
    if (thing.health > 0) {
        thing.aim = player.place;
        // Or else a steady stream of shots would keep it from ever answering.
        if (thing.doing == Thing::Doing::waiting || random_.one_in(thing.kind == Kind::warden ? 4 : 2)) {
            thing.doing = Thing::Doing::reeling;
            thing.age = 0;
        }
        return;
    }
    speaker_.play(sounds::blast);
    if (thing.kind == Kind::barrel) {
        thing = {.place = thing.place, .kind = Kind::blast, .damage = barrel_damage};
        return;
    }
    ++kills;
    thing = {.place = thing.place, .kind = thing.kind == Kind::warden ? Kind::card : Kind::wreck};
    things.add({.place = thing.place, .kind = Kind::blast});
}

void World::hurt_player(int damage) {
    constexpr std::array halves{1, 2, 3};
    player.health = std::max(player.health - damage * halves[static_cast<std::size_t>(skill_)] / 2, 0);
    player.smarting = 8;
    speaker_.play(sounds::pain);
}

void World::fly(Thing& bolt) {
    bolt.place += bolt.aim;
    if (gap(bolt.place, player.place) < 0.36_fx) {
        hurt_player(bolt.damage);
        bolt.kind = Kind::gone;
    } else if (maze.blocks(Cell::at(bolt.place))) {
        bolt = {.place = bolt.place - bolt.aim, .kind = Kind::spark};
    }
}

/// It strikes a moment after it starts, so that barrels go off one by one.
void World::spread(const Thing& blast) {
    if (blast.age != 4 || blast.damage == 0) {
        return;
    }
    const auto reaches = [&](Vec2 place) {
        return gap(place, blast.place) < blast_range && maze.is_clear(blast.place, place);
    };
    for (Thing& thing : things) {
        if (is_shootable(thing.kind) && reaches(thing.place)) {
            hurt(thing, blast.damage / 4);
        }
    }
    if (reaches(player.place)) {
        hurt_player(blast.damage);
    }
}

} // namespace walker

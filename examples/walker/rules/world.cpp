// The player's moves, and the order of a step.
#include "walker/rules/world.hpp"

#include "walker/rules/sounds.hpp"

namespace walker {
namespace {

// For each step.
constexpr Fixed top_speed = 0.1;
constexpr Fixed grip = 0.35;
constexpr Angle turn_gain = 1.1_deg;
constexpr int top_turn = 4;

constexpr Fixed arm_reach = 0.6;
constexpr int chart_reach = 4;
constexpr int notice_steps = 45;

/// A little wider than a body, since buttons aim coarsely.
constexpr daub::Box hit_box{.half = {0.33, 0.5, 0.33}};

Mark mark_of(const CellType& type) {
    if (type.is_door) {
        return type.is_locked ? Mark::locked : Mark::door;
    }
    if (type.is_exit || type.hurts) {
        return type.is_exit ? Mark::exit : Mark::hazard;
    }
    return type.is_wall ? Mark::wall : Mark::floor;
}

/// Adds to `amount`. False if it was full.
bool top_up(int& amount, int more, int full) {
    const int before = amount;
    amount = std::min(amount + more, full);
    return amount != before;
}

} // namespace

World::World(const Level& own_level, shell::Speaker& speaker, std::uint32_t seed)
    : level{own_level}, maze{own_level}, speaker_{speaker}, random_{seed} {
    hit_box_buffer_.box({}, hit_box);
    hit_box_ = hit_box_buffer_.mesh();
}

void World::start(Skill skill) {
    skill_ = skill;
    maze.reset();
    player = {.place = level.start.middle(), .heading = level.heading, .facing = direction_of(level.heading)};
    outcome = Outcome::undecided;
    steps = robots = kills = 0;
    notice = {};
    things.clear();
    for (const auto& [kind, cell] : level.spawns) {
        things.add(
            {.place = cell.middle(), .kind = kind, .health = is_robot(kind) ? breed_of(kind).health : 1});
        robots += is_robot(kind) ? 1 : 0;
    }
    chart.values.fill(Mark::unseen);
    explore();
}

void World::step(const Intent& intent) {
    ++steps;
    player.smarting = std::max(player.smarting - 1, 0);
    if (notice_steps_ > 0 && --notice_steps_ == 0) {
        notice = {};
    }
    walk(intent);
    use_gun(intent.fires);
    // What is added on the way waits for the next step.
    for (Thing& thing : things) {
        step_thing(thing);
    }
    things.cut_at(std::remove_if(things.begin(), things.end(),
                                 [](const Thing& thing) { return thing.kind == Kind::gone; }));
    maze.move_doors();

    const CellType& underfoot = level.cells[Cell::at(player.place)];
    if (underfoot.hurts && steps % 12 == 0) {
        hurt_player(5);
    }
    if (player.health == 0 || underfoot.is_exit) {
        outcome = player.health == 0 ? Outcome::dead : Outcome::escaped;
        speaker_.play(player.health == 0 ? sounds::lost : sounds::won);
    }
}

void World::walk(const Intent& intent) {
    // A turn starts slowly, so that a tap can aim.
    player.turning = intent.clockwise == 0 ? 0 : std::min(player.turning + 1, top_turn);
    if (intent.clockwise != 0) {
        player.heading += turn_gain * (intent.clockwise * player.turning);
        player.facing = direction_of(player.heading);
    }
    const Fixed speed = intent.forwards != 0 && intent.rightwards != 0 ? top_speed * 0.707_fx : top_speed;
    const Vec2 wish = (player.facing * intent.forwards + right_of(player.facing) * intent.rightwards) * speed;
    player.velocity = gap(player.velocity, wish) < 0.002_fx ? wish : lerp(player.velocity, wish, grip);

    const Cell before = Cell::at(player.place);
    move_body(player.place, player.velocity);
    if (Cell::at(player.place) != before) {
        explore();
    }
    open_doors(player.place, true);
}

void World::explore() {
    const Cell here = Cell::at(player.place);
    const int last_x = std::min(here.x + chart_reach, level.cells.width - 1);
    const int last_y = std::min(here.y + chart_reach, level.cells.height - 1);
    for (int y = std::max(here.y - chart_reach, 0); y <= last_y; ++y) {
        for (int x = std::max(here.x - chart_reach, 0); x <= last_x; ++x) {
            if (Mark& mark = chart[{x, y}]; mark == Mark::unseen) {
                mark = mark_of(level.cells[{x, y}]);
            }
        }
    }
}

void World::step_thing(Thing& thing) {
    ++thing.age;
    switch (thing.kind) {
    case Kind::drone:
    case Kind::strider:
    case Kind::warden:
        think(thing);
        break;
    case Kind::medkit:
    case Kind::cells:
    case Kind::card:
        if (gap(thing.place, player.place) < arm_reach) {
            pick_up(thing);
        }
        break;
    case Kind::bolt:
        fly(thing);
        break;
    case Kind::spark:
        thing.kind = thing.age < spark_steps ? thing.kind : Kind::gone;
        break;
    case Kind::blast:
        spread(thing);
        thing.kind = thing.age < blast_steps ? thing.kind : Kind::gone;
        break;
    default:
        break;
    }
}

/// What is of no use yet stays where it is.
void World::pick_up(Thing& thing) {
    if (thing.kind == Kind::card) {
        player.has_card = true;
        tell("Got the key card");
    } else if (thing.kind == Kind::medkit && top_up(player.health, 30, full_health)) {
        tell("Patched up");
    } else if (thing.kind == Kind::cells && top_up(player.ammo, 15, full_ammo)) {
        tell("Power cells");
    } else {
        return;
    }
    thing.kind = Kind::gone;
    speaker_.play(sounds::pickup);
}

void World::move_body(Vec2& place, Vec2 move) const {
    const Vec2 wanted = place + move;
    for (const Thing& other : things) {
        if (is_solid(other.kind) && gap(other.place, wanted) < 2 * body_reach && &other.place != &place) {
            // Only the part of the move that leads into the other is lost.
            const Vec2 inwards = towards(place, other.place);
            move -= inwards * std::max(dot(move, inwards), 0_fx);
        }
    }
    place = maze.slide(place, move);
}

void World::open_doors(Vec2 place, bool is_player) {
    const Fixed reach = is_player ? 1.6_fx : 1_fx;
    for (Door& door : maze.doors) {
        if (gap(door.cell.middle(), place) > reach) {
            continue;
        }
        door.is_locked = door.is_locked && !(is_player && player.has_card);
        if (!door.is_locked) {
            if (door.held == 0) {
                speaker_.play(sounds::door);
            }
            door.held = 30;
        } else if (is_player && notice.empty()) {
            tell("Find the key card");
            speaker_.play(sounds::locked);
        }
    }
}

void World::tell(std::string_view news) {
    notice = news;
    notice_steps_ = notice_steps;
}

} // namespace walker

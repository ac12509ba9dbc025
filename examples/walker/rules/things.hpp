// All that stands, lies or flies in a level.
#pragma once

#include "walker/rules/maths.hpp"

#include <array>
#include <string_view>

namespace walker {

enum class Kind : std::uint8_t {
    // Those that a map can place, in the order of thing_signs.
    drone,
    strider,
    warden,
    barrel,
    lamp,
    crystal,
    medkit,
    cells,
    card,
    // Those that play leaves behind.
    wreck,
    bolt,
    spark,
    blast,
    gone,
};

inline constexpr std::string_view thing_signs = "dswoi*+=k";

struct Thing {
    enum class Doing : std::uint8_t { waiting, chasing, attacking, reeling };

    Vec2 place{};
    Kind kind = Kind::gone;
    Doing doing = Doing::waiting;
    bool sees_player = false;
    int health = 0;
    int age = 0;    ///< Steps since it began what it is doing.
    int damage = 0; ///< Of a bolt or a blast.
    Vec2 aim{};     ///< A bolt's move in a step, or where a robot last saw the player.
};

/// What all robots of a kind share. Times are in steps.
struct Breed {
    int health;
    Fixed speed;
    Fixed keeps_off; ///< It comes no nearer.
    Fixed range;
    int rest; ///< Between attacks.
    int damage;
    bool throws_bolts; ///< Otherwise it stings at once.
};

constexpr bool is_robot(Kind kind) {
    return kind <= Kind::warden;
}

constexpr bool is_shootable(Kind kind) {
    return kind <= Kind::barrel;
}

constexpr bool is_solid(Kind kind) {
    return kind <= Kind::crystal;
}

inline constexpr std::array<Breed, 3> breeds{
    {{2, 0.055, 1.4, 1.8, 14, 6, false}, {4, 0.03, 2.8, 7, 36, 10, true}, {22, 0.035, 2.8, 8, 12, 12, true}}};

constexpr const Breed& breed_of(Kind robot) {
    return breeds[static_cast<std::size_t>(robot)];
}

/// Half the side of the square that the player, or anything solid, takes up.
inline constexpr Fixed body_reach = 0.28;

inline constexpr int spark_steps = 4;
inline constexpr int blast_steps = 15;

} // namespace walker

// The rules of one level. They know nothing of buttons or pixels.
#pragma once

#include "shell/random.hpp"
#include "shell/sound.hpp"
#include "walker/rules/maze.hpp"

#include <daub/mesh_builder.hpp>

namespace walker {

/// What the player wants to do in a step. The numbers are -1, 0 or 1.
struct Intent {
    int forwards = 0;
    int rightwards = 0;
    int clockwise = 0;
    bool fires = false;
};

inline constexpr int full_health = 100;
inline constexpr int full_ammo = 99;
inline constexpr int reload_steps = 9;
inline constexpr std::size_t max_things = 96;

struct Player {
    Vec2 place{};
    Angle heading{};
    Vec2 facing{}; ///< direction_of(heading).
    Vec2 velocity{};
    int health = full_health;
    int ammo = 30;
    bool has_card = false;
    int turning = 0;   ///< Steps for which this turn has lasted.
    int reloading = 0; ///< Steps left, as is the next.
    int smarting = 0;
};

/// What the player has seen of a cell.
enum class Mark : std::uint8_t { unseen, floor, wall, door, locked, exit, hazard };

enum class Skill : std::uint8_t { easy, normal, hard };
enum class Outcome : std::uint8_t { undecided, escaped, dead };

class World {
public:
    World(const Level& own_level, shell::Speaker& speaker, std::uint32_t seed);

    /// Starts the level as it now reads.
    void start(Skill skill);
    void step(const Intent& intent);

    const Level& level;
    Maze maze;
    Player player;
    List<Thing, max_things> things;
    CellMap<Mark> chart;
    Outcome outcome = Outcome::undecided;
    int steps = 0;
    int robots = 0;
    int kills = 0;
    std::string_view notice; ///< Empty, or something that the player should be told.

private:
    // world.cpp
    void walk(const Intent& intent);
    void explore();
    void pick_up(Thing& thing);
    void step_thing(Thing& thing);
    void move_body(Vec2& place, Vec2 move) const;
    void open_doors(Vec2 place, bool is_player);
    void tell(std::string_view news);

    // combat.cpp
    void use_gun(bool fires);
    void shoot();
    void hurt(Thing& thing, int damage);
    void hurt_player(int damage);
    void fly(Thing& bolt);
    void spread(const Thing& blast);

    // robots.cpp
    void think(Thing& robot);
    void look(Thing& robot);
    void chase(Thing& robot);
    void attack(const Thing& robot);

    shell::Speaker& speaker_;
    shell::Random random_;
    Skill skill_ = Skill::normal;
    int notice_steps_ = 0;
    daub::MeshBuffer<6, 1, 8, 1> hit_box_buffer_;
    daub::Mesh hit_box_;
};

} // namespace walker

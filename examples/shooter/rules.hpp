// The battle itself, on a plane. It knows nothing of keys, pixels or sound.
#pragma once

#include "shell/input.hpp"
#include "shell/random.hpp"
#include "shooter/pool.hpp"

#include <daub/fixmath.hpp>

namespace shooter {

/// A place, or a speed for each step. Y runs away from the player.
struct Point {
    fix16_t x = 0;
    fix16_t y = 0;
};

inline constexpr fix16_t field_half_width = F16(8);
inline constexpr fix16_t field_far = F16(29); ///< Where foes arrive, out of sight.
inline constexpr fix16_t field_near = F16(-8);
inline constexpr fix16_t ship_farthest = F16(7);
inline constexpr fix16_t ship_radius = F16(0.9);
inline constexpr fix16_t ship_speed = F16(0.42);
inline constexpr fix16_t bolt_speed = F16(1.1);
inline constexpr fix16_t bolt_range = F16(22);

inline constexpr int steps_per_stage = 35 * shell::steps_per_second;
inline constexpr int full_health = 100;
inline constexpr int health_per_pickup = 35;
inline constexpr int most_guns = 3;
inline constexpr int points_per_gem = 250;
inline constexpr int blast_steps = 16;

/// What the pilot does for one step.
struct Controls {
    Point move; ///< Each from -1 to 1.
    bool fire = false;
};

struct Ship {
    Point at;
    Point speed; ///< Eases towards Controls::move.
    int health = full_health;
    int guns = 1;
    int reloading = 0; ///< In steps.
    int shielded = 0;  ///< Steps for which it cannot be hurt again.
};

struct Foe {
    enum class Kind : std::uint8_t { boulder, rock, dart, gunship };

    struct Traits {
        fix16_t radius;
        int armour; ///< Hits to destroy it.
        int damage;
        int points;
    };

    Kind kind = Kind::rock;
    Point at;
    Point speed;
    int age = 0;
    int hits = 0;
    int flash = 0; ///< Steps for which a hit still shows.

    [[nodiscard]] const Traits& traits() const;
    [[nodiscard]] bool is_destroyed() const { return hits >= traits().armour; }
};

struct Shot {
    Point at;
    Point speed;
};

struct Pickup {
    enum class Kind : std::uint8_t { health, weapon, gem };

    Kind kind = Kind::gem;
    Point at;
};

struct Blast {
    Point at;
    fix16_t radius = 0;
    int age = 0;
};

/// What happened in the last step.
struct Events {
    bool fired = false;
    bool struck = false;
    bool destroyed = false;
    bool hurt = false;
    bool collected = false;
    bool new_stage = false;
};

struct Battle {
    explicit Battle(std::uint32_t seed) : random_{seed} {}

    void step(const Controls& controls);

    [[nodiscard]] int stage() const { return 1 + clock / steps_per_stage; }
    [[nodiscard]] bool is_alive() const { return ship.health > 0; }
    /// The last explosion has had its time.
    [[nodiscard]] bool is_over() const { return !is_alive() && ship.shielded == 0; }

    Ship ship;
    Pool<Foe, 12> foes;
    Pool<Shot, 12> bolts;
    Pool<Shot, 8> plasma;
    Pool<Pickup, 3> pickups;
    Pool<Blast, 4> blasts;
    Events events;
    int score = 0;
    int clock = 0; ///< Steps survived.

private:
    void fly(const Controls& controls);
    void fire();
    void send_wave();
    void move(Foe& foe);
    void shoot_at_ship(const Foe& foe);
    bool strikes_foe(const Shot& bolt);
    void break_up(const Foe& foe);
    void drop_pickup(Point at);
    void collect(Pickup::Kind kind);
    void hurt(int damage);
    void explode(Point at, fix16_t radius);
    void step_foes();
    void step_shots();
    void step_pickups();
    [[nodiscard]] bool touches_ship(Point at, fix16_t radius) const;
    [[nodiscard]] int difficulty() const;
    fix16_t either_way(fix16_t most);

    shell::Random random_;
    int next_wave_ = 0; ///< In steps.
};

} // namespace shooter

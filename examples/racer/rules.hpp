// The race itself. It knows nothing of keys, pixels or sound.
#pragma once

#include "racer/course.hpp"
#include "shell/input.hpp"
#include "shell/random.hpp"

#include <array>
#include <cstdint>

namespace racer {

/// Speeds are metres a step.
constexpr fix16_t from_kph(int kph) {
    return kph * F16(1000.0 / 3600 / shell::steps_per_second);
}

inline constexpr fix16_t top_speed = from_kph(240);
inline constexpr fix16_t braking = from_kph(4); ///< Lost in a step.
inline constexpr int starting_lives = 3;
inline constexpr int crash_steps = 50;
inline constexpr int points_per_segment = 10;
inline constexpr int points_per_pass = 50;
inline constexpr int points_per_close_pass = 200;
inline constexpr int points_per_gate = 1000;

/// Half the width and half the length of a car.
struct Extent {
    fix16_t across;
    fix16_t along;
};

inline constexpr Extent player_extent{F16(0.95), F16(2)};

/// What the driver does for one step.
struct Controls {
    fix16_t steer = 0; ///< From -1 for left to 1 for right.
    bool accelerate = false;
    bool brake = false;
};

struct Player {
    std::uint32_t segment = 1;
    fix16_t along = 0; ///< Within the segment.
    fix16_t offset = lane_centre(2);
    fix16_t speed = 0;
    fix16_t steering = 0; ///< Eases towards Controls::steer.
    bool braking = false;

    [[nodiscard]] bool on_kerb() const;
};

struct Traffic {
    static constexpr int model_count = 8; ///< Four saloons, two vans and two lorries.

    int model = 0;
    int lane = 0;
    fix16_t ahead = 0; ///< Of the player.
    fix16_t speed = 0;
    bool passed = false;

    [[nodiscard]] Extent extent() const;
};

/// What happened in the last step.
struct Events {
    bool passed = false;
    bool passed_close = false;
    bool crashed = false;
    bool restarted = false;
    bool reached_gate = false;
};

struct Race {
    static constexpr std::size_t traffic_count = 8;

    explicit Race(std::uint32_t traffic_seed);

    void step(const Controls& controls);

    [[nodiscard]] bool is_over() const { return lives == 0 && crash_left == 0; }

    Player player;
    std::array<Traffic, traffic_count> traffic;
    Events events;
    int score = 0;
    int lives = starting_lives;
    int crash_left = 0;  ///< Steps until a crashed car is put back on the road.
    fix16_t heading = 0; ///< In turns, to the right.

private:
    void drive(const Controls& controls);
    void advance();
    void move(Traffic& car);
    void meet(Traffic& car);
    void restart();
    void send_ahead(Traffic& car, fix16_t distance);

    shell::Random random_;
};

} // namespace racer

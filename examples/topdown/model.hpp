// The model: a map and the cars on it. It knows nothing of keys, pixels or sound.
// Lengths are in cells, with x to the right and y down the text. Speeds are for one step.
#pragma once

#include "shell/grid.hpp"

#include <daub/vector.hpp>

namespace topdown {

using daub::Fixed;
using daub::Vec2;

namespace cell {
inline constexpr char road = '.';
inline constexpr char line = ':';
inline constexpr char rising_edge = '/'; ///< These two cut a corner between what lies to either side.
inline constexpr char falling_edge = '\\';
inline constexpr char grass = ',';
inline constexpr char paving = '_';
inline constexpr char boost = '^';
inline constexpr char finish = '=';
inline constexpr char wall = '#';
inline constexpr char tree = 'T';
inline constexpr char brick = 'B';
inline constexpr char rubble = 'b';
inline constexpr char player = 'P';
inline constexpr char rival = 'C';
} // namespace cell

inline constexpr int max_width = 16;
inline constexpr std::size_t max_cells = 8000;
inline constexpr std::size_t max_cars = 32;
inline constexpr Fixed top_speed = 0.26;
inline constexpr int countdown_steps = 45;

/// What a driver asks of a car.
struct Command {
    Fixed steer = 0;  ///< From -1, which is full left, to 1.
    int throttle = 0; ///< -1 brakes and then reverses.
};

struct Car {
    Vec2 position{};
    Vec2 velocity{};
    Fixed heading = 0; ///< Radians clockwise from up the map.
    Fixed speed_limit = top_speed;
    int boost_steps = 0;
    Vec2 plan{}; ///< The way that a rival has chosen.

    [[nodiscard]] Vec2 forwards() const;
    [[nodiscard]] Fixed speed() const;
    /// Heads for whatever lies that way.
    [[nodiscard]] Command towards(Vec2 way) const;
};

/// When something last happened to the player, in steps, and where.
struct Event {
    int step = -1000;
    Vec2 place{};
};

/// It is won at the finish line or, on a map that has none, by breaking every brick.
class Race {
public:
    Race() = default;
    Race(const Race&) = delete;
    Race& operator=(const Race&) = delete;

    std::optional<shell::TextFault> load(std::string_view text);
    void restart();
    void step(const Command& command);

    [[nodiscard]] const shell::Grid& map() const { return map_; }
    /// The player's is the first.
    [[nodiscard]] std::span<const Car> cars() const { return {state_.cars.data(), car_count_}; }
    [[nodiscard]] const Car& player() const { return state_.cars[0]; }

    /// The way to the best of the cells ahead.
    [[nodiscard]] Vec2 clear_way(const Car& car) const;

    [[nodiscard]] bool has_finish_line() const { return has_finish_line_; }
    /// The player's among the cars, from 1.
    [[nodiscard]] int place() const;

    struct State {
        std::array<Car, max_cars> cars{};
        int steps = -countdown_steps;
        std::optional<int> result{}; ///< The steps that it took to win.
        int place_at_finish = 0;
        int bricks = 0;
        int crashes = 0;
        Event crash{};
        Event smash{};
        Event boost{};
    };

    [[nodiscard]] const State& state() const { return state_; }

private:
    std::optional<shell::TextFault> note_cell(int x, int y);
    [[nodiscard]] char cell_at(Vec2 point) const;
    [[nodiscard]] int cost_of(const Car& car, Vec2 point) const;
    void drive(Car& car, const Command& command);
    void move(Car& car, Fixed Vec2::*axis);
    bool is_blocked(Car& car, Vec2 corner);
    void bump(Car& car, Car& other);
    void note_crash(const Car& car, Fixed speed);

    std::array<char, max_cells> cells_{};
    shell::Grid map_;
    std::size_t car_count_ = 0;
    bool has_finish_line_ = false;
    State start_;
    State state_;
};

} // namespace topdown

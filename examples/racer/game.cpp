#include "racer/game.hpp"

#include "common/noise.hpp"

#include <algorithm>

namespace racer {
namespace {

using namespace daub;

// Changes of speed in one step.
constexpr Fixed acceleration = 0.02;
constexpr Fixed braking = 0.05;
constexpr Fixed drag = 0.005;

constexpr Fixed steering_response = 0.25;
constexpr Fixed steering_slope = 0.2; ///< Units sideways for each unit forwards, at full lock.
constexpr Fixed drift = 5;            ///< How hard a bend throws the car outwards.

// From the player to where cars leave the road and where they join it, both out of sight.
constexpr Fixed behind_limit = -12;
constexpr Fixed ahead_limit = 170;

/// All cars in a lane share its speed, so they never meet.
Car car_in_lane(int lane, Fixed ahead) {
    return {ahead, lane_width * (lane + 0.5_fx) - road_half_width, 0.75_fx - 0.12_fx * lane};
}

bool touch(const Car& a, const Car& b) {
    return abs(a.ahead - b.ahead) < car_length && abs(a.offset - b.offset) < car_width;
}

void drive(Game& game, shell::Keys keys) {
    Car& car = game.player;
    const bool on_grass = abs(car.offset) > road_half_width;
    if (keys.down || (on_grass && car.speed > grass_speed)) {
        car.speed -= braking;
    } else {
        car.speed += keys.up ? acceleration : -drag;
    }
    car.speed = std::clamp(car.speed, Fixed{}, top_speed);

    game.steering = lerp(game.steering, keys.rightwards(), steering_response);
    const Fixed slope = game.steering * steering_slope - drift * road_bend(game.segment) * car.speed;
    car.offset = std::clamp(car.offset + slope * car.speed, -max_offset, max_offset);
    car.ahead += car.speed;
}

/// Parts two cars that touch by the shorter way.
void crash(Car& player, const Car& other) {
    const Fixed across = player.offset - other.offset;
    const Fixed along = player.ahead - other.ahead;
    if (car_width - abs(across) < car_length - abs(along)) {
        player.offset = other.offset + (across < 0 ? -car_width : car_width);
    } else if (along < 0) {
        player.ahead = other.ahead - car_length;
        player.speed = other.speed / 2;
    } else {
        player.ahead = other.ahead + car_length;
        player.speed = other.speed;
    }
}

/// Sends a car that is out of range to the far end of the road, if the lane that it picks is clear there.
void recycle(Game& game, Car& car) {
    const int lane = common::noise(game.segment, car.ahead.raw, lane_count);
    const Car fresh = car_in_lane(lane, game.player.ahead + ahead_limit);
    if (std::ranges::none_of(game.traffic, [&](const Car& other) { return touch(fresh, other); })) {
        car = fresh;
    }
}

void move_traffic(Game& game) {
    for (Car& car : game.traffic) {
        const bool was_ahead = car.ahead > game.player.ahead - game.player.speed;
        car.ahead += car.speed;
        if (touch(game.player, car)) {
            crash(game.player, car);
            game.passed = 0;
        } else if (was_ahead && car.ahead <= game.player.ahead) {
            ++game.passed;
        }
    }
}

} // namespace

Game::Game() {
    player.offset = 0.5_fx * lane_width;
    for (std::size_t i = 0; i < traffic.size(); ++i) {
        traffic[i] = car_in_lane(static_cast<int>(3 * (i + 1) % lane_count), 12 + 26 * i);
    }
}

void Game::step(shell::Keys keys) {
    drive(*this, keys);
    move_traffic(*this);
    for (Car& car : traffic) {
        const Fixed gap = car.ahead - player.ahead;
        if (gap < behind_limit || gap > 2 * ahead_limit) {
            recycle(*this, car);
        }
    }
    if (player.ahead >= segment_length) {
        ++segment;
        player.ahead -= segment_length;
        for (Car& car : traffic) {
            car.ahead -= segment_length;
        }
    }
}

} // namespace racer

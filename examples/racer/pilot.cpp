#include "racer/pilot.hpp"

#include <algorithm>

namespace racer {
namespace {

constexpr fix16_t far_enough = F16(110);
constexpr fix16_t cost_of_a_lane = F16(9);

/// How far the player could close on `car` before having to brake. Below 0 it is too late, or alongside.
fix16_t slack(const Player& player, const Traffic& car) {
    const fix16_t reach = car.extent().along + player_extent.along;
    if (car.ahead < -reach) {
        return far_enough;
    }
    const fix16_t closing = fix16_max(player.speed - car.speed, 0);
    return car.ahead - reach - F16(3) - fix16_mul(fix16_mul(closing, closing), fix16_div(F16(0.5), braking));
}

/// The least slack among the cars that the player would hit at `offset`.
fix16_t room_at(const Race& race, fix16_t offset) {
    fix16_t room = far_enough;
    for (const Traffic& car : race.traffic) {
        if (fix16_abs(lane_centre(car.lane) - offset) <
            car.extent().across + player_extent.across + F16(0.3)) {
            room = fix16_min(room, slack(race.player, car));
        }
    }
    return room;
}

int best_lane(const Race& race) {
    // Going by where the car is heading makes it finish a change of lane that it has begun.
    const fix16_t soon = race.player.offset + race.player.steering + road_half_width;
    const int own = std::clamp(static_cast<int>(soon / lane_width), 0, lane_count - 1);
    int best = own;
    fix16_t most = room_at(race, lane_centre(own));
    for (const int way : {-1, 1}) {
        fix16_t cost = cost_of_a_lane;
        for (int lane = own + way; lane >= 0 && lane < lane_count; lane += way, cost += cost_of_a_lane) {
            const fix16_t room = room_at(race, lane_centre(lane));
            if (room < F16(4)) {
                break;
            }
            if (room - cost > most) {
                most = room - cost;
                best = lane;
            }
        }
    }
    return best;
}

} // namespace

shell::Controls pilot(const Race& race) {
    using shell::Button;
    const Player& player = race.player;
    const fix16_t astray = player.offset + player.steering - lane_centre(best_lane(race));
    return shell::Controls{}
        .hold(room_at(race, player.offset) < 0 ? Button::b : Button::a)
        .hold(Button::left, astray > F16(0.4))
        .hold(Button::right, astray < F16(-0.4));
}

} // namespace racer

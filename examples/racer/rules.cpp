#include "racer/rules.hpp"

#include <daub/overlap.hpp>

#include <algorithm>

namespace racer {
namespace {

constexpr fix16_t widest_offset = road_half_width - F16(0.2);
constexpr fix16_t kerb_speed = from_kph(90);
constexpr fix16_t close_gap = F16(0.8);
constexpr fix16_t following_gap = F16(14);

constexpr fix16_t out_of_sight_behind = F16(-16);
constexpr fix16_t out_of_sight_ahead = F16(190);
constexpr fix16_t waiting_ahead = F16(400);

daub::Box box_of(fix16_t offset, fix16_t ahead, Extent extent) {
    using daub::from_fix16;
    return {{from_fix16(offset), 0, from_fix16(ahead)},
            {from_fix16(extent.across), 1, from_fix16(extent.along)}};
}

} // namespace

bool Player::on_kerb() const {
    return fix16_abs(offset) + player_extent.across > road_half_width;
}

Extent Traffic::extent() const {
    constexpr std::array<Extent, model_count / 2> by_pair{
        {{F16(0.95), F16(2.1)}, {F16(0.95), F16(2.1)}, {F16(1), F16(2.3)}, {F16(1.2), F16(3.6)}}};
    return by_pair[static_cast<std::size_t>(model / 2)];
}

Race::Race(std::uint32_t traffic_seed) : random_{traffic_seed} {
    restart();
}

void Race::restart() {
    player = {.segment = player.segment, .along = player.along};
    traffic = {};
    for (Traffic& car : traffic) {
        send_ahead(car, F16(20));
    }
}

/// Each car starts beyond all the others, and they start closer together as the race goes on.
void Race::send_ahead(Traffic& car, fix16_t distance) {
    const int gates = static_cast<int>(std::min<std::uint32_t>(player.segment / segments_per_region, 6));
    const fix16_t last = std::ranges::max(traffic, {}, &Traffic::ahead).ahead;
    car = {.model = random_.below(Traffic::model_count), .lane = random_.below(lane_count)};
    car.ahead = fix16_max(distance, last + fix16_from_int(22 - 2 * gates + random_.below(12)));
    car.speed = from_kph(125 - 15 * car.lane + random_.below(25));
}

void Race::step(const Controls& controls) {
    events = {};
    if (is_over()) {
        return;
    }
    if (crash_left == 0) {
        drive(controls);
    } else {
        player.speed = fix16_mul(player.speed, F16(0.9));
        if (--crash_left == 0 && lives > 0) {
            restart();
            events.restarted = true;
        }
    }
    advance();
    for (Traffic& car : traffic) {
        move(car);
        if (crash_left == 0 && !is_over()) {
            meet(car);
        }
    }
}

void Race::drive(const Controls& controls) {
    player.braking = controls.brake;
    if (controls.brake || (player.on_kerb() && player.speed > kerb_speed)) {
        player.speed -= braking;
    } else if (controls.accelerate) {
        player.speed += fix16_mul(top_speed + from_kph(30) - player.speed, F16(0.011));
    } else {
        player.speed -= from_kph(1) / 2;
    }
    player.speed = fix16_clamp(player.speed, 0, top_speed);
    player.steering += fix16_mul(controls.steer - player.steering, F16(0.3));

    // The wheels need some speed to bite, and a bend throws the car outwards by the square of it.
    const fix16_t bite = fix16_min(player.speed / 3, F16(0.34));
    const fix16_t throw_out =
        fix16_mul(fix16_mul(player.speed, player.speed), curve_of(player.segment).right) / 44;
    player.offset += fix16_mul(player.steering, bite) - throw_out;
    player.offset = fix16_clamp(player.offset, -widest_offset, widest_offset);
}

void Race::advance() {
    constexpr fix16_t turns_per_slope = F16(1 / 6.2832 / segment_metres);
    const fix16_t turned = fix16_mul(curve_of(player.segment).right, to_segments(player.speed));
    heading = (heading + fix16_mul(turned, turns_per_slope)) & (fix16_one - 1);

    player.along += player.speed;
    if (player.along >= segment_length) {
        player.along -= segment_length;
        events.reached_gate = is_gate(player.segment++);
        score += events.reached_gate ? points_per_gate : points_per_segment;
    }
}

void Race::move(Traffic& car) {
    for (const Traffic& other : traffic) {
        if (other.lane == car.lane && other.ahead > car.ahead && other.ahead < car.ahead + following_gap) {
            car.speed = fix16_min(car.speed, other.speed);
        }
    }
    // No car comes up unseen from behind a slow player, or gets away for good.
    const bool waits = car.ahead < -car.extent().along - player_extent.along || car.ahead > waiting_ahead;
    car.ahead += (waits ? fix16_min(car.speed, player.speed) : car.speed) - player.speed;
    if (car.ahead < out_of_sight_behind) {
        send_ahead(car, out_of_sight_ahead);
    }
}

void Race::meet(Traffic& car) {
    if (car.ahead > following_gap) {
        return;
    }
    const fix16_t offset = lane_centre(car.lane);
    if (overlaps(box_of(player.offset, 0, player_extent), box_of(offset, car.ahead, car.extent()))) {
        events.crashed = true;
        crash_left = crash_steps;
        --lives;
        player.speed = fix16_min(player.speed, car.speed);
    } else if (!car.passed && car.ahead < 0) {
        car.passed = true;
        const fix16_t gap = fix16_abs(player.offset - offset) - player_extent.across - car.extent().across;
        (gap < close_gap ? events.passed_close : events.passed) = true;
        score += gap < close_gap ? points_per_close_pass : points_per_pass;
    }
}

} // namespace racer

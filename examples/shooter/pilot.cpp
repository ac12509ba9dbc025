#include "shooter/pilot.hpp"

namespace shooter {
namespace {

constexpr int steps_foreseen = 24;

/// How bad it is to fly `way`, -1, 0 or 1, with something at `at` coming. Sooner is worse.
int danger(const Ship& ship, int way, Point at, Point speed, fix16_t radius) {
    const fix16_t reach = radius + ship_radius + F16(0.5);
    if (at.y + steps_foreseen * speed.y > ship.at.y + reach) {
        return 0;
    }
    for (int step = 2; step < steps_foreseen; step += 3) {
        const fix16_t x = fix16_clamp(ship.at.x + 2 * ship.speed.x + way * ship_speed * std::min(step - 1, 9),
                                      -field_half_width, field_half_width);
        if (fix16_abs(at.y + step * speed.y - ship.at.y) < reach &&
            fix16_abs(at.x + step * speed.x - x) < reach) {
            return steps_foreseen - step;
        }
    }
    return 0;
}

int danger(const Battle& battle, int way) {
    int sum = 0;
    for (const Foe& foe : battle.foes) {
        sum += danger(battle.ship, way, foe.at, foe.speed, foe.traits().radius);
    }
    for (const Shot& shot : battle.plasma) {
        sum += danger(battle.ship, way, shot.at, shot.speed, F16(0.3));
    }
    return sum;
}

/// Under a pickup that is about to pass, or else where a bolt would meet the handiest foe.
fix16_t goal(const Battle& battle) {
    const Point ship = battle.ship.at;
    for (const Pickup& pickup : battle.pickups) {
        if (pickup.at.y > ship.y - F16(1) && pickup.at.y < ship.y + F16(8)) {
            return pickup.at.x;
        }
    }
    fix16_t best = 0;
    fix16_t least_cost = fix16_maximum;
    for (const Foe& foe : battle.foes) {
        const fix16_t range = foe.at.y - ship.y;
        const fix16_t x = foe.at.x + fix16_mul(foe.speed.x, range / 2);
        const fix16_t cost = range + 2 * fix16_abs(x - ship.x);
        if (range > F16(4) && range < F16(15) && fix16_abs(x) < field_half_width + F16(1) &&
            cost < least_cost) {
            least_cost = cost;
            best = x;
        }
    }
    return best;
}

bool has_target(const Battle& battle) {
    return std::ranges::any_of(battle.foes, [&](const Foe& foe) {
        return foe.at.y > battle.ship.at.y && foe.at.y < F16(14) &&
               fix16_abs(foe.at.x - battle.ship.at.x) < F16(4);
    });
}

} // namespace

shell::Controls pilot(const Battle& battle) {
    using shell::Button;
    const fix16_t astray = goal(battle) - battle.ship.at.x - 2 * battle.ship.speed.x;
    int best = static_cast<int>(astray > F16(0.5)) - static_cast<int>(astray < F16(-0.5));
    int least = danger(battle, best);
    for (const int way : {0, -1, 1}) {
        if (const int risk = least > 0 ? danger(battle, way) : 0; risk < least) {
            least = risk;
            best = way;
        }
    }
    return shell::Controls{}
        .hold(Button::left, best < 0)
        .hold(Button::right, best > 0)
        .hold(Button::a, has_target(battle));
}

} // namespace shooter

#include "shooter/rules.hpp"

#include <algorithm>

namespace shooter {
namespace {

using Kind = Foe::Kind;

constexpr fix16_t bolt_radius = F16(0.3);
constexpr fix16_t plasma_radius = F16(0.25);
constexpr fix16_t pickup_radius = F16(1.2);
constexpr fix16_t pickup_speed = F16(0.2);
constexpr int plasma_damage = 15;
constexpr int shield_steps = 36;

Point& operator+=(Point& point, Point move) {
    return point = {point.x + move.x, point.y + move.y};
}

bool within(Point a, Point b, fix16_t distance) {
    const fix16_t x = fix16_abs(a.x - b.x);
    const fix16_t y = fix16_abs(a.y - b.y);
    return x < distance && y < distance && fix16_sq(x) + fix16_sq(y) < fix16_sq(distance);
}

bool has_left(Point at) {
    return at.y < field_near || at.y > 2 * field_far || fix16_abs(at.x) > 3 * field_half_width;
}

} // namespace

const Foe::Traits& Foe::traits() const {
    static constexpr std::array<Traits, 4> by_kind{
        {{F16(1.7), 3, 30, 50}, {F16(0.95), 1, 15, 20}, {F16(1.15), 1, 20, 100}, {F16(1.8), 7, 30, 400}}};
    return by_kind[static_cast<std::size_t>(kind)];
}

void Battle::step(const Controls& controls) {
    events = {};
    ship.shielded = std::max(ship.shielded - 1, 0);
    if (is_alive()) {
        events.new_stage = ++clock % steps_per_stage == 0;
        fly(controls);
    }
    if (--next_wave_ < 0) {
        send_wave();
    }
    blasts.remove_if([](Blast& blast) { return ++blast.age == blast_steps; });
    step_shots();
    step_foes();
    step_pickups();
}

/// From 0 to 9. At any greater speed, bolts would start to pass through small foes.
int Battle::difficulty() const {
    return std::min(stage() - 1, 9);
}

fix16_t Battle::either_way(fix16_t most) {
    return random_.between(-most, most);
}

bool Battle::touches_ship(Point at, fix16_t radius) const {
    return is_alive() && within(ship.at, at, ship_radius + radius);
}

void Battle::fly(const Controls& controls) {
    const auto ease = [](fix16_t& speed, fix16_t wish) {
        speed += fix16_mul(fix16_mul(wish, ship_speed) - speed, F16(0.35));
    };
    ease(ship.speed.x, controls.move.x);
    ease(ship.speed.y, controls.move.y);
    ship.at = {fix16_clamp(ship.at.x + ship.speed.x, -field_half_width, field_half_width),
               fix16_clamp(ship.at.y + ship.speed.y, 0, ship_farthest)};
    ship.reloading = std::max(ship.reloading - 1, 0);
    if (controls.fire && ship.reloading == 0) {
        fire();
    }
}

void Battle::fire() {
    for (int gun = 0; gun < ship.guns; ++gun) {
        const int side = 2 * gun - (ship.guns - 1);
        bolts.add({{ship.at.x + side * F16(0.5), ship.at.y + F16(0.8)}, {side / 2 * F16(0.09), bolt_speed}});
    }
    ship.reloading = 6;
    events.fired = true;
}

void Battle::send_wave() {
    const fix16_t pace = F16(0.18) + difficulty() * F16(0.03);
    const Point at{either_way(field_half_width - F16(1)), field_far};
    const int roll = random_.below(20 + difficulty());
    next_wave_ = 22 - 3 * difficulty() / 2;
    if (roll < 14) {
        const fix16_t drift = either_way(F16(0.03));
        foes.add({roll < 8 ? Kind::boulder : Kind::rock, at, {drift, -pace + either_way(F16(0.05))}});
    } else if (roll < 18) {
        // A file of darts, each as far behind in its weave as in its place.
        for (int place = 0; place < 3; ++place) {
            constexpr int lag = 9;
            const fix16_t speed = pace + F16(0.1);
            foes.add({Kind::dart, {at.x / 2, at.y + place * lag * speed}, {0, -speed}, -place * lag});
        }
        next_wave_ *= 2;
    } else {
        foes.add({Kind::gunship, at, {at.x < 0 ? F16(0.09) : F16(-0.09), -pace}});
    }
}

void Battle::move(Foe& foe) {
    ++foe.age;
    foe.flash = std::max(foe.flash - 1, 0);
    if (foe.kind == Kind::dart && foe.age > 0) {
        foe.speed.x = fix16_mul(fix16_cos(foe.age % 63 * F16(0.1)), F16(0.26));
    } else if (foe.kind == Kind::gunship) {
        const bool lingers = foe.at.y < F16(15) && foe.age < 10 * shell::steps_per_second;
        foe.speed.y += ((lingers ? 0 : F16(-0.3)) - foe.speed.y) / 8;
        if (fix16_abs(foe.at.x + foe.speed.x) > field_half_width) {
            foe.speed.x = -foe.speed.x;
        }
        if (foe.at.y < bolt_range && foe.age % (36 - 2 * difficulty()) == 0) {
            shoot_at_ship(foe);
        }
    }
    foe.at += foe.speed;
}

void Battle::shoot_at_ship(const Foe& foe) {
    const Point way{ship.at.x - foe.at.x, ship.at.y - foe.at.y};
    if (way.y < F16(-4)) {
        const fix16_t speed = F16(0.34) + difficulty() * F16(0.03);
        const fix16_t share = fix16_div(speed, fix16_sqrt(fix16_sq(way.x) + fix16_sq(way.y)));
        plasma.add({foe.at, {fix16_mul(way.x, share), fix16_mul(way.y, share)}});
    }
}

bool Battle::strikes_foe(const Shot& bolt) {
    for (Foe& foe : foes) {
        if (within(foe.at, bolt.at, foe.traits().radius + bolt_radius) && !foe.is_destroyed()) {
            ++foe.hits;
            foe.flash = 3;
            events.struck = true;
            score += foe.is_destroyed() ? foe.traits().points * stage() : 0;
            return true;
        }
    }
    return false;
}

void Battle::step_shots() {
    bolts.remove_if([&](Shot& bolt) {
        bolt.at += bolt.speed;
        return bolt.at.y > bolt_range || strikes_foe(bolt);
    });
    plasma.remove_if([&](Shot& shot) {
        shot.at += shot.speed;
        const bool hits = touches_ship(shot.at, plasma_radius);
        if (hits) {
            hurt(plasma_damage);
        }
        return hits || has_left(shot.at);
    });
}

void Battle::step_foes() {
    Pool<Foe, decltype(foes)::room> wrecks;
    foes.remove_if([&](Foe& foe) {
        move(foe);
        if (foe.is_destroyed()) {
            wrecks.add(foe);
            return true;
        }
        if (touches_ship(foe.at, foe.traits().radius)) {
            explode(foe.at, foe.traits().radius);
            hurt(foe.traits().damage);
            return true;
        }
        return has_left(foe.at);
    });
    for (const Foe& wreck : wrecks) {
        break_up(wreck);
    }
}

void Battle::break_up(const Foe& foe) {
    explode(foe.at, foe.traits().radius);
    if (foe.kind == Kind::boulder) {
        for (const int side : {-1, 1}) {
            const Point speed{side * F16(0.07), foe.speed.y + either_way(F16(0.04))};
            foes.add({Kind::rock, {foe.at.x + side * F16(1.1), foe.at.y}, speed, foe.age + 20 * side});
        }
    } else if (foe.kind == Kind::gunship || random_.one_in(6)) {
        drop_pickup(foe.at);
    }
}

void Battle::explode(Point at, fix16_t radius) {
    // The oldest, which is the faintest, makes room.
    if (blasts.full()) {
        blasts.remove_if([oldest = blasts.begin()](const Blast& blast) { return &blast == oldest; });
    }
    blasts.add({at, radius});
    events.destroyed = true;
}

void Battle::hurt(int damage) {
    if (ship.shielded > 0) {
        return;
    }
    ship.health = std::max(ship.health - damage, 0);
    ship.guns = std::max(ship.guns - 1, 1);
    ship.shielded = shield_steps;
    events.hurt = true;
    if (!is_alive()) {
        explode(ship.at, F16(2));
    }
}

void Battle::drop_pickup(Point at) {
    using enum Pickup::Kind;
    // One at a time, or the second would still be there after the first had healed the ship.
    const bool needs_health =
        2 * ship.health <= full_health &&
        std::ranges::none_of(pickups, [](const Pickup& other) { return other.kind == health; });
    const Pickup::Kind otherwise = ship.guns < most_guns && random_.one_in(2) ? weapon : gem;
    pickups.add(
        {needs_health ? health : otherwise, {fix16_clamp(at.x, -field_half_width, field_half_width), at.y}});
}

void Battle::collect(Pickup::Kind kind) {
    events.collected = true;
    if (kind == Pickup::Kind::health) {
        ship.health = std::min(ship.health + health_per_pickup, full_health);
    } else if (kind == Pickup::Kind::weapon && ship.guns < most_guns) {
        ++ship.guns;
    } else {
        score += points_per_gem * stage();
    }
}

void Battle::step_pickups() {
    pickups.remove_if([&](Pickup& pickup) {
        pickup.at.y -= pickup_speed;
        const bool taken = touches_ship(pickup.at, pickup_radius);
        if (taken) {
            collect(pickup.kind);
        }
        return taken || has_left(pickup.at);
    });
}

} // namespace shooter

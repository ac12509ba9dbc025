#include "topdown/model.hpp"

#include <daub/fixmath.hpp>

namespace topdown {
namespace {

using namespace daub::literals;
using daub::from_fix16;
using daub::to_fix16;

constexpr std::string_view legend = ".:/\\,_^=#TBPC";

constexpr Fixed pi = 3.14159265;
constexpr Fixed turn_rate = 0.105;
constexpr Fixed grass_speed = 0.1;
constexpr Fixed boost_speed = 0.38;
constexpr Fixed reverse_speed = 0.08;
constexpr Fixed crash_speed = 0.07; ///< Anything slower is a nudge, and breaks no brick.
constexpr Fixed half_car = 0.27;
constexpr Fixed car_gap = 0.66;
/// Cars further from the player, and so well out of sight, wait.
constexpr Fixed waking_rows = 14;

Fixed wrapped(Fixed radians) {
    if (abs(radians) <= pi) {
        return radians;
    }
    return radians > 0 ? radians - 2 * pi : radians + 2 * pi;
}

Vec2 centre_of(int x, int y) {
    return {x + 0.5_fx, y + 0.5_fx};
}

bool is_solid(char kind) {
    return kind == cell::wall || kind == cell::tree || kind == cell::brick;
}

} // namespace

Vec2 Car::forwards() const {
    return {from_fix16(fix16_sin(to_fix16(heading))), -from_fix16(fix16_cos(to_fix16(heading)))};
}

Fixed Car::speed() const {
    return from_fix16(fix16_sqrt(to_fix16(dot(velocity, velocity))));
}

Command Car::towards(Vec2 way) const {
    if (way == Vec2{}) {
        return {};
    }
    const Fixed turn = wrapped(from_fix16(fix16_atan2(to_fix16(way.x), to_fix16(-way.y))) - heading);
    return {std::clamp(5 * turn, -1_fx, 1_fx), abs(turn) < 1.2_fx ? 1 : 0};
}

std::optional<shell::TextFault> Race::note_cell(int x, int y) {
    const char kind = map_.at(x, y);
    has_finish_line_ = has_finish_line_ || kind == cell::finish;
    start_.bricks += static_cast<int>(kind == cell::brick);
    if (kind == cell::player) {
        if (start_.cars[0].position != Vec2{}) {
            return map_.fault_at(x, y, "there is already a player");
        }
        start_.cars[0].position = centre_of(x, y);
    } else if (kind == cell::rival) {
        if (car_count_ == max_cars) {
            return map_.fault_at(x, y, "there are more than 31 other cars");
        }
        const Fixed limit = 0.11_fx + 0.015_fx * (car_count_ * 3 % 5);
        start_.cars[car_count_++] = {.position = centre_of(x, y), .speed_limit = limit};
    }
    return std::nullopt;
}

std::optional<shell::TextFault> Race::load(std::string_view text) {
    start_ = {};
    car_count_ = 1;
    has_finish_line_ = false;
    std::optional<shell::TextFault> fault = map_.read(text, legend, cells_);
    if (!fault && map_.width() > max_width) {
        return map_.fault_at(max_width, 0, "the map is wider than 16 cells");
    }
    for (int y = 0; y < map_.height(); ++y) {
        for (int x = 0; x < map_.width() && !fault; ++x) {
            fault = note_cell(x, y);
        }
    }
    if (!fault && start_.cars[0].position == Vec2{}) {
        return map_.fault_at(0, 0, "the map has no player, P");
    }
    if (!fault && !has_finish_line_ && start_.bricks == 0) {
        return map_.fault_at(0, 0, "the map has no finish line, =, and no brick, B");
    }
    state_ = start_;
    return fault;
}

void Race::restart() {
    if (state_.bricks != start_.bricks) {
        std::replace(cells_.begin(), cells_.begin() + map_.width() * map_.height(), cell::rubble,
                     cell::brick);
    }
    state_ = start_;
}

char Race::cell_at(Vec2 point) const {
    return map_.at(floor(point.x), floor(point.y), cell::wall);
}

int Race::place() const {
    if (state_.result) {
        return state_.place_at_finish;
    }
    const auto is_ahead = [this](const Car& car) { return car.position.y < player().position.y; };
    return 1 + static_cast<int>(std::ranges::count_if(cars(), is_ahead));
}

int Race::cost_of(const Car& car, Vec2 point) const {
    const char left = cell_at(point - Vec2{0.35_fx, 0});
    const char right = cell_at(point + Vec2{0.35_fx, 0});
    if (is_solid(left) || is_solid(right)) {
        return 40;
    }
    if (left == cell::grass || right == cell::grass) {
        return 10;
    }
    return &car == &player() && cell_at(point) == cell::boost ? -6 : 0;
}

Vec2 Race::clear_way(const Car& car) const {
    constexpr int rows = 4;
    Vec2 best{};
    int least = INT32_MAX;
    for (const int lanes : {0, -1, 1, -2, 2, -3, 3}) {
        // The car is to have changed lanes in two or three rows, and to go straight on from there.
        const Fixed across = floor(car.position.x) + lanes + 0.5_fx - car.position.x;
        const Fixed rate = std::abs(lanes) == 3 ? 0.34_fx : 0.5_fx;
        int cost = 3 * std::abs(lanes);
        for (int row = 1; row <= rows; ++row) {
            cost += (rows + 1 - row) *
                    cost_of(car, car.position + Vec2{across * std::min(rate * row, 1_fx), -row});
        }
        // Only the player's driver overtakes.
        for (const Car& other : &car == &player() ? cars().subspan(1) : std::span<const Car>{}) {
            const Vec2 gap = other.position - car.position;
            cost += gap.y < 0.3_fx && gap.y > -3 && abs(gap.x - across) < 0.8_fx ? 30 : 0;
        }
        if (cost < least) {
            least = cost;
            best = {across * rate, -1};
        }
    }
    return best;
}

void Race::note_crash(const Car& car, Fixed speed) {
    if (&car == &player() && speed > crash_speed && !state_.result) {
        ++state_.crashes;
        state_.crash = {state_.steps, car.position};
    }
}

bool Race::is_blocked(Car& car, Vec2 corner) {
    const char kind = cell_at(corner);
    if (kind != cell::brick || &car != &player() || car.speed() < crash_speed) {
        return is_solid(kind);
    }
    map_.set(floor(corner.x), floor(corner.y), cell::rubble);
    --state_.bricks;
    state_.smash = {state_.steps, centre_of(floor(corner.x), floor(corner.y))};
    car.velocity = car.velocity * 0.5_fx;
    return false;
}

/// One axis at a time, so that a car slides along a wall.
void Race::move(Car& car, Fixed Vec2::*axis) {
    Vec2 next = car.position;
    next.*axis += std::clamp(car.velocity.*axis, -0.5_fx, 0.5_fx);
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
        if (is_blocked(car, next + corner * half_car)) {
            note_crash(car, abs(car.velocity.*axis));
            car.velocity.*axis *= -0.4_fx;
            car.boost_steps = 0;
            return;
        }
    }
    car.position = next;
}

void Race::drive(Car& car, const Command& command) {
    const char ground = cell_at(car.position);
    if (ground == cell::boost && &car == &player()) {
        state_.boost = car.boost_steps < 20 ? Event{state_.steps, car.position} : state_.boost;
        car.boost_steps = 28;
    }
    car.boost_steps = std::max(car.boost_steps - 1, 0);
    car.heading = wrapped(car.heading + turn_rate * command.steer);

    Fixed wanted = command.throttle > 0 ? car.speed_limit : reverse_speed * command.throttle;
    wanted = car.boost_steps > 0 && command.throttle >= 0 ? boost_speed : wanted;
    wanted = ground == cell::grass ? std::min(wanted, grass_speed) : wanted;

    // The tyres take away most of any sideways speed, and what they leave is a drift.
    const Vec2 forwards = car.forwards();
    const Fixed along = dot(car.velocity, forwards);
    const Vec2 sideways = car.velocity - forwards * along;
    const bool sharp = command.throttle < 0 || car.boost_steps > 0 || ground == cell::grass;
    car.velocity = forwards * lerp(along, wanted, sharp ? 0.12_fx : 0.055_fx) + sideways * 0.7_fx;
    move(car, &Vec2::x);
    move(car, &Vec2::y);
}

void Race::bump(Car& car, Car& other) {
    const Vec2 gap = other.position - car.position;
    if (abs(gap.y) > car_gap || dot(gap, gap) > car_gap * car_gap) {
        return;
    }
    const Vec2 normal =
        gap * from_fix16(fix16_div(fix16_one, std::max(fix16_sqrt(to_fix16(dot(gap, gap))), F16(0.01))));
    const Fixed closing = std::max(dot(car.velocity - other.velocity, normal), 0_fx);
    const Vec2 push = normal * (0.8_fx * closing + 0.01_fx);
    car.velocity = car.velocity - push;
    other.velocity = other.velocity + push;
    note_crash(car, closing);
}

void Race::step(const Command& command) {
    if (++state_.steps <= 0) {
        return;
    }
    std::array<Car*, max_cars> awake{};
    std::size_t count = 0;
    for (Car& car : std::span{state_.cars}.first(car_count_)) {
        if (abs(car.position.y - player().position.y) > waking_rows) {
            continue;
        }
        if (&car == &player()) {
            drive(car, state_.result ? Command{} : command);
        } else {
            // Rivals take turns to look ahead, since that is most of a step's work.
            if (((state_.steps + (&car - &player())) & 3) == 0) {
                car.plan = car.position.y > 4 ? clear_way(car) : Vec2{};
            }
            drive(car, car.towards(car.plan));
        }
        for (Car* const other : std::span{awake}.first(count)) {
            bump(*other, car);
        }
        awake[count++] = &car;
    }
    const bool won = has_finish_line_ ? cell_at(player().position) == cell::finish : state_.bricks == 0;
    if (won && !state_.result) {
        state_.place_at_finish = place();
        state_.result = state_.steps;
    }
}

} // namespace topdown

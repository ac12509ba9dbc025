#include "topdown/controller.hpp"

namespace topdown {
namespace {

using namespace daub::literals;
using shell::Button;

/// Where the line of sight through the pointer meets the map.
Vec2 pointed_at(shell::Pointer pointer, const daub::Camera& camera) {
    constexpr int half = shell::Pointer::height / 2;
    const daub::Vec3 eye = unproject(camera, {2 * half, 2 * half}, {half + pointer.x, half + pointer.y, 0});
    const daub::Vec3 back = camera.pose.z_axis;
    const daub::Vec3 point = eye - back * (eye.y / back.y);
    return {point.x, point.z};
}

Vec2 way_to_nearest_brick(const Race& race) {
    const Car& car = race.player();
    const Vec2 soon = car.position + car.forwards();
    Vec2 best{};
    Fixed least = Fixed::max();
    for (int y = 0; y < race.map().height(); ++y) {
        for (int x = 0; x < race.map().width(); ++x) {
            const Vec2 brick{x + 0.5_fx, y + 0.5_fx};
            const Fixed distance = abs(brick.x - soon.x) + abs(brick.y - soon.y);
            if (race.map().at(x, y) == cell::brick && distance < least) {
                least = distance;
                best = brick - car.position;
            }
        }
    }
    return best;
}

} // namespace

Command command_for(const shell::Input& input, const Race& race, const daub::Camera& camera) {
    if (input.held(Button::touch)) {
        return race.player().towards(pointed_at(input.now.pointer, camera) - race.player().position);
    }
    return {input.rightwards(), std::clamp(input.forwards() + input.axis(Button::b, Button::a), -1, 1)};
}

Command best_command(const Race& race) {
    const Car& car = race.player();
    return car.towards(race.has_finish_line() ? race.clear_way(car) : way_to_nearest_brick(race));
}

shell::Controls controls_for(const Command& command) {
    return shell::Controls{}
        .hold(Button::left, command.steer < -0.5_fx)
        .hold(Button::right, command.steer > 0.5_fx)
        .hold(Button::up, command.throttle > 0)
        .hold(Button::down, command.throttle < 0);
}

} // namespace topdown

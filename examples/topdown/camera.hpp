// The one thing that the view and the controller share: which way the picture looks at the map.
#pragma once

#include "topdown/model.hpp"

#include <daub/camera.hpp>

namespace topdown {

/// The map lies in the world's plane y = 0, and its y is the world's z.
constexpr daub::Vec3 in_world(Vec2 point, Fixed height = 0) {
    return {point.x, height, point.y};
}

/// A parallel camera that trails the player's car.
class Follower {
public:
    /// Call it after each step of the race.
    void follow(const Race& race) {
        const Car& car = race.player();
        // It stays nearer the middle of the map than the car does, and on a track it looks ahead.
        const Vec2 middle = Vec2{race.map().width(), race.map().height()} * Fixed{0.5};
        const Vec2 wanted =
            race.has_finish_line()
                ? Vec2{lerp(middle.x, car.position.x, Fixed{0.7}) + Fixed{0.5},
                       car.position.y - Fixed{1.5} + car.velocity.y * 9}
                : lerp(car.position, middle, std::min(Fixed{3} / race.map().height(), Fixed{0.6}));
        const bool starts = race.state().steps <= 1 - countdown_steps;
        focus_ = starts ? wanted : focus_ + (wanted - focus_) * Fixed{0.14};
    }

    [[nodiscard]] daub::Camera camera() const {
        const daub::Vec3 target = in_world(focus_);
        return daub::Camera::parallel(daub::Transform::look_at(target + daub::Vec3{7, 19, 15}, target), 7, 0,
                                      60);
    }

    [[nodiscard]] Vec2 focus() const { return focus_; }

private:
    Vec2 focus_{};
};

} // namespace topdown

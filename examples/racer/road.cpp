#include "racer/road.hpp"

#include <algorithm>

namespace racer {

using namespace daub;

namespace {

constexpr Fixed per_metre = 1.0 / segment_metres;

Vec3 turn_on(std::uint32_t segment) {
    const Curve curve = curve_of(segment);
    return {from_fix16(curve.right), from_fix16(curve.up), 0};
}

} // namespace

Road::Road(const Player& player, int segment_count) : count_{segment_count} {
    // `way` is the road's direction, one segment long. The joints lie on a smooth curve, so the picture
    // does not jerk as the player crosses one.
    const Fixed done = from_fix16(player.along) * per_metre;
    const Vec3 own_turn = turn_on(player.segment);
    Vec3 way{-own_turn.x * done, from_fix16(slope_at(player.segment)), -segment_metres};
    joints_[1] = -(way + own_turn * (done * 0.5_fx)) * done;
    joints_[0] = joints_[1] - way + turn_on(player.segment - 1) * 0.5_fx;
    for (std::uint32_t i = 1; i < static_cast<std::uint32_t>(count_); ++i) {
        const Vec3 turn = turn_on(player.segment + i - 1);
        joints_[i + 1] = joints_[i] + way + turn * 0.5_fx;
        way += turn;
    }
}

Transform Road::segment_pose(int index) const {
    const Vec3 back = (joint(index) - joint(index + 1)) * per_metre;
    return {.z_axis = {back.x, back.y, 1}, .origin = joint(index)};
}

int Road::index_at(Fixed ahead) const {
    return std::clamp(floor((ahead - distance_to(0)) * per_metre), 0, count_ - 1);
}

Transform Road::pose_at(Fixed ahead, Fixed offset) const {
    const int index = index_at(ahead);
    Transform pose = segment_pose(index);
    pose.origin = pose * Vec3{offset, 0, distance_to(index) - ahead};
    return pose;
}

} // namespace racer

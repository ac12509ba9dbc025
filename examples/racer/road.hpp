// The part of the road that is in view, laid out afresh round the player for each frame.
//
// The player is always at the origin, heading down -Z, so no number grows however long the race is. Every
// segment is the same straight length, sheared sideways for a bend and upwards for a hill. Sheared ends still
// meet exactly, and trees stay upright.
#pragma once

#include "racer/rules.hpp"

#include <daub/transform.hpp>

namespace racer {

class Road {
public:
    /// Segment 0 is the one behind the player's.
    static constexpr int most_segments = 13;

    Road(const Player& player, int segment_count);

    /// Places a mesh that runs from Z = 0 to -segment_length.
    [[nodiscard]] daub::Transform segment_pose(int index) const;

    /// Places a car that is `ahead` of the player and `offset` from the middle of the road.
    [[nodiscard]] daub::Transform pose_at(daub::Fixed ahead, daub::Fixed offset) const;

    /// The segment on which a place lies, or the nearest.
    [[nodiscard]] int index_at(daub::Fixed ahead) const;

    /// From the player to where a segment begins.
    [[nodiscard]] daub::Fixed distance_to(int index) const { return -joint(index).z; }

private:
    [[nodiscard]] const daub::Vec3& joint(int index) const {
        return joints_[static_cast<std::size_t>(index)];
    }

    std::array<daub::Vec3, most_segments + 1> joints_;
    int count_;
};

} // namespace racer

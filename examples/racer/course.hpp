// The shape of the road. It runs towards -Z in straight segments, which shift sideways and up and down.
#pragma once

#include <daub/vector.hpp>

#include <cstdint>

namespace racer {

inline constexpr int segment_length = 8;
inline constexpr int lane_count = 4;
inline constexpr int lane_width = 3;
inline constexpr int road_half_width = lane_count * lane_width / 2;

/// The middle of the road `ahead` units after the start of `segment`, which is at z = 0. Measuring from a
/// nearby segment keeps the numbers small, however long the drive. Segment numbers may wrap.
daub::Vec3 road_centre(std::uint32_t segment, daub::Fixed ahead);

/// How much the road's sideways slope grows in a unit of length. Positive in a bend to the right.
daub::Fixed road_bend(std::uint32_t segment);

} // namespace racer

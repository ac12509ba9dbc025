// The endless road. Each segment is worked out from its number, so none is ever stored.
#pragma once

#include <daub/fixmath.hpp>

#include <cstdint>

namespace racer {

// Lengths are metres.
inline constexpr int lane_count = 4;
inline constexpr fix16_t lane_width = F16(3.5);
inline constexpr fix16_t road_half_width = lane_count / 2 * lane_width;
inline constexpr int segment_metres = 20;
inline constexpr fix16_t segment_length = segment_metres * F16(1);
inline constexpr std::uint32_t segments_per_region = 48;

enum class Region : std::uint8_t { meadow, coast, canyon, city };

/// To the right of the middle of the road. Lane 0 is on the left.
constexpr fix16_t lane_centre(int lane) {
    return lane * lane_width + lane_width / 2 - road_half_width;
}

constexpr fix16_t to_segments(fix16_t metres) {
    return metres / segment_metres;
}

constexpr Region region_of(std::uint32_t segment) {
    return static_cast<Region>(segment / segments_per_region % 4);
}

/// A gate ends each region.
constexpr bool is_gate(std::uint32_t segment) {
    return (segment + 1) % segments_per_region == 0;
}

/// How the road turns on a segment. Both are changes of slope, in metres a segment.
struct Curve {
    fix16_t right = 0;
    fix16_t up = 0;
};

Curve curve_of(std::uint32_t segment);

/// Where a segment begins, in metres of rise a segment.
fix16_t slope_at(std::uint32_t segment);

} // namespace racer

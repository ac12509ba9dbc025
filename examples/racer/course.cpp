#include "racer/course.hpp"

#include <daub/angle.hpp>

namespace racer {
namespace {

using namespace daub;

Fixed wave(std::uint32_t segment, Angle per_segment) {
    return sin(Angle::from_raw(segment * per_segment.raw));
}

/// Waves whose lengths share no factor, so that the road does not seem to repeat.
Vec3 start_of(std::uint32_t segment) {
    return {22 * wave(segment, 6.7_deg) - 9 * wave(segment, 16.3_deg),
            5 * wave(segment, 8.9_deg) - 1.5_fx * wave(segment, 23.3_deg), 0};
}

} // namespace

Vec3 road_centre(std::uint32_t segment, Fixed ahead) {
    const Fixed segments = ahead / segment_length;
    const std::uint32_t first = segment + static_cast<std::uint32_t>(floor(segments));
    return lerp(start_of(first), start_of(first + 1), segments - floor(segments)) - Vec3{0, 0, ahead};
}

Fixed road_bend(std::uint32_t segment) {
    const Fixed change = start_of(segment + 1).x - 2 * start_of(segment).x + start_of(segment - 1).x;
    return change / (segment_length * segment_length);
}

} // namespace racer

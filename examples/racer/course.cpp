#include "racer/course.hpp"

#include "shell/random.hpp"

#include <array>

namespace racer {
namespace {

/// A stretch has at most one bend and one hill, and is straight and level at both ends.
constexpr std::uint32_t segments_per_stretch = 16;

using Shape = std::array<std::int8_t, segments_per_stretch>;
constexpr Shape bend_shape{0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 3, 2, 1, 0, 0};
constexpr Shape slope_shape{0, 1, 3, 5, 6, 6, 5, 3, 0, -3, -5, -6, -6, -5, -3, -1};

constexpr std::array<fix16_t, 5> bends{F16(-0.3), F16(-0.18), 0, F16(0.18), F16(0.3)};
constexpr std::array<fix16_t, 4> hills{F16(-0.26), 0, F16(0.16), F16(0.3)};

template <std::size_t Count>
fix16_t shaped(const Shape& shape, const std::array<fix16_t, Count>& sizes, std::uint32_t segment) {
    shell::Random random{segment / segments_per_stretch * std::uint32_t{Count}};
    const auto choice = static_cast<std::size_t>(random.below(Count));
    return shape[segment % segments_per_stretch] * sizes[choice];
}

} // namespace

fix16_t slope_at(std::uint32_t segment) {
    const Region region = region_of(segment);
    return region == Region::coast || region == Region::city ? 0 : shaped(slope_shape, hills, segment);
}

Curve curve_of(std::uint32_t segment) {
    return {shaped(bend_shape, bends, segment), slope_at(segment + 1) - slope_at(segment)};
}

} // namespace racer

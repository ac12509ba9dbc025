#pragma once

#include <daub/vector.hpp>

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace daub::preview {

/// Rounds as the converter rounds the times of keys, and saturates.
inline Fixed to_fixed(double value) {
    return detail::saturate(
        std::llround(std::ldexp(std::clamp(value, -32768.0, 32768.0), Fixed::fraction_bits)));
}

inline Vec3 to_fixed(const glm::dvec3& v) {
    return {to_fixed(v.x), to_fixed(v.y), to_fixed(v.z)};
}

inline double to_double(Fixed value) {
    return std::ldexp(value.raw, -Fixed::fraction_bits);
}

inline glm::dvec3 to_double(const Vec3& v) {
    return {to_double(v.x), to_double(v.y), to_double(v.z)};
}

} // namespace daub::preview

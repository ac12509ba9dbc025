// The source's doubles, as an asset stores them.
#pragma once

#include <daub/colour.hpp>
#include <daub/vector.hpp>

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

namespace daub::compile {

/// Rounds numbers to nearest, and names their owner if one does not fit.
struct Rounder {
    std::string what;

    Fixed operator()(double value) const {
        const double raw = std::round(std::ldexp(value, Fixed::fraction_bits));
        if (std::isnan(raw) || std::abs(raw) > std::numeric_limits<std::int32_t>::max()) {
            throw std::runtime_error{what + " is outside the range of 16.16 fixed point"};
        }
        return Fixed::from_raw(static_cast<std::int32_t>(raw));
    }

    Vec3 operator()(const glm::dvec3& v) const { return {(*this)(v.x), (*this)(v.y), (*this)(v.z)}; }

    /// For a number that means the same from some size on.
    [[nodiscard]] Fixed saturated(double value) const {
        return (*this)(std::clamp(value, -32767.0, 32767.0));
    }
};

inline std::uint8_t stored_level(double share) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
}

inline Colour stored_colour(const glm::dvec3& colour) {
    return {stored_level(colour.x), stored_level(colour.y), stored_level(colour.z)};
}

} // namespace daub::compile

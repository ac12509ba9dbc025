#pragma once

// Seeded inputs, and the double-precision values that results are measured against.

#include "catch.hpp"

#include <daub/transform.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

namespace math_test {

inline constexpr double step = 1.0 / 65536;
inline constexpr double full_turn = 2 * std::numbers::pi;

inline double real(daub::Fixed x) {
    return x.raw * step;
}

inline double radians(daub::Angle angle) {
    return static_cast<double>(angle.signed_raw()) * 0x1p-32 * full_turn;
}

inline daub::Fixed nearest(double x) {
    const double raw = std::clamp<double>(std::round(x / step), INT32_MIN, INT32_MAX);
    return daub::Fixed::from_raw(static_cast<std::int32_t>(raw));
}

struct Real3 {
    double x, y, z;
};

inline Real3 real(const daub::Vec3& v) {
    return {real(v.x), real(v.y), real(v.z)};
}

inline Real3 operator+(const Real3& a, const Real3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Real3 operator*(const Real3& v, double factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}

inline double dot(const Real3& a, const Real3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Real3 cross(const Real3& a, const Real3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Real3 unit(const Real3& v) {
    return v * (1 / std::sqrt(dot(v, v)));
}

/// Rodrigues' formula, which shares no step with the library's route through quaternions.
inline Real3 turned(const Real3& v, const Real3& axis, double angle) {
    const Real3 k = unit(axis);
    return v * std::cos(angle) + cross(k, v) * std::sin(angle) + k * (dot(k, v) * (1 - std::cos(angle)));
}

/// The largest error of a sweep, in steps of 1/65536. A NaN stays, and so fails any bound.
class WorstError {
public:
    void add(double actual, double expected) {
        const double error = std::abs(actual - expected) / step;
        if (std::isnan(error) || error > worst_)
            worst_ = error;
    }
    void add(daub::Fixed actual, double expected) { add(real(actual), expected); }
    void add(daub::Angle actual, double expected) {
        add(std::remainder(radians(actual) - expected, full_turn), 0);
    }
    void add(const daub::Vec3& actual, const Real3& expected) {
        add(actual.x, expected.x);
        add(actual.y, expected.y);
        add(actual.z, expected.z);
    }
    double steps() const { return worst_; }

private:
    double worst_ = 0;
};

/// Uses the engine's bits directly, because the standard distributions differ between libraries.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_{seed} {}

    std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
    double between(double low, double high) { return low + (high - low) * bits() * 0x1p-32; }
    daub::Angle angle() { return daub::Angle::from_raw(bits()); }
    daub::Fixed within(double limit) { return nearest(between(-limit, limit)); }
    daub::Vec3 vector_within(double limit) { return {within(limit), within(limit), within(limit)}; }

    /// Every order of magnitude is equally likely, from one step to the whole range.
    daub::Fixed number() { return within(magnitude()); }
    daub::Vec3 vector() {
        for (;;) {
            const daub::Vec3 v = vector_within(magnitude());
            if (v != daub::Vec3{})
                return v;
        }
    }

    daub::Quaternion rotation() {
        return normalized(daub::Quaternion{within(1), within(1), within(1), within(1)});
    }

private:
    double magnitude() { return std::exp2(static_cast<int>(bits() % 32) - 16); }

    std::mt19937 engine_;
};

} // namespace math_test

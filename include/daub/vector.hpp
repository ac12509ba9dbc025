#pragma once

#include <daub/fixed.hpp>

namespace daub {

struct Vec2 {
    Fixed x, y;

    friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

/// A point or a direction. Space is right-handed with Y up.
struct Vec3 {
    Fixed x, y, z;

    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}

constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}

constexpr Vec2 operator-(Vec2 v) {
    return {-v.x, -v.y};
}

constexpr Vec2 operator*(Vec2 v, Fixed factor) {
    return {v.x * factor, v.y * factor};
}

constexpr Vec2 operator*(Fixed factor, Vec2 v) {
    return v * factor;
}

constexpr Vec2 operator/(Vec2 v, Fixed divisor) {
    return {v.x / divisor, v.y / divisor};
}

constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
    return a = a + b;
}

constexpr Vec2& operator-=(Vec2& a, Vec2 b) {
    return a = a - b;
}

constexpr Vec2& operator*=(Vec2& v, Fixed factor) {
    return v = v * factor;
}

constexpr Vec2& operator/=(Vec2& v, Fixed divisor) {
    return v = v / divisor;
}

constexpr Vec2 lerp(Vec2 a, Vec2 b, Fixed t) {
    return {lerp(a.x, b.x, t), lerp(a.y, b.y, t)};
}

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

constexpr Vec3 operator-(const Vec3& v) {
    return {-v.x, -v.y, -v.z};
}

constexpr Vec3 operator*(const Vec3& v, Fixed factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}

constexpr Vec3 operator*(Fixed factor, const Vec3& v) {
    return v * factor;
}

constexpr Vec3 operator/(const Vec3& v, Fixed divisor) {
    return {v.x / divisor, v.y / divisor, v.z / divisor};
}

constexpr Vec3& operator+=(Vec3& a, const Vec3& b) {
    return a = a + b;
}

constexpr Vec3& operator-=(Vec3& a, const Vec3& b) {
    return a = a - b;
}

constexpr Vec3& operator*=(Vec3& v, Fixed factor) {
    return v = v * factor;
}

constexpr Vec3& operator/=(Vec3& v, Fixed divisor) {
    return v = v / divisor;
}

constexpr Vec3 lerp(const Vec3& a, const Vec3& b, Fixed t) {
    return {lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)};
}

// Dot and cross products are summed in 64 bits and rounded once. A result out of range wraps,
// as dot(v, v) does once v is longer than 181: compare lengths instead.

constexpr Fixed dot(Vec2 a, Vec2 b) {
    return detail::narrow(detail::product(a.x, b.x) + detail::product(a.y, b.y));
}

constexpr Fixed dot(const Vec3& a, const Vec3& b) {
    return detail::narrow(detail::product(a.x, b.x) + detail::product(a.y, b.y) + detail::product(a.z, b.z));
}

/// Positive when b lies counter-clockwise of a.
constexpr Fixed cross(Vec2 a, Vec2 b) {
    return detail::narrow(detail::product(a.x, b.y) - detail::product(a.y, b.x));
}

constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
    return {cross(Vec2{a.y, a.z}, Vec2{b.y, b.z}), cross(Vec2{a.z, a.x}, Vec2{b.z, b.x}),
            cross(Vec2{a.x, a.y}, Vec2{b.x, b.y})};
}

/// Rounds to nearest and saturates.
Fixed length(Vec2 v);
Fixed length(const Vec3& v);

/// As accurate for the shortest and longest vectors as for any other. Zero stays zero.
Vec2 normalized(Vec2 v);
Vec3 normalized(const Vec3& v);

} // namespace daub

// Vectors of plain integers, whose scale each use states.
#pragma once

#include "math/reciprocal.hpp"
#include <daub/vector.hpp>

#include <cstdint>
#include <cstdlib>

namespace daub::geometry {

template <class Integer>
struct Triple {
    Integer x;
    Integer y;
    Integer z;

    friend constexpr Triple operator+(const Triple& a, const Triple& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend constexpr Triple operator-(const Triple& a, const Triple& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend constexpr Triple operator-(const Triple& a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Triple operator<<(const Triple& a, int n) { return {a.x << n, a.y << n, a.z << n}; }
    friend constexpr Triple operator>>(const Triple& a, int n) { return {a.x >> n, a.y >> n, a.z >> n}; }
};

using Ints = Triple<std::int32_t>;
using Longs = Triple<std::int64_t>;

constexpr Ints raw(const Vec3& v) {
    return {v.x.raw, v.y.raw, v.z.raw};
}

constexpr Longs widen(const Ints& v) {
    return {v.x, v.y, v.z};
}

constexpr Ints narrow(const Longs& v) {
    return {static_cast<std::int32_t>(v.x), static_cast<std::int32_t>(v.y), static_cast<std::int32_t>(v.z)};
}

[[gnu::always_inline]] inline Longs times(const Ints& v, std::int32_t factor) {
    return {long_product(v.x, factor), long_product(v.y, factor), long_product(v.z, factor)};
}

[[gnu::always_inline]] inline std::int64_t dot(const Ints& a, const Ints& b) {
    return add_product(add_product(long_product(a.x, b.x), a.y, b.y), a.z, b.z);
}

/// dot / 2^32, rounded down.
[[gnu::always_inline]] inline std::int32_t dot_high(const Ints& a, const Ints& b) {
    return static_cast<std::int32_t>(dot(a, b) >> 32);
}

inline Longs cross(const Ints& a, const Ints& b) {
    return {add_product(long_product(a.y, b.z), -a.z, b.y), add_product(long_product(a.z, b.x), -a.x, b.z),
            add_product(long_product(a.x, b.y), -a.y, b.x)};
}

/// Has the top bit of the largest component's magnitude.
template <class Integer>
constexpr auto magnitude_bits(const Triple<Integer>& v) {
    return daub::magnitude_bits(v.x) | daub::magnitude_bits(v.y) | daub::magnitude_bits(v.z);
}

/// v x 2^shift, for a shift of either sign.
inline Ints shifted(const Longs& v, int shift) {
    return shift >= 0 ? narrow(v) << shift : narrow(v >> -shift);
}

/// The same direction, with `bits` bits in the largest component.
inline Ints with_bits(const Longs& v, int bits) {
    return shifted(v, bits - bit_width(magnitude_bits(v)));
}

/// Within 8% of the length, for components of up to 30 bits.
inline std::int32_t rough_length(const Ints& v) {
    const std::int32_t x = std::abs(v.x);
    const std::int32_t y = std::abs(v.y);
    const std::int32_t z = std::abs(v.z);
    const std::int32_t most = x > y ? (x > z ? x : z) : (y > z ? y : z);
    return most + ((x >> 5) + (y >> 5) + (z >> 5) - (most >> 5)) * 10;
}

} // namespace daub::geometry

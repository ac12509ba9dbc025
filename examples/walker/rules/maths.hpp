// The rules' own maths, from libfixmath. A Fixed has the bits of a fix16_t, so passing one costs nothing.
//
// Places are in cells: x runs east along a row of the map's text, and y south down its rows.
#pragma once

#include <daub/angle.hpp>
#include <daub/fixmath.hpp>
#include <daub/vector.hpp>

#include <algorithm>

namespace walker {

using daub::Angle;
using daub::Fixed;
using daub::Vec2;
using namespace daub::literals;

inline Fixed divide(Fixed a, Fixed b) {
    return daub::from_fix16(fix16_div(a.raw, b.raw));
}

inline Fixed distance(Vec2 a, Vec2 b) {
    return daub::from_fix16(fix16_sqrt(dot(a - b, a - b).raw));
}

/// The greater of the distances along the axes: no root, and good enough to tell what is near.
constexpr Fixed gap(Vec2 a, Vec2 b) {
    const auto apart = [](Fixed from, Fixed to) { return from < to ? to - from : from - to; };
    return std::max(apart(a.x, b.x), apart(a.y, b.y));
}

/// One unit long, or zero if the places are the same.
inline Vec2 towards(Vec2 from, Vec2 to) {
    return (to - from) * divide(1, std::max(distance(from, to), 0.01_fx));
}

/// fix16_sin is only accurate within a quarter turn of 0, so the rest is mirrored into that.
inline Fixed sine(Angle angle) {
    const bool is_behind = (angle + 90_deg).raw > (180_deg).raw;
    return daub::from_fix16(fix16_sin((is_behind ? 180_deg - angle : angle).to_radians().raw));
}

/// Headings run clockwise from north.
inline Vec2 direction_of(Angle heading) {
    return {sine(heading), -sine(heading + 90_deg)};
}

constexpr Vec2 right_of(Vec2 direction) {
    return {-direction.y, direction.x};
}

} // namespace walker

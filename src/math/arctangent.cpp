#include "math/root.hpp"

#include <daub/angle.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace daub {
namespace {

// atan(2^-k) in 2^-32 of a turn, for k = 1 to 24.
constexpr std::array<std::int32_t, 24> steps{
    316'933'406, 167'458'907, 85'004'756, 42'667'331, 21'354'465, 10'679'838, 5'340'245, 2'670'163,
    1'335'087,   667'544,     333'772,    166'886,    83'443,     41'722,     20'861,    10'430,
    5'215,       2'608,       1'304,      652,        326,        163,        81,        41};

/// atan(rise / run) for rise <= run, by Volder's CORDIC, which needs no division.
Angle first_octant(std::uint32_t rise, std::uint32_t run) {
    if (rise == 0)
        return {};
    if (rise == run)
        return 45_deg;

    // 30 bits leave room for the vector's growth, which is at most sqrt(2) * 1.17.
    const int shift = std::countl_zero(run);
    auto x = static_cast<std::int32_t>((run << shift) >> 2);
    auto y = static_cast<std::int32_t>((rise << shift) >> 2);
    std::int32_t angle = 0;
    int k = 0;
    for (const std::int32_t step : steps) {
        ++k;
        const std::int32_t dx = y >> k;
        const std::int32_t dy = x >> k;
        if (y > 0) {
            x += dx;
            y -= dy;
            angle += step;
        } else {
            x -= dx;
            y += dy;
            angle -= step;
        }
    }
    // A residue below zero would put a nearly level direction on the wrong side of the axis.
    return Angle::from_raw(static_cast<std::uint32_t>(std::max<std::int32_t>(angle, 0)));
}

} // namespace

Angle atan2(Fixed y, Fixed x) {
    const std::uint32_t across = detail::magnitude(x.raw);
    const std::uint32_t up = detail::magnitude(y.raw);
    Angle angle = first_octant(std::min(up, across), std::max(up, across));
    if (up > across)
        angle = 90_deg - angle;
    if (x.raw < 0)
        angle = 180_deg - angle;
    return y.raw < 0 ? -angle : angle;
}

Angle atan(Fixed tangent) {
    return atan2(tangent, 1);
}

Angle asin(Fixed sine) {
    // Both sides are in Q30, since a cosine rounded to Q16 would cost most of the angle's precision.
    const std::int32_t y = std::clamp<Fixed>(sine, -1, 1).raw << 14;
    const std::uint32_t x =
        math::nearest_root(static_cast<std::uint64_t>((INT64_C(1) << 60) - std::int64_t{y} * y));
    return atan2(Fixed::from_raw(y), Fixed::from_raw(static_cast<std::int32_t>(x)));
}

Angle acos(Fixed cosine) {
    return 90_deg - asin(cosine);
}

} // namespace daub

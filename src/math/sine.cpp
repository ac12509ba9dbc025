#include "math/q30.hpp"

#include <daub/angle.hpp>

#include <array>

namespace daub {
namespace {

// Taylor's series for sin(x pi/2), highest term first: (pi/2)^k / k! in Q31 for k = 11, 9, ... 1.
// Seven multiplies cost less than the cache miss that a table would bring.
constexpr std::array<std::uint32_t, 6> series{7'728,       344'545,       10'053'990,
                                              171'138'612, 1'387'197'337, 3'373'259'426};

constexpr std::uint32_t multiply_q31(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::uint32_t>((std::uint64_t{a} * b) >> 31);
}

} // namespace

std::int32_t math::sin_q30(Angle angle) {
    // Folding into the first quadrant makes the symmetries exact. x is in quarter turns, Q31.
    const std::uint32_t x = detail::magnitude(static_cast<std::int32_t>(angle.raw << 1));
    const std::uint32_t x_squared = multiply_q31(x, x);
    std::uint32_t sum = 0;
#pragma GCC unroll 6
    for (const std::uint32_t term : series)
        sum = term - multiply_q31(sum, x_squared);
    const auto sine = static_cast<std::int32_t>(multiply_q31(sum, x) >> 1);
    return angle.raw < (180_deg).raw ? sine : -sine;
}

Fixed sin(Angle angle) {
    return math::from_q30(math::sin_q30(angle));
}

Fixed cos(Angle angle) {
    return math::from_q30(math::cos_q30(angle));
}

Fixed tan(Angle angle) {
    // The common scale cancels, so the quotient keeps all 30 bits of both.
    return Fixed::from_raw(math::sin_q30(angle)) / Fixed::from_raw(math::cos_q30(angle));
}

} // namespace daub

#include "math/root.hpp"

#include <daub/fixed.hpp>

#include <bit>

namespace daub::math {

std::uint32_t inverse_root(std::uint32_t x) {
    // The line 2.134 - 1.22x is within 9%, and each Newton step about doubles the good bits.
    auto y = static_cast<std::uint32_t>(2'291'365'052U - ((std::uint64_t{x} * 1'309'965'025U) >> 32));
    for (int step = 0; step < 4; ++step) {
        const auto xy = static_cast<std::uint32_t>((std::uint64_t{x} * y) >> 32);
        const auto xyy = static_cast<std::uint32_t>((std::uint64_t{xy} * y) >> 30);
        y = static_cast<std::uint32_t>((std::uint64_t{y} * (0xC000'0000U - xyy)) >> 31);
    }
    return y;
}

std::uint32_t nearest_root(std::uint64_t n) {
    if (n == 0)
        return 0;
    const int half_shift = std::countl_zero(n) / 2;
    const auto top = static_cast<std::uint32_t>((n << (2 * half_shift)) >> 32);
    const std::uint64_t estimate = (std::uint64_t{top} * inverse_root(top)) >> (30 + half_shift);

    // The estimate is a few units out at most. The nearest root r has -r < n - r^2 <= r.
    auto root = static_cast<std::int64_t>(estimate);
    auto excess = static_cast<std::int64_t>(n - estimate * estimate);
    for (; excess > root; ++root)
        excess -= 2 * root + 1;
    for (; excess <= -root; --root)
        excess += 2 * root - 1;
    return static_cast<std::uint32_t>(root);
}

} // namespace daub::math

namespace daub {

Fixed sqrt(Fixed x) {
    if (x.raw <= 0)
        return 0;
    return Fixed::from_raw(static_cast<std::int32_t>(math::nearest_root(detail::product(x, 1))));
}

} // namespace daub

#pragma once

#include "math/reciprocal.hpp"
#include "raster/planes.hpp"

namespace daub::raster {

/// Turns any value at four corners into the plane that matches it along both diagonals. A triangle is a quad
/// whose last corner is its first.
struct Basis {
    /// Of the value's change from corner 3 to 1, and from 0 to 2; in 2^-26.
    std::int32_t across_b;
    std::int32_t across_c;
    std::int32_t down_b;
    std::int32_t down_c;
    /// From the mean of the corners to the centre of the anchor pixel, in 2^-15 of a pixel.
    Point to_centre;
    Point anchor;
    std::int32_t length; ///< Roughly the quad's size, in sixteenths of a pixel.
    bool is_thin;        ///< Under about four pixels wide.

    /// `tight` makes the planes flatter still, so that they mostly stay in range at a corner that rounding
    /// has put off them.
    void fit(const Corner* quad, bool tight);

    /// Sets the planes of the corners' first `count` values, which is not 0.
    void apply(const Corner* quad, std::size_t count, ValuePlane* planes) const;

    // The work of those two, for corner `Last` as the fourth.

    /// False, with only the anchor and length set, if it is over a thousand pixels long.
    template <std::size_t Last>
    bool fit_short(const Corner* quad, bool tight);

    template <std::size_t Last>
    void apply_to(const Corner* quad, std::size_t i, Gradient& plane) const;
};

/// A larger area makes flatter planes. The squared length covers the rounding of long edges, and the least
/// area keeps the weights in range.
[[gnu::always_inline]] inline std::int32_t padded(std::int32_t area, std::int32_t length, bool tight) {
    const std::int32_t square = length * length;
    // Flatter by an eighth of a pixel across a thin polygon would be many pixels along it.
    const std::int32_t tightening = tight && area > square >> 3 ? 2 * length : 0;
    return larger(area + (area >> 11) + (square >> 14) + tightening, 2 * length + 3) + 1;
}

template <std::size_t Last>
[[gnu::always_inline]] inline bool Basis::fit_short(const Corner* quad, bool tight) {
    constexpr std::int32_t longest_short = 1 << 14;
    const auto [ax, ay] = quad[0].point;
    const auto [bx, by] = quad[1].point;
    const auto [cx, cy] = quad[2].point;
    const auto [dx, dy] = quad[Last].point;
    // The sum is the mean in 64ths of a pixel.
    const std::int32_t sum_x = ax + bx + cx + dx;
    const std::int32_t sum_y = ay + by + cy + dy;
    anchor.x = sum_x >> 6;
    anchor.y = sum_y >> 6;
    to_centre.x = (32 - (sum_x & 63)) << 9;
    to_centre.y = (32 - (sum_y & 63)) << 9;

    const std::int32_t b_left = dx - bx;
    const std::int32_t b_down = by - dy;
    const std::int32_t c_right = cx - ax;
    const std::int32_t c_up = ay - cy;
    const auto size = [](std::int32_t side) { return side ^ side >> 31; };
    const std::int32_t longest = length =
        larger(larger(larger(size(b_left), size(b_down)), larger(size(c_right), size(c_up))),
               larger(size(bx - cx), size(by - cy)));
    if (longest >= longest_short) [[unlikely]] {
        return false;
    }
    const auto area = static_cast<std::uint32_t>(padded(c_right * b_down - b_left * c_up, longest, tight));
    is_thin = area < static_cast<std::uint32_t>(longest) << 6;
    const int zeros = leading_zeros(area);
    const std::int32_t reciprocal = short_reciprocal(area << zeros);
    across_b = isa::multiply_word_half(c_up << zeros, reciprocal);
    across_c = isa::multiply_word_half(b_down << zeros, reciprocal);
    down_b = isa::multiply_word_half(c_right << zeros, reciprocal);
    down_c = isa::multiply_word_half(b_left << zeros, reciprocal);
    return true;
}

template <std::size_t Last>
[[gnu::always_inline]] inline void Basis::apply_to(const Corner* quad, std::size_t i, Gradient& plane) const {
    const std::int32_t a = quad[0].values[i];
    const std::int32_t d = quad[Last].values[i];
    const std::int32_t to_b = quad[1].values[i] - d;
    const std::int32_t to_c = quad[2].values[i] - a;
    const std::int32_t mean = a + ((to_b + to_c) >> 2) + ((d - a) >> 1);
    const std::int32_t across = plane.across = isa::weigh(to_b, across_b, to_c, across_c);
    const std::int32_t down = plane.down = isa::weigh(to_b, down_b, to_c, down_c);
    const std::int32_t rise =
        isa::multiply_add_word_half(down, to_centre.y, isa::multiply_word_half(across, to_centre.x));
    plane.start = mean + (rise << 1) - across * anchor.x;
}

} // namespace daub::raster

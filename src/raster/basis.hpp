#pragma once

#include "math/reciprocal.hpp"
#include "raster/planes.hpp"

namespace daub::raster {

/// Four corners in turn. A triangle's last is its first.
struct Quad {
    const Corner* first; ///< The second and third follow it.
    const Corner* last;

    /// Some part of each corner.
    template <class Part>
    [[gnu::always_inline]] [[nodiscard]] std::array<std::int32_t, 4> each(Part part) const {
        return {part(first[0]), part(first[1]), part(first[2]), part(*last)};
    }

    [[gnu::always_inline]] [[nodiscard]] std::array<std::int32_t, 4> values(std::size_t i) const {
        return each([i](const Corner& corner) { return corner.values[i]; });
    }
};

/// Turns any value at four corners into the plane that matches it along both diagonals.
struct Basis {
    /// Of the value's change from corner 3 to 1, and from 0 to 2; in 2^-26.
    struct Weights {
        std::int32_t across_b;
        std::int32_t across_c;
        std::int32_t down_b;
        std::int32_t down_c;
    };

    /// `length` is the longer side of the corners' box. `tight` makes the planes flatter still, so that they
    /// mostly stay in range at a corner that rounding has put off them.
    Basis(Quad quad, std::int32_t length, bool tight);

    /// The plane stays a quarter of `slack` inside the values at a triangle's corners.
    [[gnu::always_inline]] void apply(const std::array<std::int32_t, 4>& values, Gradient& plane,
                                      std::int32_t slack = 0) const {
        const auto [a, b, c, d] = values;
        std::int32_t to_b = b - d;
        std::int32_t to_c = c - a;
        const std::int32_t mean = a + ((to_b + to_c) >> 2) + ((d - a) >> 1);
        if (slack != 0) [[unlikely]] {
            to_b -= smaller(larger(to_b, -slack), slack);
            to_c -= smaller(larger(to_c, -slack), slack);
        }
        const std::int32_t across = isa::weigh(to_b, weights.across_b, to_c, weights.across_c);
        const std::int32_t down = isa::weigh(to_b, weights.down_b, to_c, weights.down_c);
        const std::int32_t rise =
            isa::multiply_add_word_half(down, to_centre.y, isa::multiply_word_half(across, to_centre.x));
        plane.start = mean + (rise << 1) - across * anchor.x;
        plane.across = across;
        plane.down = down;
    }

    Weights weights;
    /// From the mean of the corners to the centre of the anchor pixel, in 2^-15 of a pixel.
    Point to_centre;
    Point anchor;
    bool is_thin; ///< Under about four pixels wide.
};

/// A larger area makes flatter planes. The squared length covers the rounding of long edges, and the least
/// area keeps the weights in range.
[[gnu::always_inline]] inline std::int32_t padded(std::int32_t area, std::int32_t length, bool tight) {
    const std::int32_t square = length * length;
    // Flatter by an eighth of a pixel across a thin polygon would be many pixels along it.
    const std::int32_t tightening = tight && area > square >> 3 ? 2 * length : 0;
    return larger(area + (area >> 11) + (square >> 14) + tightening, 2 * length + 3) + 1;
}

/// For a quad that is over a thousand pixels long.
Basis::Weights weigh_long(Quad quad, std::int32_t length);

[[gnu::always_inline]] inline Basis::Basis(Quad quad, std::int32_t length, bool tight) {
    constexpr std::int32_t longest_short = 1 << 14;
    const auto [ax, bx, cx, dx] = quad.each([](const Corner& corner) { return corner.point.x; });
    const auto [ay, by, cy, dy] = quad.each([](const Corner& corner) { return corner.point.y; });
    // The sum is the mean in 64ths of a pixel.
    const std::int32_t sum_x = ax + bx + cx + dx;
    const std::int32_t sum_y = ay + by + cy + dy;
    anchor = {sum_x >> 6, sum_y >> 6};
    to_centre = {(32 - (sum_x & 63)) << 9, (32 - (sum_y & 63)) << 9};
    if (length >= longest_short) [[unlikely]] {
        weights = weigh_long(quad, length);
        is_thin = true;
        return;
    }

    const std::int32_t b_left = dx - bx;
    const std::int32_t b_down = by - dy;
    const std::int32_t c_right = cx - ax;
    const std::int32_t c_up = ay - cy;
    const auto area = static_cast<std::uint32_t>(padded(c_right * b_down - b_left * c_up, length, tight));
    is_thin = area < static_cast<std::uint32_t>(length) << 6;
    const int zeros = leading_zeros(area);
    const std::int32_t reciprocal = short_reciprocal(area << zeros);
    const auto weight = [&](std::int32_t side) { return isa::multiply_word_half(side << zeros, reciprocal); };
    weights = {weight(c_up), weight(b_down), weight(c_right), weight(b_left)};
}

} // namespace daub::raster

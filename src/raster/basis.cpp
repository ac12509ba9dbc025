#include "raster/basis.hpp"

#include "math/reciprocal.hpp"

namespace daub::raster {
namespace {

constexpr std::int32_t longest_short = 1 << 14;

/// A larger area makes flatter planes. The squared length covers the rounding of long edges, and the least
/// area keeps the weights in range.
[[gnu::always_inline]] inline std::int32_t padded(std::int32_t area, std::int32_t length, bool tight) {
    const std::int32_t square = length * length;
    // Flatter by an eighth of a pixel across a thin polygon would be many pixels along it.
    const std::int32_t tightening = tight && area > square >> 3 ? 2 * length : 0;
    return larger(area + (area >> 11) + (square >> 14) + tightening, 2 * length + 3) + 1;
}

[[gnu::noinline]] void weigh_long(Basis& basis, const Corner* quad) {
    const Point to_b{quad[1].point.x - quad[3].point.x, quad[1].point.y - quad[3].point.y};
    const Point to_c{quad[2].point.x - quad[0].point.x, quad[2].point.y - quad[0].point.y};
    const int excess = 18 - leading_zeros(static_cast<std::uint32_t>(basis.length));
    const auto area = static_cast<std::int32_t>(
        (std::int64_t{to_c.x} * to_b.y - std::int64_t{to_b.x} * to_c.y) >> 2 * excess);
    const std::int64_t divisor = std::int64_t{padded(area, basis.length >> excess, false)} << 2 * excess;
    const auto weight = [&](std::int32_t side) {
        return static_cast<std::int32_t>(quotient(side, divisor, 30));
    };
    basis.is_thin = true;
    basis.across_b = weight(-to_c.y);
    basis.across_c = weight(to_b.y);
    basis.down_b = weight(to_c.x);
    basis.down_c = weight(-to_b.x);
}

} // namespace

[[gnu::hot]] void Basis::fit(const Corner* quad, bool tight) {
    const auto [ax, ay] = quad[0].point;
    const auto [bx, by] = quad[1].point;
    const auto [cx, cy] = quad[2].point;
    const auto [dx, dy] = quad[3].point;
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
        weigh_long(*this, quad);
        return;
    }
    const auto area = static_cast<std::uint32_t>(padded(c_right * b_down - b_left * c_up, longest, tight));
    is_thin = area < static_cast<std::uint32_t>(longest) << 6;
    const int zeros = leading_zeros(area);
    const std::int32_t reciprocal = short_reciprocal(area << zeros);
    across_b = isa::multiply_word_half(c_up << zeros, reciprocal);
    across_c = isa::multiply_word_half(b_down << zeros, reciprocal);
    down_b = isa::multiply_word_half(c_right << zeros, reciprocal);
    down_c = isa::multiply_word_half(b_left << zeros, reciprocal);
}

[[gnu::hot]] void Basis::apply(const Corner* quad, std::size_t count, ValuePlane* planes) const {
    std::size_t i = 0;
    do {
        const std::int32_t a = quad[0].values[i];
        const std::int32_t d = quad[3].values[i];
        const std::int32_t to_b = quad[1].values[i] - d;
        const std::int32_t to_c = quad[2].values[i] - a;
        const std::int32_t mean = a + ((to_b + to_c) >> 2) + ((d - a) >> 1);
        const std::int32_t across = planes->across = isa::weigh(to_b, across_b, to_c, across_c);
        const std::int32_t down = planes->down = isa::weigh(to_b, down_b, to_c, down_c);
        const std::int32_t rise =
            isa::multiply_add_word_half(down, to_centre.y, isa::multiply_word_half(across, to_centre.x));
        planes++->start = mean + (rise << 1) - across * anchor.x;
    } while (++i != count);
}

} // namespace daub::raster

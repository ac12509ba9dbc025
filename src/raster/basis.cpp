#include "raster/basis.hpp"

namespace daub::raster {

Basis::Weights weigh_long(Quad quad, std::int32_t length) {
    const Corner* const at = quad.first;
    const Point to_b{at[1].point.x - quad.last->point.x, at[1].point.y - quad.last->point.y};
    const Point to_c{at[2].point.x - at[0].point.x, at[2].point.y - at[0].point.y};
    const int excess = 18 - leading_zeros(static_cast<std::uint32_t>(length));
    const auto area = static_cast<std::int32_t>(
        (std::int64_t{to_c.x} * to_b.y - std::int64_t{to_b.x} * to_c.y) >> 2 * excess);
    const std::int64_t divisor = std::int64_t{padded(area, length >> excess, false)} << 2 * excess;
    const auto weight = [&](std::int32_t side) {
        return static_cast<std::int32_t>(quotient(side, divisor, 30));
    };
    return {weight(-to_c.y), weight(to_b.y), weight(to_c.x), weight(-to_b.x)};
}

} // namespace daub::raster

#include "raster/basis.hpp"

namespace daub::raster {
namespace {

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
    if (!fit_short<3>(quad, tight)) [[unlikely]] {
        weigh_long(*this, quad);
    }
}

[[gnu::hot]] void Basis::apply(const Corner* quad, std::size_t count, ValuePlane* planes) const {
    std::size_t i = 0;
    do {
        apply_to<3>(quad, i, *planes++);
    } while (++i != count);
}

} // namespace daub::raster

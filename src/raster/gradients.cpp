#include "raster/gradients.hpp"

namespace daub::raster {
namespace {

/// Twice the area of a counter-clockwise triangle.
std::int64_t area(Point a, Point b, Point c) {
    return std::int64_t{c.x - a.x} * (b.y - a.y) - std::int64_t{b.x - a.x} * (c.y - a.y);
}

} // namespace

Triple widest_corners(const Polygon& polygon) {
    // Each later corner replaces the one of the three that it best can. Dropping one and appending the
    // newcomer keeps them in the polygon's order.
    const Corner* const first = polygon.corners.data();
    Triple best{first, first + 1, first + 2};
    std::int64_t largest = area(best[0]->point, best[1]->point, best[2]->point);
    for (const Corner* corner = first + 3; corner != first + polygon.count; ++corner) {
        const auto [a, b, c] = best;
        const auto offer = [&](const Corner* p, const Corner* q) {
            if (const std::int64_t size = area(p->point, q->point, corner->point); size > largest) {
                largest = size;
                best = {p, q, corner};
            }
        };
        offer(a, b);
        offer(a, c);
        offer(b, c);
    }
    return best;
}

} // namespace daub::raster

#include "raster/planes.hpp"

#include "math/reciprocal.hpp"
#include "raster/basis.hpp"
#include "raster/edges.hpp"

#include <cstdlib>
#include <span>

namespace daub::raster {
namespace {

using Quad = std::array<Corner, 4>;

constexpr std::int32_t level = 1 << 11;

/// Over a longer way, the rounding of a shade's steps could add up to a level.
constexpr std::int32_t longest_affine = 256 << subpixel_bits;

/// The corner farthest from the first, then the one farthest from the line between them. Corners that lie
/// along an edge, however many, cannot mislead this.
[[gnu::noinline]] void find_wide_triangle(const Polygon& polygon, Quad& triangle) {
    const Corner* const first = polygon.corners.data();
    const Corner* const end = first + polygon.count;
    const Corner* far = first + 1;
    std::int32_t longest = 0;
    for (const Corner* corner = first + 1; corner != end; ++corner) {
        if (const std::int32_t length =
                std::abs(corner->point.x - first->point.x) + std::abs(corner->point.y - first->point.y);
            length > longest) {
            longest = length;
            far = corner;
        }
    }
    const Corner* third = first + 2;
    std::int64_t largest = 0;
    for (const Corner* corner = first + 1; corner != end; ++corner) {
        if (const std::int64_t area = std::abs(area_of(first->point, far->point, corner->point));
            area > largest) {
            largest = area;
            third = corner;
        }
    }
    const std::size_t count = polygon.paint.value_count;
    copy_corner(*first, count, triangle[0]);
    copy_corner(*std::min(far, third), count, triangle[1]);
    copy_corner(*std::max(far, third), count, triangle[2]);
    copy_corner(*first, count, triangle[3]);
}

/// Along an edge, an affine mapping is out by a quarter of depth range / depth x how much the values change:
/// in pixels for a texture, and in levels for colours.
[[gnu::always_inline]] inline bool slips(DepthRange depths, std::int32_t change) {
    // 1.25 pixels, times 64 for the quarter and the sixteenths, over the 2^16 that the product loses.
    return isa::multiply_word_half(depths.farthest - depths.nearest, change) >
           (depths.nearest >> 10) + (depths.nearest >> 12);
}

[[gnu::always_inline]] inline bool is_deep(const Polygon& polygon, const Corner* quad, std::int32_t length) {
    const DepthRange depths = polygon.depths();
    if (!slips(depths, length)) {
        return false;
    }
    if (polygon.paint.coordinate_count != 0) {
        return true;
    }
    std::uint32_t spread = 0;
    for (std::size_t i = 0; i != polygon.paint.value_count; ++i) {
        spread |= magnitude_bits(quad[1].values[i] - quad[3].values[i]) |
                  magnitude_bits(quad[2].values[i] - quad[0].values[i]);
    }
    return slips(depths, static_cast<std::int32_t>(spread >> 7));
}

/// As a sprite is. Rounding leaves its fourth corner on the plane of the others.
[[gnu::noinline]] bool is_upright_rectangle(const Polygon& polygon) {
    const Corner* const at = polygon.corners.data();
    const auto runs_along = [&](std::int32_t Point::*first, std::int32_t Point::*second) {
        return at[0].point.*first == at[1].point.*first && at[1].point.*second == at[2].point.*second &&
               at[2].point.*first == at[3].point.*first && at[3].point.*second == at[0].point.*second;
    };
    return polygon.count == 4 && (runs_along(&Point::x, &Point::y) || runs_along(&Point::y, &Point::x));
}

/// Far enough from wrapping round that the rounding of steps cannot take it there.
[[gnu::always_inline]] inline bool is_safe_colour(std::int32_t value) {
    return static_cast<std::uint32_t>(value - 256) < 0xFE00;
}

/// Planes that match both diagonals miss all four corners by the same amount, two each way.
[[gnu::hot]] [[gnu::noinline]] bool fits_quad(const Polygon& polygon, const Planes& planes) {
    const Corner* const corners = polygon.corners.data();
    const auto twist = [&](auto part) {
        return part(corners[0]) + part(corners[2]) - part(corners[1]) - part(corners[3]);
    };
    // At most twice the quad's size, so they fit 16 bits.
    const std::int32_t way_x = twist([](const Corner& at) { return at.point.x; }) << 1;
    const std::int32_t way_y = twist([](const Corner& at) { return at.point.y; }) << 1;
    const std::size_t first_colour = polygon.paint.coordinate_count;
    std::size_t i = polygon.paint.value_count;
    do {
        const Gradient& plane = planes.values()[--i];
        const std::int32_t rise = isa::multiply_add_word_half(
            plane.across << 4, way_x, isa::multiply_word_half(plane.down << 4, way_y));
        const std::int32_t miss = (twist([i](const Corner& at) { return at.values[i]; }) >> 2) - (rise << 5);
        auto allowed =
            static_cast<std::int32_t>(magnitude_bits(plane.across) | magnitude_bits(plane.down)) + 64;
        if (i >= first_colour) {
            allowed = larger(allowed, level + level / 2);
            if (!is_safe_colour(corners[0].values[i] - miss) ||
                !is_safe_colour(corners[2].values[i] - miss) ||
                !is_safe_colour(corners[1].values[i] + miss) ||
                !is_safe_colour(corners[3].values[i] + miss)) {
                return false;
            }
        }
        if (static_cast<std::int32_t>(magnitude_bits(miss)) > allowed) {
            return false;
        }
    } while (i != 0);
    return true;
}

/// Whether planes through a triangle also pass close to all the polygon's corners, without leaving
/// the values' range.
[[gnu::noinline]] bool fits_all_corners(const Polygon& polygon, const Quad& triangle, const Planes& planes) {
    const std::size_t count = polygon.paint.value_count;
    for (const Corner* corner = polygon.corners.data(); corner != polygon.corners.data() + polygon.count;
         ++corner) {
        const auto is_corner = [&](const Corner& other) {
            return other.point.x == corner->point.x && other.point.y == corner->point.y;
        };
        if (is_corner(triangle[0]) || is_corner(triangle[1]) || is_corner(triangle[2])) {
            continue;
        }
        const Point at{corner->point.x - 8, corner->point.y - 8 - (planes.row << subpixel_bits)};
        for (std::size_t i = 0; i < count; ++i) {
            const Gradient& plane = planes.values()[i];
            const std::int32_t value =
                plane.start + static_cast<std::int32_t>((portable::long_product(plane.across, at.x) +
                                                         portable::long_product(plane.down, at.y)) >>
                                                        subpixel_bits);
            const std::int32_t wanted = corner->values[i];
            const std::int32_t per_pixel = std::abs(plane.across) + std::abs(plane.down);
            const auto outside = [&] {
                const auto [low, high] = std::minmax(
                    {wanted, triangle[0].values[i], triangle[1].values[i], triangle[2].values[i]});
                return value < low || value > high;
            };
            if (i >= polygon.paint.coordinate_count
                    ? !is_safe_colour(value) || std::abs(value - wanted) > larger(per_pixel, level)
                    : std::abs(value - wanted) > per_pixel || (!polygon.paint.seamless && outside())) {
                return false;
            }
        }
    }
    return true;
}

[[gnu::noinline]] void find_ranges(const Polygon& polygon, Planes& planes) {
    for (std::size_t i = 0; i != polygon.paint.value_count; ++i) {
        std::int32_t least = polygon.corners[0].values[i];
        std::int32_t most = least;
        for (const Corner* corner = polygon.corners.data() + polygon.count - 1;
             corner != polygon.corners.data(); --corner) {
            least = smaller(least, corner->values[i]);
            most = larger(most, corner->values[i]);
        }
        // A coordinate exactly on a cell's far side belongs to the next cell.
        const std::int32_t margin = smaller((most - least) >> 1, 16);
        planes.values()[i].least = least + margin;
        planes.values()[i].most = most - margin;
    }
}

/// `quad` is the four corners that `basis` was fitted to.
[[gnu::hot]] [[gnu::noinline]] void fit_perspective(const Polygon& polygon, const Corner* quad,
                                                    const Basis& basis, Planes& planes) {
    const Corner* nearest = polygon.corners.data();
    for (const Corner* corner = nearest + 1; corner != polygon.corners.data() + polygon.count; ++corner) {
        nearest = corner->depth < nearest->depth ? corner : nearest;
    }
    // Values are taken from the nearest corner's, where precision shows most, and widened to 27 bits.
    const std::size_t count = polygon.paint.value_count;
    std::uint32_t spread = 1;
    for (std::size_t i = 0; i != count; ++i) {
        const std::int32_t base = planes.values()[i].base = nearest->values[i];
        for (const Corner& corner :
             std::span{polygon.corners}.first(static_cast<std::size_t>(polygon.count))) {
            spread |= magnitude_bits(corner.values[i] - base);
        }
    }
    const int widening = std::max(leading_zeros(spread) - 5, 0);
    planes.narrowing = widening + 1;

    Quad weighted;
    for (std::size_t c = 0; c != weighted.size(); ++c) {
        std::int32_t nearness = 1 << 27;
        if (!polygon.paint.plain_affine) {
            const auto depth = static_cast<std::uint32_t>(quad[c].depth);
            const int zeros = leading_zeros(depth);
            nearness = multiply_high(
                static_cast<std::int32_t>(static_cast<std::uint32_t>(nearest->depth) << zeros >> 2),
                normal_reciprocal(depth << zeros));
        }
        weighted[c].depth = nearness;
        for (std::size_t i = 0; i != count; ++i) {
            weighted[c].values[i] =
                multiply_high((quad[c].values[i] - planes.values()[i].base) << widening, nearness << 3) << 1;
        }
    }
    basis.apply(weighted.data(), count, planes.values());
    for (Corner& corner : weighted) {
        corner.values[0] = corner.depth;
    }
    ValuePlane nearness;
    basis.apply(weighted.data(), 1, &nearness);
    Gradient& slope = planes.nearness = nearness;

    // Rounding puts a fourth corner off the plane, and the thinner the polygon, the further.
    const bool has_colours = count != polygon.paint.coordinate_count;
    planes.clamped = !polygon.paint.seamless || (polygon.count != 3 && has_colours && basis.is_thin);
    if (planes.clamped) {
        find_ranges(polygon, planes);
    }

    // A tilt of under a sixteenth of a pixel across the polygon is taken as none.
    planes.mapping = Mapping::perspective;
    if (!planes.clamped && std::abs(slope.across) <= 1 << 15 &&
        std::abs(slope.across) * (basis.length >> 4) <= std::abs(slope.down) >> 4) {
        planes.mapping = Mapping::level;
        slope = {slope.start + slope.across * basis.anchor.x, 0, slope.down};
    }
}

} // namespace

bool fit_textured_triangle(const Polygon& polygon, Planes& planes) {
    const Corner* const corners = polygon.corners.data();
    const std::int32_t nearest = smaller(corners[0].depth, smaller(corners[1].depth, corners[2].depth));
    const std::int32_t farthest = larger(corners[0].depth, larger(corners[1].depth, corners[2].depth));
    Basis basis;
    if (!basis.fit_short<0>(corners, false) || basis.length > longest_affine ||
        slips({nearest, farthest}, basis.length)) {
        return false;
    }
    planes.mapping = Mapping::affine;
    planes.row = basis.anchor.y;
    basis.apply_to<0>(corners, 0, planes.values()[0]);
    basis.apply_to<0>(corners, 1, planes.values()[1]);
    if (polygon.paint.value_count == 3) {
        basis.apply_to<0>(corners, 2, planes.values()[2]);
    }
    return true;
}

[[gnu::hot]] bool fit_planes(Polygon& polygon, Planes& planes, Fit fit) {
    const Corner* quad = polygon.corners.data();
    Quad wide;
    if (polygon.count == 3) {
        copy_corner(polygon.corners[0], polygon.paint.value_count, polygon.corners[3]);
    } else if (polygon.count != 4 || !polygon.paint.seamless) {
        find_wide_triangle(polygon, wide);
        quad = wide.data();
    }
    Basis basis;
    basis.fit(quad, polygon.count != 3 && !polygon.paint.seamless && !polygon.paint.exact_corners &&
                        !is_upright_rectangle(polygon));
    planes.row = basis.anchor.y;

    std::int32_t length = basis.length;
    if (quad == wide.data()) {
        const Rect extent = bounds(polygon);
        length = larger(extent.right - extent.left, extent.bottom - extent.top) << subpixel_bits;
    }
    if (length <= longest_affine && (polygon.paint.plain_affine || !is_deep(polygon, quad, length))) {
        planes.mapping = Mapping::affine;
        basis.apply(quad, polygon.paint.value_count, planes.values());
        if (polygon.count == 3 ||
            (quad == wide.data() ? fits_all_corners(polygon, wide, planes) : fits_quad(polygon, planes))) {
            return true;
        }
    }
    if (fit == Fit::only_affine) {
        return false;
    }
    fit_perspective(polygon, quad, basis, planes);
    return true;
}

} // namespace daub::raster

#include "raster/planes.hpp"

#include "math/reciprocal.hpp"
#include "raster/basis.hpp"

#include <cstdlib>

namespace daub::raster {
namespace {

using Triangle = std::array<Corner, 3>;

constexpr std::int32_t level = 1 << 11;

/// Over a longer way, the rounding of a shade's steps could add up to a level.
constexpr std::int32_t longest_affine = 256 << subpixel_bits;

/// The corner farthest from the first, then the one farthest from the line between them. Corners that lie
/// along an edge, however many, cannot mislead this.
[[gnu::noinline]] void find_wide_triangle(const Polygon& polygon, Triangle& triangle) {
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
}

/// Along an edge, an affine mapping is out by a quarter of depth range / depth x how much the values change:
/// in pixels for a texture, and in levels for colours.
[[gnu::always_inline]] inline bool slips(DepthRange depths, std::int32_t change) {
    // 1.25 pixels, times 64 for the quarter and the sixteenths, over the 2^16 that the product loses.
    return isa::multiply_word_half(depths.farthest - depths.nearest, change) >
           (depths.nearest >> 10) + (depths.nearest >> 12);
}

[[gnu::always_inline]] inline bool is_deep(const Polygon& polygon, Quad quad, std::int32_t length) {
    const DepthRange depths = polygon.depths();
    if (!slips(depths, length)) {
        return false;
    }
    if (polygon.paint.coordinate_count != 0) {
        return true;
    }
    std::uint32_t spread = 0;
    for (std::size_t i = 0; i != polygon.paint.value_count; ++i) {
        const auto [a, b, c, d] = quad.values(i);
        spread |= magnitude_bits(b - d) | magnitude_bits(c - a);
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

/// How far a quad is from a parallelogram in some measure.
[[gnu::always_inline]] inline std::int32_t twist_of(const std::array<std::int32_t, 4>& corners) {
    return corners[0] + corners[2] - corners[1] - corners[3];
}

/// Planes that match both diagonals miss all four corners by the same amount, two each way. `way` is the
/// twist of their points.
[[gnu::always_inline]] inline bool fits_quad(const std::array<std::int32_t, 4>& values, const Gradient& plane,
                                             Point way, bool is_colour) {
    // The way is at most twice the quad's size, so doubled it fits 16 bits.
    const std::int32_t rise = isa::multiply_add_word_half(
        plane.across << 4, way.x << 1, isa::multiply_word_half(plane.down << 4, way.y << 1));
    const std::int32_t miss = (twist_of(values) >> 2) - (rise << 5);
    const auto size = [](std::int32_t value) { return static_cast<std::int32_t>(magnitude_bits(value)); };
    if (is_colour) {
        // Half of a six-bit level is spare at each end of the range.
        if (size(miss) < 256) [[likely]] {
            return true;
        }
        if (!is_safe_colour(values[0] - miss) || !is_safe_colour(values[2] - miss) ||
            !is_safe_colour(values[1] + miss) || !is_safe_colour(values[3] + miss)) {
            return false;
        }
        if (size(miss) <= level + level / 2) {
            return true;
        }
    }
    return size(miss) <= (size(plane.across) | size(plane.down)) + 64;
}

/// Whether planes through a triangle also pass close to all the polygon's corners, without leaving
/// the values' range.
[[gnu::noinline]] bool fits_all_corners(const Polygon& polygon, const Triangle& triangle,
                                        const Planes& planes) {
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
                plane.start +
                static_cast<std::int32_t>(
                    (long_product(plane.across, at.x) + long_product(plane.down, at.y)) >> subpixel_bits);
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

/// Patches pay on tall polygons whose depth changes mostly from side to side, as on a wall. They read the
/// planes all over the polygon's extent, where those must not wrap round. Across a wider texture, u has too
/// little fraction.
[[gnu::always_inline]] inline bool suits_patches(const Polygon& polygon, std::int32_t length,
                                                 std::int32_t least_nearness, const Planes& planes) {
    constexpr std::int32_t fewest_rows = 16;
    const Paint& paint = polygon.paint;
    if (polygon.box.bottom - polygon.box.top < fewest_rows << subpixel_bits ||
        magnitude_bits(planes.nearness.down) > static_cast<std::uint32_t>(least_nearness) >> 9 ||
        paint.coordinate_count == 0 || paint.texture.width_bits > 8) {
        return false;
    }
    std::uint32_t steepest = magnitude_bits(planes.nearness.across) | magnitude_bits(planes.nearness.down);
    for (std::size_t i = 0; i != paint.value_count; ++i) {
        steepest |= magnitude_bits(planes.values()[i].across) | magnitude_bits(planes.values()[i].down);
    }
    return multiply_high(static_cast<std::int32_t>(steepest), length + 64) < 1;
}

/// `basis` was fitted to `quad`.
[[gnu::hot]] [[gnu::noinline]] void fit_perspective(const Polygon& polygon, Quad quad, const Basis& basis,
                                                    std::int32_t length, Planes& planes) {
    const Corner* const end = polygon.corners.data() + polygon.count;
    const Corner* nearest = polygon.corners.data();
    for (const Corner* corner = nearest + 1; corner != end; ++corner) {
        nearest = corner->depth < nearest->depth ? corner : nearest;
    }
    // Values are taken from the nearest corner's, where precision shows most, and widened to 27 bits.
    const std::size_t count = polygon.paint.value_count;
    std::uint32_t spread = 1;
    for (std::size_t i = 0; i != count; ++i) {
        const std::int32_t base = planes.values()[i].base = nearest->values[i];
        for (const Corner* corner = polygon.corners.data(); corner != end; ++corner) {
            spread |= magnitude_bits(corner->values[i] - base);
        }
    }
    const int widening = larger(leading_zeros(spread) - 5, 0);
    planes.narrowing = widening + 1;

    std::array<std::int32_t, 4> nearness{1 << 27, 1 << 27, 1 << 27, 1 << 27};
    for (std::size_t c = 0; c != nearness.size() && !polygon.paint.plain_affine; ++c) {
        const auto depth = static_cast<std::uint32_t>(c != 3 ? quad.first[c].depth : quad.last->depth);
        const int zeros = leading_zeros(depth | 1);
        nearness[c] =
            multiply_high(static_cast<std::int32_t>(static_cast<std::uint32_t>(nearest->depth) << zeros >> 2),
                          normal_reciprocal(depth << zeros));
    }
    for (std::size_t i = 0; i != count; ++i) {
        const std::array<std::int32_t, 4> values = quad.values(i);
        ValuePlane& plane = planes.values()[i];
        const auto weighted = [&](std::size_t c) {
            return multiply_high((values[c] - plane.base) << widening, nearness[c] << 3) << 1;
        };
        basis.apply({weighted(0), weighted(1), weighted(2), weighted(3)}, plane);
    }
    Gradient& slope = planes.nearness;
    basis.apply(nearness, slope);

    // Rounding puts a fourth corner off the plane, and the thinner the polygon, the further.
    const bool has_colours = count != polygon.paint.coordinate_count;
    planes.clamped = !polygon.paint.seamless || (polygon.count != 3 && has_colours && basis.is_thin);
    if (planes.clamped) {
        find_ranges(polygon, planes);
    }

    // A tilt of under a sixteenth of a pixel across the polygon is taken as none.
    planes.mapping = Mapping::perspective;
    if (!planes.clamped && std::abs(slope.across) <= 1 << 15 &&
        std::abs(slope.across) * (length >> 4) <= std::abs(slope.down) >> 4) {
        planes.mapping = Mapping::level;
        slope = {slope.start + slope.across * basis.anchor.x, 0, slope.down};
    } else if (polygon.paint.is_doubled && !planes.clamped &&
               suits_patches(polygon, length,
                             smaller(smaller(nearness[0], nearness[1]), smaller(nearness[2], nearness[3])),
                             planes)) {
        planes.mapping = Mapping::patched;
        const Rect extent = polygon.extent();
        planes.extent = {static_cast<std::int16_t>(extent.left), static_cast<std::int16_t>(extent.top),
                         static_cast<std::int16_t>(extent.right), static_cast<std::int16_t>(extent.bottom)};
    }
}

/// False if the polygon is a quad that the planes do not fit.
[[gnu::always_inline]] inline bool fit_affine(const Paint& paint, Quad quad, const Basis& basis,
                                              std::int32_t length, Planes& planes) {
    planes.mapping = Mapping::affine;
    const Point way{twist_of(quad.each([](const Corner& corner) { return corner.point.x; })),
                    twist_of(quad.each([](const Corner& corner) { return corner.point.y; }))};
    // Coordinates that make a parallelogram miss by a quarter of the way.
    const bool is_nearly_even = std::abs(way.x) + std::abs(way.y) <= 4 << subpixel_bits;
    std::size_t i = 0;
    do {
        const std::array<std::int32_t, 4> values = quad.values(i);
        Gradient& plane = planes.values()[i];
        const bool is_colour = i >= paint.coordinate_count;
        // Each pixel's step can be out by half a unit, which must not carry a coordinate out of its cell.
        basis.apply(values, plane, paint.seamless || is_colour ? 0 : length >> 2);
        if (quad.last != quad.first &&
            (is_colour || !is_nearly_even || static_cast<std::uint32_t>(twist_of(values) + 256) > 512) &&
            !fits_quad(values, plane, way, is_colour)) {
            return false;
        }
    } while (++i != paint.value_count);
    if (i == 2) {
        static_cast<Gradient&>(planes.values()[2]) = {paint.shade, 0, 0};
    }
    return true;
}

} // namespace

[[gnu::hot]] bool fit_planes(const Polygon& polygon, Planes& planes, Fit fit) {
    const Paint& paint = polygon.paint;
    Quad quad{polygon.corners.data(), polygon.corners.data()};
    Triangle wide;
    bool tight = false;
    if (polygon.count == 4 && paint.seamless) {
        quad.last += 3;
    } else if (polygon.count != 3) {
        find_wide_triangle(polygon, wide);
        quad = {wide.data(), wide.data()};
        tight = !paint.seamless && !paint.exact_corners && !is_upright_rectangle(polygon);
    }
    const Rect& box = polygon.box;
    const std::int32_t length = larger(box.right - box.left, box.bottom - box.top);
    const Basis basis{quad, length, tight};
    planes.row = basis.anchor.y;
    if (length <= longest_affine && (paint.plain_affine || !is_deep(polygon, quad, length)) &&
        fit_affine(paint, quad, basis, length, planes) &&
        (quad.first != wide.data() || fits_all_corners(polygon, wide, planes))) {
        return true;
    }
    if (fit == Fit::only_affine) {
        return false;
    }
    fit_perspective(polygon, quad, Basis{basis}, length, planes);
    return true;
}

} // namespace daub::raster

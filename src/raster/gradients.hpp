// How a polygon's values change from pixel to pixel.
#pragma once

#include "math/reciprocal.hpp"
#include "raster/polygon.hpp"

#include <cstdlib>

namespace daub::raster {

/// One value as a plane over the pixels.
struct Gradient {
    std::int32_t at_anchor;
    std::int32_t across;
    std::int32_t down;
};

/// Three corners of a polygon, ready to turn any value at them into a Gradient.
///
/// Gradients come out very slightly too flat, about a point inside the polygon. That keeps the value at
/// every covered pixel between the corners' values in spite of rounding, so that no texel from outside an
/// atlas cell shows and no shade wraps round.
class Basis {
public:
    /// `slip` is how far, in sixteenths of a pixel, other corners' values may lie off the plane.
    [[gnu::always_inline]] Basis(Point a, Point b, Point c, std::int32_t slip) {
        std::int32_t bx = b.x - a.x;
        std::int32_t by = b.y - a.y;
        std::int32_t cx = c.x - a.x;
        std::int32_t cy = c.y - a.y;

        // The anchor is 2a + b + c, in 64ths of a pixel.
        const std::int32_t inside_x = (a.x << 2) + bx + cx;
        const std::int32_t inside_y = (a.y << 2) + by + cy;
        anchor_ = {inside_x >> 6, inside_y >> 6};
        to_centre_ = {(32 - (inside_x & 63)) << 9, (32 - (inside_y & 63)) << 9};

        const std::int32_t length = std::abs(bx) | std::abs(by) | std::abs(cx) | std::abs(cy) | 1;
        std::int64_t wide_area = std::int64_t{cx} * by - std::int64_t{bx} * cy;
        int excess = 0;
        if (length >= 1 << 14) [[unlikely]] {
            excess = 18 - leading_zeros(static_cast<std::uint32_t>(length));
            wide_area >>= 2 * excess;
        }
        const std::int32_t span = length >> excess;
        auto area = static_cast<std::int32_t>(wide_area);
        if (area < 0) [[unlikely]] {
            area = 0;
        }
        area += (area >> 12) + span * ((span >> 6) + (slip << 8)) / 256;
        area = std::max(area, 2 * span + 2);

        const int zeros = leading_zeros(static_cast<std::uint32_t>(area));
        const std::int32_t reciprocal =
            normal_reciprocal(static_cast<std::uint32_t>(area) << zeros) >> excess;
        const int shift = zeros - excess;
        if (shift < 0) [[unlikely]] {
            bx >>= -shift, by >>= -shift, cx >>= -shift, cy >>= -shift;
        } else {
            bx <<= shift, by <<= shift, cx <<= shift, cy <<= shift;
        }
        across_ = {multiply_high(-cy, reciprocal), multiply_high(by, reciprocal)};
        down_ = {multiply_high(cx, reciprocal), multiply_high(-bx, reciprocal)};
    }

    /// The pixel at which gradients have their `at_anchor`.
    [[nodiscard]] Point anchor() const { return anchor_; }

    [[gnu::always_inline]] Gradient operator()(std::int32_t a, std::int32_t b, std::int32_t c) const {
        const std::int32_t to_b = b - a;
        const std::int32_t to_c = c - a;
        const auto weigh = [&](Weights weights) {
            const std::int64_t sum =
                (1 << 24) + std::int64_t{to_b} * weights.b + std::int64_t{to_c} * weights.c;
            return static_cast<std::int32_t>(sum >> 25);
        };
        const std::int32_t across = weigh(across_);
        const std::int32_t down = weigh(down_);
        const std::int32_t to_centre =
            isa::multiply_word_half(across, to_centre_.x) + isa::multiply_word_half(down, to_centre_.y);
        return {a + (to_b >> 2) + (to_c >> 2) + (to_centre << 1), across, down};
    }

private:
    /// In 2^-25.
    struct Weights {
        std::int32_t b;
        std::int32_t c;
    };

    Point anchor_;
    Point to_centre_; ///< From the point inside to the anchor's centre, in 2^-15 of a pixel.
    Weights across_;
    Weights down_;
};

/// Three corners in the polygon's own winding that span as much of it as they can.
using Triple = std::array<const Corner*, 3>;
Triple widest_corners(const Polygon& polygon);

inline Triple basis_corners(const Polygon& polygon) {
    const Corner* const first = polygon.corners.data();
    return polygon.count == 3 ? Triple{first, first + 1, first + 2} : widest_corners(polygon);
}

/// How a polygon's values are spread over its pixels.
struct Mapping {
    bool perspective = false;
    std::int32_t slip = 0; ///< See Basis.
};

/// Affine wherever that moves no texel by more than about a pixel. `size` is the longer side of the
/// polygon's bounds, in pixels.
inline Mapping choose_mapping(const Polygon& polygon, std::int32_t size) {
    // Over a longer way, the rounding of a shade's steps could add up to a level.
    constexpr std::int32_t longest_affine = 384;
    if (size > longest_affine || polygon.paint.plain_affine) [[unlikely]] {
        return {size > longest_affine, 1};
    }
    std::int32_t nearest = polygon.corners[0].depth;
    std::int32_t farthest = nearest;
    for (const Corner* corner = &polygon.corners[1]; corner != polygon.corners.data() + polygon.count;
         ++corner) {
        nearest = std::min(nearest, corner->depth);
        farthest = std::max(farthest, corner->depth);
    }
    // The error is size x depth range / depth at a fourth corner, and a quarter of that between corners.
    const std::int64_t error = std::int64_t{farthest - nearest} * size;
    if (polygon.count == 3) {
        return {error > std::int64_t{nearest} * 4, 0};
    }
    if (error > nearest) {
        return {true, 0};
    }
    return {false, static_cast<std::int32_t>(error) > nearest >> 2 ? 16 : (error != 0 ? 4 : 1)};
}

} // namespace daub::raster

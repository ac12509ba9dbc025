#pragma once

#include "raster/gradients.hpp"

namespace daub::raster {

/// A polygon's exact values at any pixel that it covers. Nearness (1 / depth) and each value times
/// nearness are planes over the pixels, and their ratio is the value.
template <std::size_t Count>
class Perspective {
public:
    using Sample = std::array<std::int32_t, Count>;

    /// The planes' heights at one pixel.
    struct Heights {
        std::int32_t nearness;
        Sample values;
    };

    explicit Perspective(const Polygon& polygon) {
        const Triple corners = basis_corners(polygon);
        const Basis basis{corners[0]->point, corners[1]->point, corners[2]->point, 0};

        const Corner* nearest = polygon.corners.data();
        std::uint32_t spread = 1;
        for (const Corner* corner = nearest + 1; corner != polygon.corners.data() + polygon.count; ++corner) {
            for (std::size_t i = 0; i < Count; ++i) {
                spread |= magnitude_bits(corner->values[i] - polygon.corners[0].values[i]);
            }
            nearest = corner->depth < nearest->depth ? corner : nearest;
        }
        // Values are taken from the nearest corner's, where precision shows most, and widened to 29 bits.
        widening_ = std::clamp(leading_zeros(spread) - 4, 0, 10);

        std::array<std::int32_t, 3> nearness{}; // 2^27 at the nearest corner.
        for (std::size_t c = 0; c < 3; ++c) {
            if (polygon.paint.plain_affine) {
                nearness[c] = 1 << 27;
                continue;
            }
            const auto depth = static_cast<std::uint32_t>(corners[c]->depth);
            const int zeros = leading_zeros(depth);
            const auto ratio =
                static_cast<std::int32_t>(static_cast<std::uint32_t>(nearest->depth) << zeros >> 2);
            nearness[c] = multiply_high(ratio, normal_reciprocal(depth << zeros));
        }
        const auto at_origin = [anchor = basis.anchor()](Gradient plane) {
            plane.at_anchor -= plane.across * anchor.x + plane.down * anchor.y;
            return plane;
        };
        nearness_ = at_origin(basis(nearness[0], nearness[1], nearness[2]));
        for (std::size_t i = 0; i < Count; ++i) {
            base_[i] = nearest->values[i];
            const auto weighted = [&](std::size_t c) {
                return multiply_high((corners[c]->values[i] - base_[i]) << widening_, nearness[c] << 3) << 1;
            };
            values_[i] = at_origin(basis(weighted(0), weighted(1), weighted(2)));
        }
    }

    [[gnu::always_inline]] [[nodiscard]] Heights at(std::int32_t x, std::int32_t y) const {
        const auto height = [&](const Gradient& plane) {
            return plane.at_anchor + plane.across * x + plane.down * y;
        };
        Heights heights{height(nearness_), {}};
#pragma GCC unroll 5
        for (std::size_t i = 0; i < Count; ++i) {
            heights.values[i] = height(values_[i]);
        }
        return heights;
    }

    [[gnu::always_inline]] void advance(Heights& heights, std::int32_t pixels) const {
        heights.nearness += nearness_.across * pixels;
#pragma GCC unroll 5
        for (std::size_t i = 0; i < Count; ++i) {
            heights.values[i] += values_[i].across * pixels;
        }
    }

    /// The values at a pixel, less base().
    [[gnu::always_inline]] [[nodiscard]] Sample sample(const Heights& heights) const {
        const auto nearness = static_cast<std::uint32_t>(heights.nearness & 0x3FFFFFFF) | 1U;
        const int zeros = leading_zeros(nearness);
        const std::int32_t depth = normal_reciprocal(nearness << zeros) << 1 >> widening_;
        Sample sample{};
#pragma GCC unroll 5
        for (std::size_t i = 0; i < Count; ++i) {
            sample[i] = multiply_high(heights.values[i] << (zeros - 2), depth);
        }
        return sample;
    }

    [[nodiscard]] const Sample& base() const {
        return base_;
    }
    [[nodiscard]] std::int32_t nearness_across() const {
        return nearness_.across;
    }

private:
    Gradient nearness_;
    std::array<Gradient, Count> values_;
    Sample base_;
    int widening_;
};

} // namespace daub::raster

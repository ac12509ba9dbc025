#include "geometry/compact_projection.hpp"

namespace daub::geometry {

bool CompactProjection::prepare(const Object& object, const Window& window) {
    // With less, rounding the depth would show.
    constexpr std::int32_t least_depth = 1 << 16;
    const Projection& projection = object.projection;
    const std::int32_t near_z = object.near_z >> projection.coarseness;
    // The margins keep W in range in spite of rounding.
    std::int32_t far_z = object.far_z >> projection.coarseness;
    far_z += far_z >> 8;
    if (!object.is_unclipped || projection.parallel_w != 0 || window.guard_bits() > guard_bits ||
        near_z < least_depth || near_z - (near_z >> 8) <= far_z >> 2 || far_z >= 1 << 29) {
        return false;
    }
    // Clip space is multiplied by 2^30 / far_z, which is scale x 2^(zeros - 31).
    const int zeros = leading_zeros(static_cast<std::uint32_t>(far_z));
    const std::int32_t scale = normal_reciprocal(static_cast<std::uint32_t>(far_z) << zeros);
    depth_scale_ = far_z << 2;

    // Positions fill the top halves, short of the last sixty-fourth.
    const Ints half = raw(object.mesh.bounds.half);
    const std::int32_t longest = raster::larger(raster::larger(half.x, half.y), half.z);
    shift_ =
        leading_zeros(static_cast<std::uint32_t>(longest) + static_cast<std::uint32_t>(longest >> 6) + 2) - 1;
    // A top half is 2^(16 - shift_) of a position, and a row gives 2^(projection.shift - 32) for each.
    const int narrowing = 15 + shift_ - projection.shift - zeros;
    if (shift_ < 0 || narrowing < 1 || narrowing > 24) {
        return false;
    }
    centre_ = (raw(object.mesh.bounds.centre) << shift_) - Ints{0x8000, 0x8000, 0x8000};

    std::uint32_t largest = 0;
    for (std::size_t i = 0; i != rows_.size(); ++i) {
        const std::array<std::int32_t, 4>& row = projection.rows[i];
        const int to_guard = i != 2 ? guard_bits - window.guard_bits() : 0;
#pragma GCC unroll 3
        for (std::size_t j = 0; j != 3; ++j) {
            const std::int32_t factor =
                ((multiply_high(row[j], scale) >> (narrowing + to_guard - 1)) + 1) >> 1;
            largest |= daub::magnitude_bits(factor);
            rows_[i][j] = factor;
        }
        rows_[i][3] = multiply_high(row[3] << (zeros - 2), scale) << 3 >> to_guard;
    }
    const raster::Point centre = window.centre();
    screen_centre_ = {(2 * centre.x + 1) << (to_subpixels - 1), (2 * centre.y + 1) << (to_subpixels - 1)};
    return largest <= INT16_MAX;
}

} // namespace daub::geometry

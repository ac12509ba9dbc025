#pragma once

#include "geometry/object.hpp"

namespace daub::geometry {

/// Takes the positions of a mesh that is small for its distance to the screen, in 16-bit multiplies and with
/// no count of leading zeros. It differs from the full Projection by a few hundredths of a pixel.
class CompactProjection {
public:
    /// False if the object needs clipping, or the full precision. That does not depend on the window.
    bool prepare(const Object& object, const Window& window);

    [[gnu::always_inline]] raster::Point to_screen(const Vec3& position, std::int32_t& depth) const {
        const Ints from_centre = (raw(position) << shift_) - centre_;
        auto [x, y, w] = isa::apply_short_matrix(rows_, from_centre.x, from_centre.y, from_centre.z);
        depth = multiply_high(w, depth_scale_);
        if (w < 1 << 29) {
            x *= 2, y *= 2, w *= 2;
        }
        const std::int32_t reciprocal = short_reciprocal(static_cast<std::uint32_t>(w) << 2);
        return {isa::multiply_add_word_half(x, reciprocal, screen_centre_.x) >> to_subpixels,
                isa::multiply_add_word_half(y, reciprocal, screen_centre_.y) >> to_subpixels};
    }

private:
    /// X and Y are scaled as if there were this many guard bits.
    static constexpr int guard_bits = 9;
    static constexpr int to_subpixels = 24 - guard_bits;

    int shift_;
    Ints centre_; ///< Shifted.
    /// They take the top halves of a shifted position, and give a W between 2^28 and 2^30.
    Matrix rows_;
    std::int32_t depth_scale_; ///< From W to the object's own units, in 2^-32.
    raster::Point screen_centre_;
};

} // namespace daub::geometry

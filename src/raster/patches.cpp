#include "raster/patches.hpp"

namespace daub::raster {
namespace {

// The rounding of a twist adds up over a cell's area.
constexpr std::int32_t widest_cell = 160;
constexpr std::int32_t tallest_cell = 32;

/// A lower strip is no cheaper than its spans.
constexpr std::int32_t lowest_cell = 4;

/// `change` over `length` pixels, for one of them. It is rounded down, and 0 if there are none.
[[gnu::always_inline]] inline std::int32_t step_of(std::int32_t change, std::int32_t length) {
    return multiply_high(change << 1, small_reciprocals[static_cast<std::size_t>(length)]);
}

} // namespace

// An edge may stray a fraction of a pixel past its corners. Cells start on pairs of pixels.
Strip::Strip(const Planes& planes, const Paint& paint, std::int32_t surface_width)
    : planes_{planes}, paint_{paint}, widths_{planes.nearness.across}, heights_{planes.nearness.down},
      left_{larger(planes.extent.left - 1, 0) & ~1}, last_{smaller(planes.extent.right, surface_width - 1)},
      bottom_{planes.extent.top} {}

[[gnu::always_inline]] inline std::int32_t Strip::nearness(std::int32_t x, std::int32_t y) const {
    return planes_.nearness.start + planes_.nearness.across * x + planes_.nearness.down * (y - planes_.row);
}

[[gnu::always_inline]] inline std::int32_t Strip::width_at(std::int32_t x) const {
    return smaller(widths_(Depth{nearness(x, planes_.nearness.down < 0 ? bottom_ - 1 : top_)}), widest_cell);
}

/// False if the planes, which go on outside the polygon, are out of range there.
[[gnu::noinline]] bool Strip::sample(std::int32_t x, Side& side) const {
    bool is_in_range = true;
    for (Sample* values = &side.top;; values = &side.bottom) {
        const std::int32_t y = (values == &side.top ? top_ : bottom_ - 1) - planes_.row;
        const auto height_of = [&](const Gradient& plane) {
            return plane.start + plane.across * x + plane.down * y;
        };
        const std::int32_t near = height_of(planes_.nearness);
        const Depth depth{near};
        std::uint32_t highest = 0;
        std::size_t i = paint_.value_count;
        do {
            const ValuePlane& plane = planes_.values()[--i];
            const std::int32_t height = height_of(plane);
            highest |= magnitude_bits(height);
            (*values)[i] = plane.base + depth(height, planes_);
        } while (i != 0);
        is_in_range = is_in_range && near >= least_nearness_ && highest < static_cast<std::uint32_t>(near);
        if (values == &side.bottom) {
            return is_in_range;
        }
    }
}

bool Strip::move_to(std::int32_t y) {
    const std::int32_t far_x = planes_.nearness.across < 0 ? last_ : left_;
    std::int32_t height = 0;
    do {
        top_ = bottom_;
        least_nearness_ = nearness(far_x, top_);
        height = least_nearness_ > 0 ? smaller(heights_(Depth{least_nearness_}), tallest_cell) : 0;
        bottom_ = smaller(top_ + (height < lowest_cell ? 2 * lowest_cell : height), planes_.extent.bottom);
    } while (bottom_ <= y);
    least_nearness_ = (least_nearness_ >> 1) + 1;
    x_ = sampled_x_ = left_;
    if (smaller(height, bottom_ - top_) < lowest_cell || !sample(left_, side_) ||
        !sample(last_, last_side_)) {
        return false;
    }
    return paint_.value_count == 2 ||
           static_cast<std::uint32_t>(side_.top[2] | side_.bottom[2] | last_side_.top[2] |
                                      last_side_.bottom[2]) <= 0xFFFF;
}

[[gnu::always_inline]] inline void Strip::fit(const Side& left, const Side& right, std::int32_t width,
                                              Patch& patch) const {
    const std::int32_t height = bottom_ - 1 - top_;
    std::array<std::int32_t, 2> across;
    std::array<std::int32_t, 2> down;
    std::array<std::int32_t, 2> twist;
    for (std::size_t i = 0; i != 2; ++i) {
        const std::int32_t along_top = right.top[i] - left.top[i];
        const std::int32_t gain = step_of(right.bottom[i] - left.bottom[i] - along_top, width);
        twist[i] = (step_of(2 * gain, height) + 1) >> 1;
        // What the twist loses to rounding is shared between top and bottom.
        across[i] = step_of(along_top, width) + ((gain - twist[i] * height + 2) >> 1);
        down[i] = step_of(left.bottom[i] - left.top[i], height);
    }
    patch.start = pack_texel(left.top[0], left.top[1]);
    patch.across = pack_texel(across[0], across[1]);
    patch.down = pack_texel(down[0], down[1]);
    patch.twist = pack_texel(twist[0], twist[1]);
    if (paint_.value_count == 2) {
        patch.start |= paint_.shade;
        return;
    }
    // A shade has too few bits for a twist. Its steps are rounded towards 0, and it is held in range.
    const auto mean_step = [](std::int32_t two_changes, std::int32_t length) {
        const std::int32_t step = step_of(two_changes, length) >> 1;
        return step - (step >> 31);
    };
    const auto [a, b, c, d] = std::array{left.top[2], right.top[2], left.bottom[2], right.bottom[2]};
    const std::int32_t shade_across = mean_step(b - a + d - c, width);
    const std::int32_t shade_down = mean_step(c - a + d - b, height);
    const std::int32_t reach = (std::abs(shade_across) * width + std::abs(shade_down) * height + 1) >> 1;
    const std::int32_t mean = smaller(larger((a + b + c + d) >> 2, reach), 0xFFFF - reach);
    patch.start |= static_cast<std::uint32_t>(mean - ((shade_across * width + shade_down * height) >> 1));
    patch.across += static_cast<TexelCursor>(shade_across);
    patch.down += static_cast<TexelCursor>(shade_down);
}

bool Strip::next_cell(std::int32_t from, std::int32_t to, Patch& patch) {
    std::int32_t left = 0;
    std::int32_t right = 0;
    do {
        left = x_;
        if (left >= to) {
            return false;
        }
        right = smaller(left + width_at(left), last_);
        x_ = right == last_ ? INT32_MAX : right;
    } while (x_ <= from);

    // Between the strip's own corners, everything is in range.
    if (sampled_x_ != left) {
        sample(left, side_);
    }
    Side next;
    if (right != last_) {
        sample(right, next);
    }
    fit(side_, right != last_ ? next : last_side_, right - left, patch);
    patch.left = left;
    patch.right = x_;
    patch.top = top_;
    if (right != last_) {
        side_ = next;
        sampled_x_ = right;
    }
    return true;
}

} // namespace daub::raster

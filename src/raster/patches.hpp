// Perspective for the price of affine spans, where a cheaper look has been asked for. The screen is cut into
// cells so small that u and v are very nearly bilinear in each, and only the cells' corners need a division.
#pragma once

#include "raster/runs.hpp"

#include <cstdlib>

namespace daub::raster {

/// A cursor that is bilinear over some columns, from the row `top` down.
struct Patch {
    std::int32_t left;
    std::int32_t right;
    std::int32_t top;
    TexelCursor start;
    TexelCursor across;
    TexelCursor down;
    TexelCursor twist; ///< What each row adds to `across`.
};

/// Paints the parts of spans that lie in the patch.
template <class Place>
[[gnu::noinline]] void paint_patch(const Job<TexelCursor, Place>& job, const Patch& patch, const Span* span,
                                   const Span* end) {
    std::array<Run<TexelCursor, Place>, 24> runs;
    const std::int32_t stride = job.surface.stride;
    const Place origin = static_cast<Place>(job.surface.pixels) + patch.top * stride;
    do {
        auto* next = runs.data();
        for (const Span* const stop = span + std::min(end - span, std::ssize(runs)); span != stop; ++span) {
            const std::int32_t left = larger(span->left, patch.left);
            const std::int32_t count = smaller(span->right, patch.right) - left;
            if (count > 0) [[likely]] {
                const std::int32_t y = span->y - patch.top;
                const TexelCursor step = add_times(patch.across, patch.twist, y);
                next->place = origin + (y * stride + left);
                next->count = count;
                next->step = step;
                next++->cursor = add_times(add_times(patch.start, patch.down, y), step, left - patch.left);
            }
        }
        if (next != runs.data()) {
            job.paint_runs(job, runs.data(), next);
        }
    } while (span != end);
}

/// Affine planes are one patch. They have a shade, even if the paint makes no use of it.
template <class Place>
[[gnu::noinline]] void paint_affine_patch(const Job<TexelCursor, Place>& job, const Planes& planes,
                                          const Span* span, const Span* end) {
    const CursorPlane<ShadePacking> plane{planes, span->y};
    paint_patch(job, {0, INT32_MAX, span->y, plane.row_start, plane.across, plane.down, 0}, span, end);
}

/// Some rows of a polygon whose mapping is patched. Nothing about it depends on which pixels are painted, so
/// bands agree.
class Strip {
public:
    /// It starts before the first.
    Strip(const Planes& planes, const Paint& paint, std::int32_t surface_width);

    /// Moves down to the strip that holds a row. False if that one has no cells, as near the horizon.
    bool move_to(std::int32_t y);

    [[nodiscard]] std::int32_t bottom() const { return bottom_; }

    /// Gives each cell in turn that reaches between those columns, and then false.
    bool next_cell(std::int32_t from, std::int32_t to, Patch& patch);

private:
    using Sample = std::array<std::int32_t, 3>;

    /// Values at one x, on the strip's first and last rows.
    struct Side {
        Sample top;
        Sample bottom;
    };

    [[nodiscard]] std::int32_t nearness(std::int32_t x, std::int32_t y) const;
    [[nodiscard]] std::int32_t width_at(std::int32_t x) const;
    bool sample(std::int32_t x, Side& side) const;
    void fit(const Side& left, const Side& right, std::int32_t width, Patch& patch) const;

    const Planes& planes_;
    const Paint& paint_;
    RunLengths widths_;
    RunLengths heights_;
    std::int32_t left_; ///< The first column and the last.
    std::int32_t last_;
    std::int32_t top_ = 0;
    std::int32_t bottom_;
    std::int32_t least_nearness_ = 0;
    std::int32_t x_ = 0;         ///< Where the next cell starts,
    std::int32_t sampled_x_ = 0; ///< and where `side_` lies.
    Side side_;
    Side last_side_;
};

/// `fall_back` takes the spans of strips with no cells.
template <class Place, class Cutter>
[[gnu::noinline]] void cut_patched_spans(const Job<TexelCursor, Place>& job, const Planes& planes,
                                         const Span* next, const Span* end, Cutter fall_back) {
    Strip strip{planes, job.paint, job.surface.size.width};
    do {
        const bool has_cells = strip.move_to(next->y);
        const Span* const first = next;
        std::int32_t from = INT32_MAX;
        std::int32_t to = 0;
        do {
            from = smaller(from, next->left);
            to = larger(to, next->right);
        } while (++next != end && next->y < strip.bottom());
        if (!has_cells) {
            fall_back(job, planes, first, next);
            continue;
        }
        for (Patch patch; strip.next_cell(from, to, patch);) {
            paint_patch(job, patch, first, next);
        }
    } while (next != end);
}

/// As cut_spans, for u, v and a shade that may be the paint's. Only if `Shaded` can it have a plane.
template <bool Shaded, bool Doubled, class Place>
[[gnu::always_inline]] inline void cut_texel_spans(const Job<TexelCursor, Place>& job, const Planes& planes,
                                                   const Span* span, const Span* end) {
    const auto cut = [&]<class Packing> [[gnu::always_inline]] (Packing) {
        if constexpr (Doubled) {
            if (planes.mapping == Mapping::patched) {
                cut_patched_spans(job, planes, span, end, cut_perspective_spans<Packing, Place, false>);
                return;
            }
        }
        cut_curved_spans<Packing>(job, planes, span, end);
    };
    if (planes.mapping == Mapping::affine) {
        paint_affine_patch(job, planes, span, end);
    } else if (Shaded && job.paint.value_count == ShadePacking::value_count) {
        cut(std::conditional_t<Shaded, ShadePacking, TexelPacking>{});
    } else {
        cut(TexelPacking{});
    }
}

} // namespace daub::raster

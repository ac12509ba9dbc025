// Cuts a polygon's spans into affine runs.
#pragma once

#include "math/reciprocal.hpp"
#include "raster/packings.hpp"
#include "raster/planes.hpp"

#include <type_traits>

namespace daub::raster {

/// Pixels of one row whose values change by equal steps. Its place is the address of the first, or else an
/// integer with y in its high half and x in its low one.
template <class Cursor, class Place>
struct Run {
    Place place;
    std::int32_t count;
    Cursor cursor;
    Cursor step;
};

/// Where runs go.
template <class Cursor, class Place>
struct Job {
    const Surface& surface;
    const Paint& paint;
    void (*paint_runs)(const Job& job, Run<Cursor, Place>* first, Run<Cursor, Place>* end);
};

/// Runs are painted in batches, so that both the cutting and the pixel loop have the registers to themselves.
/// Whoever fills a batch keeps the place of the next one, which can then stay in a register.
template <class Cursor, class Place>
class Batch {
public:
    using Entry = Run<Cursor, Place>;

    explicit Batch(const Job<Cursor, Place>& job)
        : job_{job}, pixels_{job.surface.pixels}, stride_{job.surface.stride} {}

    Entry* first() { return runs_.data(); }

    /// The place of a row's first pixel.
    [[gnu::always_inline]] [[nodiscard]] Place row(std::int32_t y) const {
        if constexpr (std::is_pointer_v<Place>) {
            return static_cast<Place>(pixels_) + y * stride_;
        } else {
            return y << 16;
        }
    }

    [[gnu::always_inline]] void add(Entry*& next, const Entry& run) {
        *next = run;
        advance(next);
    }

    [[gnu::always_inline]] void advance(Entry*& next) {
        if (++next == runs_.data() + runs_.size()) [[unlikely]] {
            job_.paint_runs(job_, runs_.data(), next);
            next = runs_.data();
        }
    }

    [[gnu::always_inline]] void finish(Entry* next) {
        if (next != runs_.data()) {
            job_.paint_runs(job_, runs_.data(), next);
        }
    }

private:
    const Job<Cursor, Place>& job_;
    void* pixels_;
    std::ptrdiff_t stride_;
    std::array<Entry, 480 / sizeof(Entry)> runs_;
};

/// Calls make(i) for each of a packing's values, with i known at compile time.
template <class Packing, class Make>
[[gnu::always_inline]] inline auto for_values(Make make) {
    return [&]<std::size_t... Index> [[gnu::always_inline]] (std::index_sequence<Index...>) {
        return std::array<std::int32_t, Packing::value_count>{make(Index)...};
    }
    (std::make_index_sequence<Packing::value_count>{});
}

/// A cursor from a packing's values. One that has no shade takes the paint's.
template <class Packing>
[[gnu::always_inline]] inline auto cursor_at(const std::int32_t* values, const Paint& paint) {
    if constexpr (std::is_same_v<Packing, TexelPacking>) {
        return Packing::pack(values) | paint.shade;
    } else {
        return Packing::pack(values);
    }
}

/// A packing's cursor as a plane over the pixels.
template <class Packing>
struct CursorPlane {
    using Cursor = typename Packing::Cursor;

    [[gnu::always_inline]] static Cursor packed(const Planes& planes, std::int32_t Gradient::*part) {
        return Packing::pack(
            for_values<Packing>([&](std::size_t i) { return planes.values()[i].*part; }).data());
    }

    [[gnu::always_inline]] CursorPlane(const Planes& planes, std::int32_t top)
        : across{packed(planes, &Gradient::across)}, down{packed(planes, &Gradient::down)},
          row_start{packed(planes, &Gradient::start) + times(down, top - planes.row)} {}

    Cursor across;
    Cursor down;
    Cursor row_start; ///< At x = 0 in the top row.
};

template <class Packing, class Place>
[[gnu::noinline]] void cut_affine_spans(const Job<typename Packing::Cursor, Place>& job, const Planes& planes,
                                        const Span* span, const Span* end) {
    Batch batch{job};
    auto* next = batch.first();
    const std::int32_t top = span->y;
    const CursorPlane<Packing> plane{planes, top};
    do {
        batch.add(next, {batch.row(span->y) + span->left, span->right - span->left,
                         plane.row_start + plane.across * static_cast<std::uint32_t>(span->left) +
                             plane.down * static_cast<std::uint32_t>(span->y - top),
                         plane.across});
    } while (++span != end);
    batch.finish(next);
}

/// Divides the heights of perspective planes by one pixel's nearness.
class Depth {
public:
    [[gnu::always_inline]] explicit Depth(std::int32_t nearness)
        : zeros_{leading_zeros(static_cast<std::uint32_t>(nearness) << 1 | 1U)},
          normal_{(static_cast<std::uint32_t>(nearness) << 1 | 1U) << zeros_}, reciprocal_{short_reciprocal(
                                                                                   normal_)} {}

    [[gnu::always_inline]] std::int32_t operator()(std::int32_t height, const Planes& planes) const {
        return isa::multiply_word_half(height << zeros_, reciprocal_) >> planes.narrowing;
    }

    /// 256 x the nearness's logarithm to base 2, plus a constant; up to 22 too low.
    [[gnu::always_inline]] [[nodiscard]] std::int32_t logarithm() const {
        return static_cast<std::int32_t>(normal_ << 1 >> 24) - (zeros_ << 8);
    }

private:
    int zeros_;
    std::uint32_t normal_;
    std::int32_t reciprocal_;
};

/// The longest run whose affine values stay within about 1.3 pixels of the true ones. That error is
/// length^2 x the nearness's slope / (4 x nearness).
class RunLengths {
public:
    explicit RunLengths(std::int32_t slope)
        : origin_{(middle << 7) - Depth{static_cast<std::int32_t>(magnitude_bits(slope))}.logarithm()} {}

    [[gnu::always_inline]] std::int32_t operator()(const Depth& start) const {
        const std::int32_t half_octaves = (origin_ + start.logarithm()) >> 7;
        return lengths[static_cast<std::size_t>(half_octaves)];
    }

private:
    static constexpr std::int32_t middle = 64;

    /// Even, for nearness / slope = 2^((index - middle) / 2).
    static constexpr std::array<std::uint8_t, 2 * middle> lengths = [] {
        std::array<std::uint8_t, 2 * middle> table{};
        std::uint64_t length = 2;
        for (std::size_t i = 0; i < table.size(); ++i) {
            const std::uint64_t most_squared =
                i < middle ? 0 : std::uint64_t{i % 2 == 0 ? 5U : 7U} << (i - middle) / 2;
            while (length < 254 && (length + 2) * (length + 2) <= most_squared) {
                length += 2;
            }
            table[i] = static_cast<std::uint8_t>(length);
        }
        return table;
    }();

    std::int32_t origin_;
};

/// Each row has one depth, so a span is one run.
template <class Packing, class Place>
[[gnu::noinline]] void cut_level_spans(const Job<typename Packing::Cursor, Place>& job, const Planes& planes,
                                       const Span* span, const Span* end) {
    Batch batch{job};
    auto* next = batch.first();
    do {
        const std::int32_t x = span->left;
        const std::int32_t y = span->y - planes.row;
        const Depth depth{planes.nearness.start + planes.nearness.down * y};
        const auto from = for_values<Packing>([&](std::size_t i) {
            const Gradient& plane = planes.values()[i];
            return planes.values()[i].base + depth(plane.start + plane.across * x + plane.down * y, planes);
        });
        const auto step =
            for_values<Packing>([&](std::size_t i) { return depth(planes.values()[i].across, planes); });
        batch.add(next, {batch.row(span->y) + x, span->right - x, cursor_at<Packing>(from.data(), job.paint),
                         Packing::pack(step.data())});
    } while (++span != end);
    batch.finish(next);
}

/// Finds exact values at the ends of each run.
template <class Packing, class Place, bool Clamped>
[[gnu::noinline]] void cut_perspective_spans(const Job<typename Packing::Cursor, Place>& job,
                                             const Planes& planes, const Span* span, const Span* end) {
    Batch batch{job};
    auto* next = batch.first();
    const RunLengths longest_run{planes.nearness.across};
    // Unless they are clamped, values are kept without their bases.
    const auto bases =
        for_values<Packing>([&](std::size_t i) { return Clamped ? 0 : planes.values()[i].base; });
    const auto origin = cursor_at<Packing>(bases.data(), job.paint);
    do {
        const std::int32_t y = span->y - planes.row;
        std::int32_t x = span->left;
        const auto height_of = [&](const Gradient& plane) {
            return plane.start + plane.down * y + plane.across * x;
        };
        std::int32_t nearness = height_of(planes.nearness);
        auto heights = for_values<Packing>([&](std::size_t i) { return height_of(planes.values()[i]); });
        Place place = batch.row(span->y) + x;
        // The last run ends on the span's last pixel: the next one may lie beyond the horizon.
        std::int32_t rest = span->right - 1 - x;
        const auto sample = [&] [[gnu::always_inline]] (const Depth& depth) {
            return for_values<Packing>([&](std::size_t i) {
                const ValuePlane& plane = planes.values()[i];
                const std::int32_t value = depth(heights[i], planes);
                return Clamped ? smaller(larger(plane.base + value, plane.least), plane.most) : value;
            });
        };
        Depth depth{nearness};
        auto from = sample(depth);
        do {
            const std::int32_t length = smaller(rest, longest_run(depth));
            rest -= length;
            next->place = place;
            next->count = rest == 0 ? length + 1 : length;
            next->cursor = origin + Packing::pack(from.data());
            place += length;
            nearness += planes.nearness.across * length;
            heights = for_values<Packing>(
                [&](std::size_t i) { return heights[i] + planes.values()[i].across * length; });
            depth = Depth{nearness};
            const auto to = sample(depth);
            const std::int32_t share = small_reciprocals[static_cast<std::size_t>(length)];
            const auto step = for_values<Packing>([&](std::size_t i) {
                const std::int32_t rounded_down = multiply_high((to[i] - from[i]) << 1, share);
                // Rounded towards 0 where it must never overshoot.
                return Clamped || Packing::value_count > 2 ? rounded_down - (rounded_down >> 31)
                                                           : rounded_down;
            });
            next->step = Packing::pack(step.data());
            batch.advance(next);
            from = to;
        } while (rest != 0);
    } while (++span != end);
    batch.finish(next);
}

/// For planes that are not affine.
template <class Packing, class Place>
[[gnu::always_inline]] inline void cut_curved_spans(const Job<typename Packing::Cursor, Place>& job,
                                                    const Planes& planes, const Span* span, const Span* end) {
    // Over a longer run, the rounding of a shade's steps could add up to a level.
    constexpr int longest_level_run = 480;
    if (planes.mapping == Mapping::level && job.surface.size.width <= longest_level_run) {
        cut_level_spans<Packing>(job, planes, span, end);
    } else {
        (planes.clamped ? cut_perspective_spans<Packing, Place, true>
                        : cut_perspective_spans<Packing, Place, false>)(job, planes, span, end);
    }
}

template <class Packing, class Place>
[[gnu::always_inline]] inline void cut_spans(const Job<typename Packing::Cursor, Place>& job,
                                             const Planes& planes, const Span* span, const Span* end) {
    if (planes.mapping == Mapping::affine) {
        cut_affine_spans<Packing>(job, planes, span, end);
    } else {
        cut_curved_spans<Packing>(job, planes, span, end);
    }
}

} // namespace daub::raster

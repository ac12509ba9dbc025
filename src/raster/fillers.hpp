// Cuts a polygon's rows into affine runs for a shader.
#pragma once

#include "math/reciprocal.hpp"
#include "raster/paint.hpp"
#include "raster/shaders.hpp"

namespace daub::raster {

/// Runs are painted in batches, so that both the cutting and the pixel loop have the registers to themselves.
/// Whoever fills a batch keeps the place of the next one, which can then stay in a register.
template <class Shader>
class Batch {
public:
    /// Pixels of one row whose values change by equal steps.
    struct Entry {
        std::uint16_t* pixels;
        std::int32_t count;
        typename Shader::Cursor cursor;
        typename Shader::Cursor step;
    };

    explicit Batch(const Paint& paint) : paint_{paint} {}

    Entry* first() { return runs_.data(); }

    [[gnu::always_inline]] void add(Entry*& next, const Entry& run) {
        *next = run;
        advance(next);
    }

    [[gnu::always_inline]] void advance(Entry*& next) {
        if (++next == runs_.data() + runs_.size()) [[unlikely]] {
            paint(paint_, runs_.data(), next);
            next = runs_.data();
        }
    }

    [[gnu::always_inline]] void finish(const Entry* next) {
        if (next != runs_.data()) {
            paint(paint_, runs_.data(), next);
        }
    }

private:
    [[gnu::noinline]] static void paint(const Paint& paint, const Entry* first, const Entry* end) {
        Shader::with_loop(paint, [first, end] [[gnu::always_inline]] (const auto loop) {
            const Entry* run = first;
            do {
                loop(run->pixels, run->count, run->cursor, run->step);
            } while (++run != end);
        });
    }

    const Paint& paint_;
    std::array<Entry, 480 / sizeof(Entry)> runs_;
};

/// Calls make(i) for each of a shader's values, with i known at compile time.
template <class Shader, class Make>
[[gnu::always_inline]] inline auto for_values(Make make) {
    return [&]<std::size_t... Index> [[gnu::always_inline]] (std::index_sequence<Index...>) {
        return std::array<std::int32_t, Shader::value_count>{make(Index)...};
    }
    (std::make_index_sequence<Shader::value_count>{});
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_row(const Surface& surface, const Shape& shape, Visit visit) {
    Lines lines{surface, shape.top};
    const Trapezoid* part = shape.first;
    do {
        lines.for_each_row(*part, visit);
    } while (++part != shape.last);
}

/// A shader's cursor as a plane over the pixels.
template <class Shader>
struct CursorPlane {
    using Cursor = typename Shader::Cursor;

    [[gnu::always_inline]] static Cursor packed(const Planes& planes, std::int32_t Gradient::*part) {
        return Shader::pack(for_values<Shader>([&](std::size_t i) { return planes.values[i].*part; }).data());
    }

    [[gnu::always_inline]] CursorPlane(const Planes& planes, std::int32_t top)
        : across{packed(planes, &Gradient::across)}, down{packed(planes, &Gradient::down)},
          row_start{packed(planes, &Gradient::start) + times(down, top - planes.row)} {}

    Cursor across;
    Cursor down;
    Cursor row_start; ///< At x = 0 in the top row.
};

template <class Shader>
void fill_shape(const Surface& surface, const Polygon& polygon, const Planes& planes, Shape& shape) {
    const CursorPlane<Shader> plane{planes, shape.top};
    Shader::with_loop(polygon.paint, [&] [[gnu::always_inline]] (const auto loop) {
        const auto across = plane.across;
        auto row_start = plane.row_start;
        for_each_row(surface, shape,
                     [&] [[gnu::always_inline]] (std::uint16_t * line, std::int32_t x, std::int32_t count) {
                         if (count > 0) [[likely]] {
                             loop(line + x, count, row_start + across * static_cast<std::uint32_t>(x),
                                  across);
                         }
                         row_start = row_start + plane.down;
                     });
    });
}

template <class Shader>
[[gnu::noinline]] void fill_affine_spans(const Surface& surface, const Polygon& polygon, const Planes& planes,
                                         const Span* span, const Span* end) {
    Batch<Shader> batch{polygon.paint};
    auto* next = batch.first();
    const std::int32_t top = span->y;
    const CursorPlane<Shader> plane{planes, top};
    do {
        batch.add(next, {surface.pixels + std::ptrdiff_t{span->y} * surface.stride + span->left,
                         span->right - span->left,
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
template <class Shader>
[[gnu::noinline]] void fill_level_spans(const Surface& surface, const Polygon& polygon, const Planes& planes,
                                        const Span* span, const Span* end) {
    Batch<Shader> batch{polygon.paint};
    auto* next = batch.first();
    do {
        const std::int32_t x = span->left;
        const std::int32_t y = span->y - planes.row;
        const Depth depth{planes.nearness.start + planes.nearness.down * y};
        const auto from = for_values<Shader>([&](std::size_t i) {
            const Gradient& plane = planes.values[i];
            return planes.base[i] + depth(plane.start + plane.across * x + plane.down * y, planes);
        });
        const auto step =
            for_values<Shader>([&](std::size_t i) { return depth(planes.values[i].across, planes); });
        batch.add(next, {surface.pixels + std::ptrdiff_t{span->y} * surface.stride + x, span->right - x,
                         Shader::pack(from.data()), Shader::pack(step.data())});
    } while (++span != end);
    batch.finish(next);
}

/// Finds exact values at the ends of each run.
template <class Shader, bool Clamped>
[[gnu::noinline]] void fill_perspective_spans(const Surface& surface, const Polygon& polygon,
                                              const Planes& planes, const Span* span, const Span* end) {
    Batch<Shader> batch{polygon.paint};
    auto* next = batch.first();
    const RunLengths longest_run{planes.nearness.across};
    do {
        const std::int32_t y = span->y - planes.row;
        const std::int32_t row_nearness = planes.nearness.start + planes.nearness.down * y;
        const auto row_heights = for_values<Shader>(
            [&](std::size_t i) { return planes.values[i].start + planes.values[i].down * y; });
        std::uint16_t* const line = surface.pixels + std::ptrdiff_t{span->y} * surface.stride;
        const auto sample = [&] [[gnu::always_inline]] (const Depth& depth, std::int32_t x) {
            return for_values<Shader>([&](std::size_t i) {
                const std::int32_t value =
                    planes.base[i] + depth(row_heights[i] + planes.values[i].across * x, planes);
                return Clamped ? smaller(larger(value, planes.least[i]), planes.most[i]) : value;
            });
        };
        std::int32_t x = span->left;
        Depth depth{row_nearness + planes.nearness.across * x};
        auto from = sample(depth, x);
        // The last run ends on the span's last pixel: the next one may lie beyond the horizon.
        const std::int32_t last = span->right - 1;
        do {
            const std::int32_t length = smaller(last - x, longest_run(depth));
            next->pixels = line + x;
            next->cursor = Shader::pack(from.data());
            x += length;
            next->count = x == last ? length + 1 : length;
            depth = Depth{row_nearness + planes.nearness.across * x};
            const auto to = sample(depth, x);
            const std::int32_t share = small_reciprocals[static_cast<std::size_t>(length)];
            const auto step = for_values<Shader>([&](std::size_t i) {
                const std::int32_t rounded_down = multiply_high((to[i] - from[i]) << 1, share);
                // Rounded towards 0 where it must never overshoot.
                return Clamped || Shader::value_count > 2 ? rounded_down - (rounded_down >> 31)
                                                          : rounded_down;
            });
            next->step = Shader::pack(step.data());
            batch.advance(next);
            from = to;
        } while (x != last);
    } while (++span != end);
    batch.finish(next);
}

template <class Shader>
void fill_spans(const Surface& surface, const Polygon& polygon, const Planes& planes, const Span* span,
                const Span* end) {
    // Over a longer run, the rounding of a shade's steps could add up to a level.
    constexpr int longest_level_run = 480;
    if (planes.mapping == Mapping::affine) {
        fill_affine_spans<Shader>(surface, polygon, planes, span, end);
    } else if (planes.mapping == Mapping::level && surface.size.width <= longest_level_run) {
        fill_level_spans<Shader>(surface, polygon, planes, span, end);
    } else {
        (planes.clamped ? fill_perspective_spans<Shader, true>
                        : fill_perspective_spans<Shader, false>)(surface, polygon, planes, span, end);
    }
}

template <class Shader>
inline constexpr Filler filler_of{fill_shape<Shader>, fill_spans<Shader>};

/// `count` may be 0 or less.
[[gnu::always_inline]] inline void fill_pixels(std::uint16_t* pixels, std::int32_t count,
                                               std::uint32_t pair) {
    constexpr std::uint32_t longest_short = 24;
    if (static_cast<std::uint32_t>(count - 1) < longest_short) [[likely]] {
        loops::fill_short(pixels, count, pair);
    } else if (count > 0) {
        loops::fill_long(pixels, count, pair);
    }
}

[[gnu::hot]] inline void fill_flat_shape(const Surface& surface, const Polygon& polygon, const Planes& planes,
                                         Shape& shape) {
    // The short loop keeps up with the bus only for so many pixels. This guesses at the widest row.
    constexpr std::int32_t widest_short = 40 << 16;
    const Trapezoid& last = shape.last[-1];
    if (larger(shape.first->right - shape.first->left, last.right - last.left) > widest_short ||
        last.rows > 48) [[unlikely]] {
        paint_spans(surface, polygon, planes, shape);
        return;
    }
    const std::uint32_t pair = polygon.paint.pixel * 0x10001U;
    Lines lines{surface, shape.top};
    const Trapezoid* part = shape.first;
    do {
        loops::fill_rows(lines, *part, pair);
    } while (++part != shape.last);
}

[[gnu::hot]] inline void fill_flat_triangles(const Surface& surface, const FlatTriangle* triangle,
                                             const FlatTriangle* end) {
    do {
        const SortedTriangle& corners = triangle->corners;
        Lines lines{surface, first_pixel(corners.top->y)};
        const std::uint32_t pair = triangle->pixel * 0x10001U;
        corners.for_each_part(short_edge, [&] [[gnu::always_inline]] (const Trapezoid& part) {
            loops::fill_rows(lines, part, pair);
        });
    } while (++triangle != end);
}

inline void fill_colour(const Surface& surface, std::uint16_t pixel, std::span<const Span> spans) {
    const std::uint32_t pair = pixel * 0x10001U;
    const std::ptrdiff_t stride = surface.stride;
    std::uint16_t* const pixels = surface.pixels;
    for (const Span& span : spans) {
        fill_pixels(pixels + span.y * stride + span.left, span.right - span.left, pair);
    }
}

inline void fill_flat_spans(const Surface& surface, const Polygon& polygon, const Planes& /*planes*/,
                            const Span* span, const Span* end) {
    fill_colour(surface, polygon.paint.pixel, {span, end});
}

inline constexpr Filler flat_filler{fill_flat_shape, fill_flat_spans};

} // namespace daub::raster

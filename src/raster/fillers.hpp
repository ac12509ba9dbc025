// Joins a shader to the rows or spans that it paints.
#pragma once

#include "raster/format.hpp"
#include "raster/perspective.hpp"
#include "raster/shaders.hpp"

namespace daub::raster {

/// A shader's cursor as a plane over the pixels.
template <class Shader>
struct AffineCursor {
    using Cursor = typename Shader::Cursor;

    [[gnu::always_inline]] AffineCursor(const Polygon& polygon, std::int32_t slip, std::int32_t top) {
        const auto [a, b, c] = basis_corners(polygon);
        const Basis basis{a->point, b->point, c->point, slip};
        std::array<std::int32_t, Shader::value_count> at_anchor{};
        std::array<std::int32_t, Shader::value_count> across_values{};
        std::array<std::int32_t, Shader::value_count> down_values{};
#pragma GCC unroll 5
        for (std::size_t i = 0; i < Shader::value_count; ++i) {
            const Gradient gradient = basis(a->values[i], b->values[i], c->values[i]);
            at_anchor[i] = gradient.at_anchor;
            across_values[i] = gradient.across;
            down_values[i] = gradient.down;
        }
        across = Shader::pack(across_values.data());
        down = Shader::pack(down_values.data());
        row_start = Shader::pack(at_anchor.data()) + times(across, -basis.anchor().x) +
                    times(down, top - basis.anchor().y);
    }

    Cursor row_start; ///< At x = 0 in the top row.
    Cursor across;
    Cursor down;
};

template <class Shader>
void fill_rows(const Surface& surface, const Polygon& polygon, const Row* rows, std::int32_t top,
               std::int32_t bottom, std::int32_t slip) {
    AffineCursor<Shader> plane{polygon, slip, top};
    const Shader shader{polygon.paint};
    const std::ptrdiff_t stride = surface.stride;
    std::ptrdiff_t line = top * stride;
    std::uint16_t* const pixels = surface.pixels;
    for (const Row* row = rows + top; row != rows + bottom; ++row) {
        const std::int32_t left = row->left >> 16;
        if (const std::int32_t count = (row->right >> 16) - left; count > 0) {
            shader.paint(pixels + line + left, count,
                         plane.row_start + plane.across * static_cast<std::uint32_t>(left), plane.across);
        }
        plane.row_start = plane.row_start + plane.down;
        line += stride;
    }
}

/// Gathers affine runs and paints them in batches, so that the pixel loop has the registers to itself.
template <class Shader>
class RunBatch {
public:
    using Cursor = typename Shader::Cursor;

    struct Run {
        std::uint16_t* pixels;
        std::int32_t count;
        Cursor cursor;
        Cursor step;
    };

    using Runs = std::array<Run, 640 / sizeof(Run)>;

    RunBatch(const Paint& paint, Runs& runs) : paint_{paint}, runs_{runs}, next_{runs.data()} {}

    [[gnu::always_inline]] void add(const Run& run) {
        *next_++ = run;
        if (next_ == runs_.data() + runs_.size()) [[unlikely]] {
            flush();
        }
    }

    [[gnu::always_inline]] void flush() {
        paint_runs(paint_, runs_.data(), next_);
        next_ = runs_.data();
    }

private:
    [[gnu::noinline]] static void paint_runs(const Paint& paint, const Run* run, const Run* end) {
        const Shader shader{paint};
        for (; run != end; ++run) {
            shader.paint(run->pixels, run->count, run->cursor, run->step);
        }
    }

    const Paint& paint_;
    Runs& runs_;
    Run* next_;
};

/// The longest run whose affine values stay within about a pixel of the true ones. That error is
/// length^2 x nearness_across / (4 x nearness).
inline std::int32_t longest_run(int across_zeros, std::int32_t nearness) {
    const int bits = (across_zeros - leading_zeros(static_cast<std::uint32_t>(nearness | 1)) + 2) >> 1;
    return 1 << std::clamp(bits, 1, 7);
}

template <class Shader>
void fill_spans(const Surface& surface, const Polygon& polygon, std::span<const Span> spans,
                Mapping mapping) {
    constexpr std::size_t value_count = Shader::value_count;
    typename RunBatch<Shader>::Runs runs; // NOLINT(*-member-init): written before it is read.
    RunBatch<Shader> batch{polygon.paint, runs};
    const auto first_of = [&](const Span& span) {
        return surface.pixels + std::ptrdiff_t{span.y} * surface.stride + span.left;
    };

    if (!mapping.perspective) {
        const AffineCursor<Shader> plane{polygon, mapping.slip, 0};
        for (const Span& span : spans) {
            batch.add({first_of(span), span.right - span.left,
                       plane.row_start + plane.across * static_cast<std::uint32_t>(span.left) +
                           plane.down * static_cast<std::uint32_t>(span.y),
                       plane.across});
        }
        batch.flush();
        return;
    }

    const Perspective<value_count> exact{polygon};
    const auto base = Shader::pack(exact.base().data());
    const int across_zeros = leading_zeros(magnitude_bits(exact.nearness_across()) | 1U);
    for (const Span& span : spans) {
        std::uint16_t* pixels = first_of(span);
        auto heights = exact.at(span.left, span.y);
        auto from = exact.sample(heights);
        // The last run ends on the span's last pixel: the next one may lie beyond the horizon.
        for (std::int32_t to_last = span.right - span.left - 1;;) {
            const std::int32_t longest = longest_run(across_zeros, heights.nearness);
            const bool last = to_last <= longest + (longest >> 2);
            const std::int32_t length = last ? to_last : longest;
            exact.advance(heights, length);
            const auto to = exact.sample(heights);
            const std::int32_t share = small_reciprocals[static_cast<std::size_t>(length)];
            std::array<std::int32_t, value_count> step{};
#pragma GCC unroll 5
            for (std::size_t i = 0; i < value_count; ++i) {
                step[i] = multiply_high((to[i] - from[i]) << 1, share);
            }
            batch.add({pixels, length + (last ? 1 : 0), base + Shader::pack(from.data()),
                       Shader::pack(step.data())});
            if (last) {
                break;
            }
            pixels += length;
            to_last -= length;
            from = to;
        }
    }
    batch.flush();
}

template <class Shader>
inline constexpr Filler filler_of{fill_rows<Shader>, fill_spans<Shader>};

inline void fill_flat_rows(const Surface& surface, const Polygon& polygon, const Row* rows, std::int32_t top,
                           std::int32_t bottom, std::int32_t /*slip*/) {
    const std::uint32_t pair = polygon.paint.pixel * 0x10001U;
    const std::ptrdiff_t stride = surface.stride;
    std::uint16_t* line = surface.pixels + top * stride;
    for (const Row* row = rows + top;; line += stride) {
        const std::int32_t left = row->left >> 16;
        if (const std::int32_t count = (row->right >> 16) - left; count > 0) {
            isa::fill_pixels(line + left, count, pair);
        }
        if (++row == rows + bottom) {
            break;
        }
    }
}

inline void fill_colour(const Surface& surface, std::uint16_t pixel, std::span<const Span> spans) {
    const std::uint32_t pair = pixel * 0x10001U;
    const std::ptrdiff_t stride = surface.stride;
    std::uint16_t* const pixels = surface.pixels;
    for (const Span& span : spans) {
        isa::fill_pixels(pixels + span.y * stride + span.left, span.right - span.left, pair);
    }
}

inline void fill_flat_spans(const Surface& surface, const Polygon& polygon, std::span<const Span> spans,
                            Mapping /*mapping*/) {
    fill_colour(surface, polygon.paint.pixel, spans);
}

inline constexpr Filler flat_filler{fill_flat_rows, fill_flat_spans};

} // namespace daub::raster

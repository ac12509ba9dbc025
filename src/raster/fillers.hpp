// Makes a Filler of a shader, and fills in one colour.
#pragma once

#include "raster/displays.hpp"
#include "raster/paint.hpp"
#include "raster/runs.hpp"

namespace daub::raster {

template <class Pixel, class Visit>
[[gnu::always_inline]] inline void for_each_row(const Surface& surface, const Shape& shape, Visit visit) {
    Lines<Pixel> lines{surface, shape.top};
    const Trapezoid* part = shape.first;
    do {
        lines.for_each_row(*part, visit);
    } while (++part != shape.last);
}

template <class Shader>
void fill_shape(const Surface& surface, const Polygon& polygon, const Planes& planes, Shape& shape) {
    using Pixel = typename Shader::Pixel;
    const CursorPlane<typename Shader::Packing> plane{planes, shape.top};
    Shader::with_loop(surface, polygon.paint, [&] [[gnu::always_inline]] (const auto loop) {
        const auto across = plane.across;
        auto row_start = plane.row_start;
        for_each_row<Pixel>(
            surface, shape, [&] [[gnu::always_inline]] (Pixel * line, std::int32_t x, std::int32_t count) {
                if (count > 0) [[likely]] {
                    loop(line + x, count, row_start + across * static_cast<std::uint32_t>(x), across);
                }
                row_start = row_start + plane.down;
            });
    });
}

template <class Shader, class Packing = typename Shader::Packing, class Place = typename Shader::Pixel*>
void paint_runs(const Job<Packing, Place>& job, Run<Packing, Place>* first, Run<Packing, Place>* end) {
    Shader::with_loop(job.surface, job.paint, [first, end] [[gnu::always_inline]] (const auto loop) {
        const Run<Packing, Place>* run = first;
        do {
            loop(run->place, run->count, run->cursor, run->step);
        } while (++run != end);
    });
}

template <class Shader>
void fill_spans(const Surface& surface, const Polygon& polygon, const Planes& planes, const Span* span,
                const Span* end) {
    cut_spans(
        Job<typename Shader::Packing, typename Shader::Pixel*>{surface, polygon.paint, paint_runs<Shader>},
        planes, span, end);
}

template <class Shader>
inline constexpr Filler filler_of{fill_shape<Shader>, fill_spans<Shader>};

/// Half the code, and slower on small polygons.
template <class Shader>
inline constexpr Filler span_filler_of{paint_spans, fill_spans<Shader>};

// NOLINTBEGIN(readability-static-accessed-through-instance): indexed8's are not static.
template <Encoding To>
std::uint32_t stored_values(const Surface& surface, std::int32_t red, std::int32_t green, std::int32_t blue) {
    return Display<To>::store(Display<To>{surface}.from_values(red, green, blue));
}

template <Encoding To>
std::uint32_t stored_colour(const Surface& surface, Colour colour) {
    return Display<To>::store(Display<To>{surface}.from_colour(colour));
}
// NOLINTEND(readability-static-accessed-through-instance)

/// For rows of up to about 40 pixels.
template <Encoding To>
[[gnu::always_inline]] inline void fill_rows(const Display<To>& display, Lines<PixelOf<To>>& lines,
                                             const Trapezoid& part, std::uint32_t pixel) {
    if constexpr (sizeof(PixelOf<To>) == 2) {
        loops::fill_rows(lines, part, pixel * 0x10001U);
    } else {
        lines.for_each_row(part, [&](PixelOf<To>* line, std::int32_t left, std::int32_t count) {
            if (count > 0) {
                display.fill(line + left, count, pixel);
            }
        });
    }
}

template <Encoding To>
[[gnu::hot]] void fill_flat_shape(const Surface& surface, const Polygon& polygon, const Planes& planes,
                                  Shape& shape) {
    // The short loop keeps up with the bus only for so many pixels. This guesses at the widest row.
    constexpr std::int32_t widest_short = 40 << 16;
    const Trapezoid& last = shape.last[-1];
    if (larger(shape.first->right - shape.first->left, last.right - last.left) > widest_short ||
        last.rows > 48) [[unlikely]] {
        paint_spans(surface, polygon, planes, shape);
        return;
    }
    const Display<To> display{surface};
    const std::uint32_t pixel = polygon.paint.pixel;
    Lines<PixelOf<To>> lines{surface, shape.top};
    const Trapezoid* part = shape.first;
    do {
        fill_rows(display, lines, *part, pixel);
    } while (++part != shape.last);
}

template <Encoding To>
[[gnu::hot]] void fill_flat_triangles(const Surface& surface, const FlatTriangle* triangle,
                                      const FlatTriangle* end) {
    const Display<To> display{surface};
    do {
        const SortedTriangle& corners = triangle->corners;
        Lines<PixelOf<To>> lines{surface, first_pixel(corners.top->y)};
        const std::uint32_t pixel = triangle->pixel;
        corners.for_each_part(short_edge, [&] [[gnu::always_inline]] (const Trapezoid& part) {
            fill_rows(display, lines, part, pixel);
        });
    } while (++triangle != end);
}

template <Encoding To>
[[gnu::noinline]] void fill_colour(const Surface& surface, std::uint32_t pixel, std::span<const Span> spans) {
    const Display<To> display{surface};
    const std::ptrdiff_t stride = surface.stride;
    auto* const pixels = static_cast<PixelOf<To>*>(surface.pixels);
    for (const Span& span : spans) {
        display.fill(pixels + span.y * stride + span.left, span.right - span.left, pixel);
    }
}

template <Encoding To>
void fill_flat_spans(const Surface& surface, const Polygon& polygon, const Planes& /*planes*/,
                     const Span* span, const Span* end) {
    fill_colour<To>(surface, polygon.paint.pixel, {span, end});
}

} // namespace daub::raster

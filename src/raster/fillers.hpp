// Makes a Filler of a shader, and fills in one colour.
#pragma once

#include "raster/paint.hpp"
#include "raster/patches.hpp"
#include "raster/shaders.hpp"

namespace daub::raster {

template <class Shader>
[[gnu::always_inline]] inline auto sweep_of(const Surface& surface, const Planes& planes, const Rows& rows) {
    using Packing = typename Shader::Packing;
    const CursorPlane<Packing> plane{planes, rows.top};
    return Sweep<typename Shader::Pixel, typename Packing::Cursor>{
        plane.across, plane.down, plane.row_start, {surface, rows.top}, rows};
}

template <class Shader>
void fill_rows(const Surface& surface, const Polygon& polygon, const Planes& planes, const Rows& rows) {
    const auto sweep = sweep_of<Shader>(surface, planes, rows);
    Shader::with_loop(surface, polygon.paint,
                      [&] [[gnu::always_inline]] (const auto loop) { sweep.run(loop); });
}

/// For opaque texels on a 16-bit display, from a texture of a width that has no loop of its own.
template <Encoding To, class Source>
[[gnu::noinline]] void fill_rows_of_any_width(const Surface& surface, const Polygon& polygon,
                                              const Planes& planes, const Rows& rows) {
    const Texels& texture = polygon.paint.texture;
    sweep_of<TextureShader<To, Source, Opaque>>(surface, planes, rows)
        .run([source = Source{texture},
              sample = Sampler<typename Source::Texel>{texture}] [[gnu::always_inline]] (
                 std::uint16_t * pixels, std::int32_t count, TexelCursor cursor, TexelCursor step) {
            source.copy(pixels, count, cursor, step, sample);
        });
}

/// For opaque texels.
template <Encoding To, class Source>
void fill_texel_rows(const Surface& surface, const Polygon& polygon, const Planes& planes, const Rows& rows) {
    using Shader = TextureShader<To, Source, Opaque>;
    if constexpr (!has_cache && To == Encoding::indexed8) {
        // Fast RAM has no room for a second copy of the loops.
        paint_spans(surface, polygon, planes, rows);
    } else if constexpr (!loops::has_sweeps || sizeof(PixelOf<To>) != 2) {
        fill_rows<Shader>(surface, polygon, planes, rows);
    } else if (!sweep_texels<Source>(sweep_of<Shader>(surface, planes, rows), polygon.paint.texture)) {
        fill_rows_of_any_width<To, Source>(surface, polygon, planes, rows);
    }
}

template <class Shader, class Cursor = typename Shader::Packing::Cursor,
          class Place = typename Shader::Pixel*>
void paint_runs(const Job<Cursor, Place>& job, Run<Cursor, Place>* first, Run<Cursor, Place>* end) {
    Shader::with_loop(job.surface, job.paint, [first, end] [[gnu::always_inline]] (const auto loop) {
        const Run<Cursor, Place>* run = first;
        do {
            loop(run->place, run->count, run->cursor, run->step);
        } while (++run != end);
    });
}

template <class Shader>
void fill_spans(const Surface& surface, const Polygon& polygon, const Planes& planes, const Span* span,
                const Span* end) {
    using Packing = typename Shader::Packing;
    const Job<typename Packing::Cursor, typename Shader::Pixel*> job{surface, polygon.paint,
                                                                     paint_runs<Shader>};
    if constexpr (std::is_same_v<typename Packing::Cursor, TexelCursor>) {
        cut_texel_spans<std::is_same_v<Packing, ShadePacking>, Shader::is_doubled>(job, planes, span, end);
    } else {
        cut_spans<Packing>(job, planes, span, end);
    }
}

template <class Shader>
inline constexpr Filler filler_of{fill_rows<Shader>, fill_spans<Shader>};

template <Encoding To, class Source>
inline constexpr Filler texel_filler_of{fill_texel_rows<To, Source>,
                                        fill_spans<TextureShader<To, Source, Opaque>>};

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
[[gnu::always_inline]] inline void fill_trapezoid(const Display<To>& display, Lines<PixelOf<To>>& lines,
                                                  const Trapezoid& part, std::uint32_t pixel) {
    if constexpr (sizeof(PixelOf<To>) == 2) {
        loops::fill_trapezoid(lines, part, pixel * 0x10001U);
    } else {
        lines.for_each_row(
            part, [&] [[gnu::always_inline]] (PixelOf<To> * line, std::int32_t left, std::int32_t count) {
                if (count > 0) {
                    display.fill(line + left, count, pixel);
                }
            });
    }
}

template <Encoding To>
[[gnu::hot]] void fill_flat_rows(const Surface& surface, const Polygon& polygon, const Planes& /*planes*/,
                                 const Rows& rows) {
    const Display<To> display{surface};
    const std::uint32_t pixel = polygon.paint.pixel;
    Lines<PixelOf<To>>{surface, rows.top}.for_each_row(
        rows, [&] [[gnu::always_inline]] (PixelOf<To> * line, std::int32_t left, std::int32_t count) {
            if (count > 0) [[likely]] {
                display.fill(line + left, count, pixel);
            }
        });
}

template <Encoding To>
[[gnu::hot]] void fill_flat_triangles(const Surface& surface, const FlatTriangle* triangle,
                                      const FlatTriangle* end) {
    const Display<To> display{surface};
    do {
        const SortedTriangle& corners = triangle->corners;
        Lines<PixelOf<To>> lines{surface, first_pixel(corners.top->y)};
        const std::uint32_t pixel = triangle->pixel;
        corners.for_each_part([&] [[gnu::always_inline]] (const Trapezoid& part) {
            fill_trapezoid(display, lines, part, pixel);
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

#include <daub/debug_views.hpp>

#include "raster/paint.hpp"

namespace daub {
namespace {

using raster::Polygon;
using raster::Span;

/// Paints one span of a polygon. `line` is the first pixel of its row.
using SpanPainter = void (*)(std::uint16_t* line, const Polygon& polygon, Span span);

void paint_turn(std::uint16_t* line, const Polygon& polygon, Span span) {
    const std::uint32_t place = polygon.serial % 96;
    const std::uint32_t gain = place % 2 == 0 ? 8 : 6;
    std::array<std::uint8_t, 4> blue_green_red_blue{};
    blue_green_red_blue[place / 32] = static_cast<std::uint8_t>((31 - place % 32) * gain);
    blue_green_red_blue[place / 32 + 1] = static_cast<std::uint8_t>(place % 32 * gain);
    const auto [early_blue, green, red, late_blue] = blue_green_red_blue;
    std::fill(line + span.left, line + span.right,
              Colour{red, green, std::max(early_blue, late_blue)}.to_rgb565());
}

void add_step(std::uint16_t* line, const Polygon& /*polygon*/, Span span) {
    for (std::uint16_t* pixel = line + span.left; pixel != line + span.right; ++pixel) {
        *pixel = static_cast<std::uint16_t>(*pixel + overdraw_step);
    }
}

/// A pixel is on the outline if the polygon misses one of its four neighbours. The span cannot tell, as it
/// also ends where the polygon is hidden or leaves the surface.
void paint_outline(std::uint16_t* line, const Polygon& polygon, Span span) {
    std::array<raster::Row, 4> rows{};
    const raster::Rect extent = polygon.extent();
    if (span.y > extent.top && span.y + 1 < extent.bottom) {
        raster::trace(polygon, rows.data(), span.y - 1, 3);
    }
    const std::int32_t left = std::max({rows[0].left >> 16, (rows[1].left >> 16) + 1, rows[2].left >> 16});
    const std::int32_t right =
        std::min({rows[0].right >> 16, (rows[1].right >> 16) - 1, rows[2].right >> 16});
    for (std::int32_t x = span.left; x < span.right; ++x) {
        line[x] = (left <= x && x < right ? Colour{32, 32, 32} : white).to_rgb565();
    }
}

std::uint16_t* line_of(const Surface& surface, std::int32_t y) {
    return static_cast<std::uint16_t*>(surface.pixels) + std::ptrdiff_t{y} * surface.stride;
}

template <SpanPainter Paint>
void paint_spans(const Surface& surface, const Polygon& polygon, const raster::Planes& /*planes*/,
                 const Span* first, const Span* end) {
    for (const Span& span : std::span{first, end}) {
        Paint(line_of(surface, span.y), polygon, span);
    }
}

void clear_to_colour(const Surface& surface, std::uint32_t pixel, std::span<const Span> spans) {
    for (const Span& span : spans) {
        std::fill_n(line_of(surface, span.y) + span.left, span.right - span.left,
                    static_cast<std::uint16_t>(pixel));
    }
}

void clear_to_zero(const Surface& surface, std::uint32_t /*pixel*/, std::span<const Span> spans) {
    clear_to_colour(surface, 0, spans);
}

template <SpanPainter Paint>
constexpr raster::Filler filler{raster::paint_spans, paint_spans<Paint>};

template <auto Clear>
constexpr raster::Basics basics{
    .encode_values = nullptr,
    .encode = [](const Surface& /*surface*/, Colour colour) -> std::uint32_t { return colour.to_rgb565(); },
    .flat_triangles = nullptr,
    .clear = Clear,
    .shows_polygons = true};

constexpr PixelFormatFor<std::uint16_t> debug_format(const raster::Filler* loops, const raster::Basics* own) {
    return {{Encoding::rgb565,
             Encoding::rgb565,
             Effects::all,
             own,
             loops,
             loops,
             {loops, loops},
             {loops, loops},
             &geometry::effect_hooks,
             &geometry::lamplight,
             {}}};
}

} // namespace

constexpr PixelFormatFor<std::uint16_t> rgb565_draw_order =
    debug_format(&filler<paint_turn>, &basics<clear_to_colour>);
constexpr PixelFormatFor<std::uint16_t> rgb565_overdraw =
    debug_format(&filler<add_step>, &basics<clear_to_zero>);
constexpr PixelFormatFor<std::uint16_t> rgb565_wireframe =
    debug_format(&filler<paint_outline>, &basics<clear_to_colour>);

} // namespace daub

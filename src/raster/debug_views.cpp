#include <daub/debug_views.hpp>

#include "raster/edges.hpp"
#include "raster/format.hpp"

namespace daub {
namespace {

using raster::Polygon;
using raster::Row;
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
    Polygon raised = polygon;
    for (raster::Corner& corner : std::span{raised.corners}.first(static_cast<std::size_t>(raised.count))) {
        corner.point.y -= (span.y - 1) << raster::subpixel_bits;
    }
    std::array<Row, 3> rows{};
    raster::trace(raised, rows.data(), 0, 3);
    const auto [above, own, below] = rows;
    const std::int32_t left = std::max({above.left >> 16, (own.left >> 16) + 1, below.left >> 16});
    const std::int32_t right = std::min({above.right >> 16, (own.right >> 16) - 1, below.right >> 16});
    for (std::int32_t x = span.left; x < span.right; ++x) {
        line[x] = (left <= x && x < right ? Colour{32, 32, 32} : white).to_rgb565();
    }
}

std::uint16_t* line_of(const Surface& surface, std::int32_t y) {
    return surface.pixels + std::ptrdiff_t{y} * surface.stride;
}

template <SpanPainter Paint>
void paint_rows(const Surface& surface, const Polygon& polygon, const Row* rows, std::int32_t top,
                std::int32_t bottom, std::int32_t /*slip*/) {
    for (std::int32_t y = top; y < bottom; ++y) {
        const Span span{static_cast<std::int16_t>(rows[y].left >> 16),
                        static_cast<std::int16_t>(rows[y].right >> 16), y};
        if (span.left < span.right) {
            Paint(line_of(surface, y), polygon, span);
        }
    }
}

template <SpanPainter Paint>
void paint_spans(const Surface& surface, const Polygon& polygon, std::span<const Span> spans,
                 raster::Mapping /*mapping*/) {
    for (const Span& span : spans) {
        Paint(line_of(surface, span.y), polygon, span);
    }
}

void clear_to_colour(const Surface& surface, std::uint16_t pixel, std::span<const Span> spans) {
    for (const Span& span : spans) {
        std::fill_n(line_of(surface, span.y) + span.left, span.right - span.left, pixel);
    }
}

void clear_to_zero(const Surface& surface, std::uint16_t /*pixel*/, std::span<const Span> spans) {
    clear_to_colour(surface, 0, spans);
}

template <SpanPainter Paint>
constexpr PixelFormat debug_format(decltype(PixelFormat::clear) clear) {
    PixelFormat format{};
    for (raster::Filler& filler : format.fillers) {
        filler.rows = paint_rows<Paint>;
        filler.spans = paint_spans<Paint>;
    }
    format.clear = clear;
    return format;
}

} // namespace

constexpr PixelFormat rgb565_draw_order = debug_format<paint_turn>(clear_to_colour);
constexpr PixelFormat rgb565_overdraw = debug_format<add_step>(clear_to_zero);
constexpr PixelFormat rgb565_wireframe = debug_format<paint_outline>(clear_to_colour);

} // namespace daub

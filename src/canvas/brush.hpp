// Paints areas in one ink, as batches of spans.
#pragma once

#include "canvas/target.hpp"
#include "raster/plan.hpp"

namespace daub::canvas {

class Brush {
public:
    /// `blended` is null for solid ink.
    Brush(const Canvas& canvas, Colour colour, raster::Polygon* blended);

    /// Paints what is visible of it. With blended ink, areas may overlap only if a flush comes between.
    void add(const Area& area);

    void flush();

    [[nodiscard]] std::uint32_t pixel() const { return pixel_; }
    [[nodiscard]] const Target& target() const { return target_; }
    [[nodiscard]] bool blends() const { return blended_ != nullptr; }

private:
    static constexpr std::ptrdiff_t room = 96;

    Target target_;
    std::uint32_t pixel_;
    raster::Polygon* blended_;
    std::array<raster::Span, room> spans_;
    raster::Span* next_ = spans_.data();
};

/// Apart, so that solid ink needs no plan on the stack.
[[gnu::noinline]] Effects with_blending_brush(const Canvas& canvas, const Ink& ink, auto draw) {
    raster::Plan plan;
    raster::Polygon polygon;
    const Effects missing =
        plan.make(canvas.band(), {}, {.blend = ink.blend, .alpha = ink.alpha}, polygon.paint);
    if (!any(missing)) {
        Brush brush{canvas, ink.colour, &polygon};
        draw(brush);
        brush.flush();
    }
    return missing;
}

/// Calls draw(brush), unless it gives effects that the format lacks.
Effects with_brush(const Canvas& canvas, const Ink& ink, auto draw) {
    if (ink.blend != Blend::replace) {
        return with_blending_brush(canvas, ink, draw);
    }
    Brush brush{canvas, ink.colour, nullptr};
    draw(brush);
    brush.flush();
    return Effects::none;
}

} // namespace daub::canvas

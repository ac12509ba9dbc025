// Small solid glyphs, stored pixel by pixel. Their rows are too short to repay a span's set-up.
#pragma once

#include "canvas/font_format.hpp"
#include <daub/surface.hpp>

namespace daub::canvas {

class Stamp {
public:
    Stamp(const Surface& band, std::uint32_t pixel, int scale);

    /// Whether it can paint this band at this scale, and faster than spans would.
    [[nodiscard]] bool is_usable() const { return press_ != nullptr; }

    /// The glyph's top left corner is at (x, y), and all of it is inside the band.
    void press(std::span<const InkBox> boxes, int x, int y) const { press_(*this, boxes, y * stride_ + x); }

private:
    template <int Scale>
    static void press_pixels(const Stamp& stamp, std::span<const InkBox> boxes, std::ptrdiff_t corner);
    static void press_pairs(const Stamp& stamp, std::span<const InkBox> boxes, std::ptrdiff_t corner);

    void* pixels_;
    std::ptrdiff_t stride_;
    std::uint32_t pixel_;
    int scale_;
    void (*press_)(const Stamp&, std::span<const InkBox>, std::ptrdiff_t) = nullptr;
};

} // namespace daub::canvas

#include "canvas/stamp.hpp"

namespace daub::canvas {

Stamp::Stamp(const Surface& band, std::uint32_t pixel, int scale)
    : pixels_{band.pixels}, stride_{band.stride}, pixel_{pixel}, scale_{scale} {
    if (scale > 2) {
        return;
    }
    if (band.pixel_bytes() == 2) {
        press_ = scale == 1 ? press_pixels<1> : press_pixels<2>;
    } else if (band.pixel_bytes() == 1 && (reinterpret_cast<std::uintptr_t>(pixels_) & 1) == 0 &&
               (stride_ & 1) == 0) {
        press_ = press_pairs;
    }
}

template <int Scale>
void Stamp::press_pixels(const Stamp& stamp, std::span<const InkBox> boxes, std::ptrdiff_t corner) {
    std::uint16_t* const pixels = static_cast<std::uint16_t*>(stamp.pixels_) + corner;
    const auto pixel = static_cast<std::uint16_t>(stamp.pixel_);
    const std::ptrdiff_t stride = stamp.stride_;
    for (const InkBox& box : boxes) {
        // Most boxes are upright strokes, so the inner loop goes down. None is empty.
        std::ptrdiff_t column = (box.y * stride + box.x) * Scale;
        const std::ptrdiff_t end = column + std::ptrdiff_t{box.width} * Scale;
        const int rows = box.height * Scale;
        do {
            std::ptrdiff_t at = column;
            int left = rows;
            do {
                std::fill_n(pixels + at, Scale, pixel);
                at += stride;
            } while (--left != 0);
            column += Scale;
        } while (column != end);
    }
}

/// Stores no single byte. It is small and hot, so that a port can find room for it in fast RAM.
[[gnu::hot]] void Stamp::press_pairs(const Stamp& stamp, std::span<const InkBox> boxes,
                                     std::ptrdiff_t corner) {
    using Pair [[gnu::may_alias]] = std::uint16_t;
    const Stamp own = stamp;
    const std::uint32_t both = (own.pixel_ & 0xFF) * 0x101;
    for (const InkBox box : boxes) {
        std::ptrdiff_t x = corner + (box.y * own.stride_ + box.x) * own.scale_;
        const int rows = box.height * own.scale_;
        for (const std::ptrdiff_t end = x + std::ptrdiff_t{box.width} * own.scale_; x < end;
             x = (x | 1) + 1) {
            const std::uint32_t mask = ((x & 1) == 0 ? 0x00FFU : 0) | ((x | 1) < end ? 0xFF00U : 0);
            for (std::ptrdiff_t left = rows, at = x >> 1; left != 0; --left, at += own.stride_ >> 1) {
                Pair& pair = static_cast<Pair*>(own.pixels_)[at];
                pair = static_cast<Pair>((pair & ~mask) | (both & mask));
            }
        }
    }
}

} // namespace daub::canvas

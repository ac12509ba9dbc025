#pragma once

#include <daub/surface.hpp>

#include <cstdint>

namespace daub {

/// Clockwise.
enum class Turn : std::uint8_t { none, quarter, half, three_quarters };

/// A display's memory, and how an upright picture has to lie in it: mirrored left to right if need be, and
/// then turned. Surfaces and bands are in the memory's own rows. All else is in the upright picture's pixels.
struct Panel {
    /// Converts, so that a Size stands for a panel that is mounted upright.
    constexpr Panel(Size memory_size, Turn picture_turn = Turn::none, bool is_mirrored = false)
        : size{memory_size}, turn{picture_turn}, mirrored{is_mirrored} {}
    constexpr Panel(int width, int height) : Panel{Size{width, height}} {}

    /// Whether the picture's rows are the memory's columns.
    [[nodiscard]] constexpr bool is_transposed() const {
        return turn == Turn::quarter || turn == Turn::three_quarters;
    }

    /// Whether the picture's x, or its y, runs against the memory's axis on which it lies.
    [[nodiscard]] constexpr bool reverses_x() const { return (turn >= Turn::half) != mirrored; }
    [[nodiscard]] constexpr bool reverses_y() const { return turn == Turn::quarter || turn == Turn::half; }

    /// As the viewer sees it.
    [[nodiscard]] constexpr Size picture() const {
        return is_transposed() ? Size{size.height, size.width} : size;
    }

    /// Where part of the picture lies in the memory.
    [[nodiscard]] constexpr Rect to_memory(const Rect& rect) const {
        const int x = reverses_x() ? picture().width - rect.x - rect.width : rect.x;
        const int y = reverses_y() ? picture().height - rect.y - rect.height : rect.y;
        return is_transposed() ? Rect{y, x, rect.height, rect.width} : Rect{x, y, rect.width, rect.height};
    }

    Size size;
    Turn turn;
    bool mirrored;
};

} // namespace daub

// All that a game's rules know of the player.
#pragma once

#include <daub/surface.hpp>

#include <cstdint>

namespace shell {

/// Rules advance in fixed steps, however fast frames are drawn, so the same input gives the same game
/// everywhere.
inline constexpr int steps_per_second = 30;

/// A handheld's buttons, to which each back end binds its keys. `touch` is the stylus or the mouse button.
enum class Button : std::uint8_t { up, down, left, right, a, b, l, r, start, select, touch };
inline constexpr int button_count = 11;

/// From the middle of the picture, rightwards and downwards. The picture is `height` units high at any size,
/// so a recording suits every screen.
struct Pointer {
    static constexpr int height = 240;
    static constexpr int reach = 2000; ///< Neither coordinate is further from 0.

    int x = 0;
    int y = 0;

    static constexpr Pointer at_pixel(int x, int y, daub::Size picture) {
        const auto scaled = [&](int pixels) {
            return std::clamp(pixels * height / picture.height, -reach, reach);
        };
        return {scaled(x - picture.width / 2), scaled(y - picture.height / 2)};
    }

    friend constexpr bool operator==(Pointer, Pointer) = default;
};

/// What is held during one step.
struct Controls {
    std::uint16_t buttons = 0;
    Pointer pointer{}; ///< Zero unless Button::touch is held.

    constexpr Controls& hold(Button button, bool down = true) {
        buttons |= static_cast<std::uint16_t>(static_cast<int>(down) << static_cast<int>(button));
        return *this;
    }

    constexpr Controls& touch(Pointer place) {
        pointer = place;
        return hold(Button::touch);
    }

    [[nodiscard]] constexpr bool held(Button button) const {
        return (buttons >> static_cast<int>(button) & 1) != 0;
    }

    friend constexpr bool operator==(const Controls&, const Controls&) = default;
};

/// This step's controls, and the last one's.
struct Input {
    Controls now{};
    Controls before{};

    [[nodiscard]] constexpr bool held(Button button) const { return now.held(button); }
    [[nodiscard]] constexpr bool pressed(Button button) const { return held(button) && !before.held(button); }

    /// Each is -1, 0 or 1.
    [[nodiscard]] constexpr int axis(Button minus, Button plus) const {
        return static_cast<int>(held(plus)) - static_cast<int>(held(minus));
    }
    [[nodiscard]] constexpr int forwards() const { return axis(Button::down, Button::up); }
    [[nodiscard]] constexpr int rightwards() const { return axis(Button::left, Button::right); }

    /// Whether the player says "go on".
    [[nodiscard]] constexpr bool confirmed() const {
        return pressed(Button::a) || pressed(Button::start) || pressed(Button::touch);
    }
};

} // namespace shell

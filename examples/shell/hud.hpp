// Text, gauges and menus that fit any screen from 128x128 to 480x320.
#pragma once

#include "shell/menu.hpp"
#include "shell/text.hpp"

#include <daub/canvas.hpp>

#include <initializer_list>

namespace shell {

enum class Anchor : std::uint8_t {
    top_left,
    top,
    top_right,
    left,
    centre,
    right,
    bottom_left,
    bottom,
    bottom_right
};

enum class TextSize : std::uint8_t { small, normal, large };

struct Label {
    daub::Colour colour = daub::white;
    TextSize size = TextSize::normal;
    /// Rightwards and downwards from the anchor, in units.
    int x = 0;
    int y = 0;
    bool shadow = true;
};

/// Lengths are in units, of which every screen has at least 128 by 120. Normal text takes about 6 units a
/// character and 10 a line, so 20 characters always fit. Nothing here needs an effect.
class Hud {
public:
    static constexpr int line = 10;
    static constexpr int margin = 3;

    explicit Hud(const daub::Surface& surface);

    [[nodiscard]] daub::Canvas& canvas() { return canvas_; }
    /// Pixels in a unit: 1 below 240 rows, and 2 up to 359.
    [[nodiscard]] int unit() const { return unit_; }

    /// The pixels of a box of that many units, inside the margin and then moved by x and y.
    [[nodiscard]] daub::Rect place(Anchor anchor, daub::Size size, int x = 0, int y = 0) const;

    /// Text that would be wider than the screen is drawn smaller.
    void text(Anchor anchor, std::string_view utf8, const Label& label = {});

    /// A bar that is `value` / `full` filled.
    void gauge(const daub::Rect& rect, int value, int full, daub::Colour colour);

    /// Darkens what is behind it if the pixel format has Effects::half and is not indexed8, or else hides it.
    void panel(const daub::Rect& rect);

    /// A large heading in the upper third, and a line under it.
    void title(std::string_view heading, std::string_view detail, daub::Colour colour);

    /// The same on a solid band across the middle.
    void banner(std::string_view heading, std::string_view detail, daub::Colour colour);

    /// In the lower half.
    void menu(const Menu& menu, std::span<const std::string_view> items, daub::Colour bar);
    void menu(const Menu& state, std::initializer_list<std::string_view> items, daub::Colour bar) {
        menu(state, std::span{items.begin(), items.size()}, bar);
    }

private:
    [[nodiscard]] int scale_for(std::string_view utf8, TextSize size) const;

    daub::Canvas canvas_;
    int unit_;
};

} // namespace shell

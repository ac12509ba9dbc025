#pragma once

#include "shell/input.hpp"
#include "shell/sound.hpp"

#include <daub/fixed.hpp>

#include <optional>

namespace shell {

/// A list that slides under a fixed bar. It is part of a game's state; Hud::menu draws it.
class Menu {
public:
    /// In the pointer's units: where the bar is, and how far apart items are.
    static constexpr int bar_y = 44;
    static constexpr int pitch = 26;

    constexpr explicit Menu(int count) : count_{count} {}

    /// Up and Down move, and A or Start chooses. A touch moves to an item, or chooses the one in the bar.
    std::optional<int> step(const Input& input, Speaker& speaker);

    [[nodiscard]] int selected() const { return selected_; }
    /// The item that is in the bar, with a fraction while the list slides.
    [[nodiscard]] daub::Fixed position() const { return position_; }

private:
    int count_;
    int selected_ = 0;
    daub::Fixed position_ = 0;
};

} // namespace shell

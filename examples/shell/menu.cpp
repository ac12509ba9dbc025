#include "shell/menu.hpp"

namespace shell {

using namespace daub::literals;

std::optional<int> Menu::step(const Input& input, Speaker& speaker) {
    int move = static_cast<int>(input.pressed(Button::down)) - static_cast<int>(input.pressed(Button::up));
    bool chosen = input.pressed(Button::a) || input.pressed(Button::start);
    int target = (selected_ + move + count_) % count_;
    if (input.pressed(Button::touch)) {
        move = daub::round(daub::Fixed{input.now.pointer.y - bar_y} / pitch);
        target = std::clamp(selected_ + move, 0, count_ - 1);
        chosen = move == 0;
    }
    if (target != selected_) {
        speaker.play({.from_hertz = 660, .to_hertz = 660, .steps = 2, .volume = 7});
    }
    selected_ = target;
    const daub::Fixed gap = selected_ - position_;
    position_ = daub::abs(gap) < 0.02_fx ? daub::Fixed{selected_} : position_ + gap * 0.4_fx;
    if (!chosen) {
        return std::nullopt;
    }
    speaker.play({.from_hertz = 660, .to_hertz = 1320, .steps = 5});
    return selected_;
}

} // namespace shell

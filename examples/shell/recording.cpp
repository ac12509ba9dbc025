#include "shell/recording.hpp"

#include <climits>

namespace shell {
namespace {

constexpr std::array<std::string_view, button_count> button_names{
    "up", "down", "left", "right", "a", "b", "l", "r", "start", "select", "touch"};

bool has_word(std::string_view text, std::string_view wanted) {
    Lines words{text};
    words.next();
    std::string_view word = words.word();
    while (!word.empty() && word != wanted) {
        word = words.word();
    }
    return !word.empty();
}

} // namespace

Replay::Replay(std::string_view text) : lines_{text}, fault_{lines_.refusal()} {
    Lines ahead = lines_;
    if (ahead.next_filled() && ahead.word() == "seed") {
        const std::optional<int> seed = ahead.integer(0, INT_MAX);
        if (!seed || !ahead.word().empty()) {
            fault_ = ahead.fault("a seed is one number from 0 to 2147483647");
        }
        seed_ = static_cast<std::uint32_t>(seed.value_or(1));
        lines_ = ahead;
    }
}

void Replay::check(std::string_view status) {
    for (std::string_view word = lines_.word(); !word.empty() && !fault_; word = lines_.word()) {
        if (!has_word(status, word)) {
            fault_ = lines_.fault("the game's status does not have this");
        }
    }
}

void Replay::read_controls() {
    controls_ = {};
    for (std::string_view word = lines_.word(); !word.empty(); word = lines_.word()) {
        const auto index = std::find(button_names.begin(), button_names.end(), word) - button_names.begin();
        if (index == button_count) {
            fault_ = lines_.fault("there is no such button");
            return;
        }
        controls_.hold(static_cast<Button>(index));
        if (static_cast<Button>(index) == Button::touch) {
            const std::optional<int> x = lines_.integer(-Pointer::reach, Pointer::reach);
            const std::optional<int> y = x ? lines_.integer(-Pointer::reach, Pointer::reach) : std::nullopt;
            if (!x || !y) {
                fault_ = lines_.fault("touch takes two numbers from -2000 to 2000");
                return;
            }
            controls_.pointer = {*x, *y};
        }
    }
}

std::optional<Controls> Replay::next(std::string_view status) {
    while (steps_left_ == 0 && !fault_ && lines_.next_filled()) {
        const std::string_view first = lines_.word();
        if (first == "expect") {
            check(status);
        } else if (const std::optional<int> steps = to_integer(first, 1, max_held_steps)) {
            steps_left_ = *steps;
            read_controls();
        } else {
            fault_ = lines_.fault("a line starts with 'expect' or with from 1 to 2592000 steps");
        }
    }
    if (fault_ || steps_left_ == 0) {
        return std::nullopt;
    }
    --steps_left_;
    return controls_;
}

Text recorded_line(const Controls& controls, int steps) {
    Text line;
    line << steps;
    for (std::size_t index = 0; index < button_names.size(); ++index) {
        if (controls.held(static_cast<Button>(index))) {
            line << ' ' << button_names[index];
        }
    }
    if (controls.held(Button::touch)) {
        line << ' ' << controls.pointer.x << ' ' << controls.pointer.y;
    }
    return line;
}

} // namespace shell

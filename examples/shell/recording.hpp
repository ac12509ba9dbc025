// Play-throughs as text:
//
//     seed 7
//     12 up left          those buttons, for 12 steps
//     3 touch -20 45      the pointer
//     expect state=won    words that the game's status must now have
#pragma once

#include "shell/input.hpp"
#include "shell/lines.hpp"

namespace shell {

/// A day, which is the most for one line.
inline constexpr int max_held_steps = 24 * 3600 * steps_per_second;

/// Reads a recording, which must outlive it, as it is played.
class Replay {
public:
    explicit Replay(std::string_view text);

    [[nodiscard]] std::uint32_t seed() const { return seed_; }

    /// Whether `next` will read on, and so look at the status.
    [[nodiscard]] bool needs_status() const { return steps_left_ == 0; }

    /// The next step's controls. Nothing at the end, or after a fault.
    std::optional<Controls> next(std::string_view status);

    /// A bad line, or an expectation that was not met.
    [[nodiscard]] const std::optional<TextFault>& fault() const { return fault_; }

private:
    void check(std::string_view status);
    void read_controls();

    Lines lines_;
    std::uint32_t seed_ = 1;
    Controls controls_;
    int steps_left_ = 0;
    std::optional<TextFault> fault_;
};

/// A line of a recording, with no line feed.
Text recorded_line(const Controls& controls, int steps);

} // namespace shell

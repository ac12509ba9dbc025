#pragma once

#include "shell/input.hpp"

namespace shell {

/// Turns a counter that wraps at 2^32 into steps that are due.
class Pacer {
public:
    /// After a longer stall, the game carries on from where it was and does not race to catch up.
    static constexpr int max_steps = 6;

    constexpr Pacer(std::uint32_t ticks_per_second, std::uint32_t now)
        : step_ticks_{ticks_per_second / steps_per_second}, last_{now - step_ticks_} {}

    /// The steps to take now.
    constexpr int take(std::uint32_t now) {
        const std::uint32_t due = (now - last_) / step_ticks_;
        last_ += due * step_ticks_;
        return static_cast<int>(std::min<std::uint32_t>(due, max_steps));
    }

private:
    std::uint32_t step_ticks_;
    std::uint32_t last_;
};

} // namespace shell

// All that a game's rules know of the platform.
#pragma once

namespace shell {

/// Rules advance in fixed steps, so the same keys give the same game everywhere.
inline constexpr int steps_per_second = 30;

/// The directions that are held during one step.
struct Keys {
    bool up = false;
    bool down = false;
    bool left = false;
    bool right = false;

    /// Each is -1, 0 or 1.
    [[nodiscard]] constexpr int forwards() const { return static_cast<int>(up) - static_cast<int>(down); }
    [[nodiscard]] constexpr int rightwards() const {
        return static_cast<int>(right) - static_cast<int>(left);
    }
};

} // namespace shell

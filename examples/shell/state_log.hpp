#pragma once

#include "shell/session.hpp"

#include <utility>

namespace shell {

/// Tells a test which screen a game is showing: the first word of its status, such as "state=title".
class StateLog {
public:
    /// Call it after each frame. It gives a word once, when a frame of that state has been presented.
    std::optional<Text> note(const Session& session) {
        // Not every time, since building text is slow on a console.
        if (++frames_ % 4 != 0) {
            return std::nullopt;
        }
        const Text status = session.status();
        const std::string_view state{status.c_str(), std::min(status.view().find(' '), status.view().size())};
        const bool settled = state == seen_.view();
        seen_ = Text{} << state;
        return !std::exchange(told_, settled) && settled ? std::optional{seen_} : std::nullopt;
    }

private:
    unsigned frames_ = 0;
    Text seen_;
    bool told_ = false;
};

} // namespace shell

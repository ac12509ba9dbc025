#pragma once

#include "shell/save.hpp"

#include <optional>

namespace arcade {

/// The best scores and the sound switch. Each change is saved at once.
class Scores {
public:
    static constexpr std::size_t count = 5;
    static constexpr int most = 9'999'999;

    explicit Scores(shell::Storage& storage);

    /// The place that it takes, from 0, if it is good enough for one.
    std::optional<std::size_t> enter(int score);

    /// The best is first, and an empty place has 0.
    [[nodiscard]] int operator[](std::size_t place) const { return static_cast<int>(save_.values[place]); }

    [[nodiscard]] bool is_muted() const { return save_.values[count] != 0; }
    void set_muted(bool muted);

private:
    shell::Storage& storage_;
    shell::Save save_;
};

} // namespace arcade

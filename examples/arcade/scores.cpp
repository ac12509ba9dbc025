#include "arcade/scores.hpp"

#include <algorithm>
#include <span>

namespace arcade {

Scores::Scores(shell::Storage& storage) : storage_{storage} {
    if (const auto saved = shell::load(storage); saved && saved->version == save_.version) {
        save_ = *saved;
    }
}

std::optional<std::size_t> Scores::enter(int score) {
    const std::span table{save_.values.data(), count};
    const std::int32_t entry = std::min(score, most);
    const auto beaten = std::ranges::find_if(table, [&](std::int32_t other) { return entry > other; });
    if (beaten == table.end()) {
        return std::nullopt;
    }
    std::copy_backward(beaten, table.end() - 1, table.end());
    *beaten = entry;
    shell::store(storage_, save_);
    return beaten - table.begin();
}

void Scores::set_muted(bool muted) {
    save_.values[count] = muted ? 1 : 0;
    shell::store(storage_, save_);
}

} // namespace arcade

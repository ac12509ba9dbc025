// Plays by the same buttons as a person: fights what it sees, takes what it needs and makes for the exit.
#pragma once

#include "walker/control/campaign.hpp"

namespace walker {

class Autopilot {
public:
    shell::Controls choose(const Campaign& campaign);

private:
    shell::Controls travel(const World& world);
    bool find_route(const World& world, bool wades);
    void note_things(const World& world);

    enum class Worth : std::uint8_t { nothing, wanted, in_the_way };

    CellMap<Worth> worth_;
    /// For each cell that the search has reached, 1 + the side from which it did.
    CellMap<std::uint8_t> came_by_;
    /// The search's queue, and then the way from the goal back to the player.
    List<Cell, std::size_t{max_side} * max_side> cells_;
};

} // namespace walker

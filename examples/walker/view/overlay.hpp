// All that is flat on the screen: the status bar, the map, menus and cards.
#pragma once

#include "shell/hud.hpp"
#include "walker/control/campaign.hpp"
#include "walker/view/art.hpp"

namespace walker {

class Overlay {
public:
    Overlay(const Art& art, const daub::Palette* palette);

    /// An even row. The level is not drawn under the bar, which saves a sixth of its cost.
    static int bar_top(shell::Hud& hud) { return (hud.canvas().size().height - 19 * hud.unit()) & ~1; }

    void draw(shell::Hud& hud, const Campaign& campaign) const;

private:
    void draw_title(shell::Hud& hud, const Campaign& campaign) const;
    void draw_play(shell::Hud& hud, const Campaign& campaign) const;
    void draw_bar(shell::Hud& hud, const Player& player) const;
    void draw_map(shell::Hud& hud, const World& world, const daub::Rect& cells, int x, int y, int zoom) const;

    const Art& art_;
    std::array<daub::ShadeRamp, 7> map_colours_{}; ///< For each Mark.
};

} // namespace walker

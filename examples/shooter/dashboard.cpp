#include "shooter/dashboard.hpp"

namespace shooter {
namespace {

using daub::Colour;
using shell::Anchor;
using shell::Hud;
using shell::Text;

constexpr Colour ice = Colour::hex(0x90F0FF);
constexpr Colour green = Colour::hex(0x60FF80);
constexpr Colour red = Colour::hex(0xFF4060);

constexpr std::string_view help = "←↑↓→ fly   A: fire\nStart: pause\nCatch the rings:\n"
                                  "green repairs,\nblue adds a gun,\ngold is points.";

void draw_instruments(Hud& hud, const Battle& battle) {
    hud.text(Anchor::top_left, Text{} << shell::Padded{battle.score, 6});
    hud.gauge(hud.place(Anchor::top_right, {44, 6}, 0, 1), battle.ship.health, full_health,
              2 * battle.ship.health > full_health ? green : red);
    hud.text(Anchor::bottom_left, Text{} << "Stage " << battle.stage(),
             {.colour = ice, .size = shell::TextSize::small, .y = -3});
    hud.gauge(hud.place(Anchor::bottom_left, {32, 3}), battle.clock % steps_per_stage, steps_per_stage, ice);
}

} // namespace

void draw_dashboard(const daub::Surface& screen, const Game& game, const Art& art) {
    Hud hud{screen};
    const Battle& battle = game.battle;
    if (!game.cabinet.is_attracting()) {
        draw_instruments(hud, battle);
    }
    if (game.cabinet.screen() != arcade::Cabinet::Screen::playing) {
        game.cabinet.draw(hud, {art.logo, ice, help});
    } else if (battle.clock % steps_per_stage < 45) {
        hud.title(Text{} << "STAGE " << battle.stage(), "", ice);
    }
}

} // namespace shooter

#include "racer/dashboard.hpp"

namespace racer {
namespace {

using daub::Colour;
using shell::Anchor;
using shell::Hud;
using shell::Text;
using shell::TextSize;

constexpr Colour gold = Colour::hex(0xFFE070);
constexpr Colour red = Colour::hex(0xF02838);

constexpr std::string_view help = "←→ steer\n↑ or A: faster\n↓ or B: brake\nSelect: camera\n"
                                  "Start: pause\nClose passes pay!";

void draw_notice(Hud& hud, const Game& game) {
    constexpr std::array regions{"MEADOW", "COAST", "CANYON", "CITY"};
    switch (game.notice.kind) {
    case Notice::Kind::go:
        return hud.title("GO!", game.race.player.speed == 0 ? "Hold ↑ to drive" : "", gold);
    case Notice::Kind::crash:
        return hud.title("CRASH!", "", red);
    case Notice::Kind::gate:
        return hud.title(regions[static_cast<std::size_t>(region_of(game.race.player.segment))],
                         Text{} << '+' << points_per_gate, gold);
    case Notice::Kind::close_pass:
        return hud.text(Anchor::top, Text{} << "Close! +" << points_per_close_pass,
                        {.colour = gold, .y = 20});
    }
}

void draw_instruments(Hud& hud, const Race& race) {
    constexpr std::string_view hearts = "♥♥♥";
    hud.text(Anchor::top_left, Text{} << shell::Padded{race.score, 6});
    hud.text(Anchor::top_right,
             hearts.substr(0, hearts.size() / starting_lives * static_cast<std::size_t>(race.lives)),
             {.colour = red, .shadow = false});

    const int kph = static_cast<int>(race.player.speed / from_kph(1));
    hud.text(Anchor::bottom_right, Text{} << kph, {.y = -4});
    hud.gauge(hud.place(Anchor::bottom_right, {32, 4}), kph, top_speed / from_kph(1), gold);
}

} // namespace

void draw_dashboard(const daub::Surface& screen, const Game& game, const Art& art) {
    Hud hud{screen};
    if (!game.cabinet.is_attracting()) {
        draw_instruments(hud, game.race);
    }
    if (game.cabinet.screen() != arcade::Cabinet::Screen::playing) {
        game.cabinet.draw(hud, {art.logo(), gold, help});
    } else if (game.notice.steps_left > 0) {
        draw_notice(hud, game);
    }
}

} // namespace racer

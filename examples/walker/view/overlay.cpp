#include "walker/view/overlay.hpp"

namespace walker {
namespace {

using daub::Colour;
using daub::Rect;
using shell::Anchor;
using shell::Hud;
using shell::Text;

constexpr Colour night = Colour::hex(0x141420);
constexpr Colour steel = Colour::hex(0x566278);
constexpr Colour amber = Colour::hex(0xFFC050);
constexpr Colour red = Colour::hex(0xFF4C28);
constexpr Colour green = Colour::hex(0x70FF90);
constexpr Colour blue = Colour::hex(0x60E0FF);

constexpr std::array mark_colours{night, Colour::hex(0x303848), Colour::hex(0x8C98B0), green, amber,
                                  blue,  Colour::hex(0x3C9828)};

constexpr int minimap_cells = 11;

void draw_prompt(Hud& hud, const Campaign& campaign, std::string_view prompt) {
    if (campaign.takes_confirmation()) {
        hud.text(Anchor::bottom, prompt, {.colour = amber, .y = campaign.phase == Phase::briefing ? 0 : -18});
    }
}

void draw_tally(Hud& hud, const Campaign& campaign) {
    const World& world = campaign.world;
    const bool won = campaign.phase == Phase::won;
    const int seconds = world.steps / shell::steps_per_second;
    hud.title(won ? "ESCAPED" : "CLEAR", won ? "The outpost is quiet" : campaign.level.name,
              won ? green : amber);
    hud.text(Anchor::centre, Text{} << "Robots " << world.kills << " of " << world.robots, {.y = 4});
    hud.text(Anchor::centre, Text{} << "Time " << seconds / 60 << ':' << shell::Padded{seconds % 60, 2},
             {.y = 16});
    draw_prompt(hud, campaign, "Fire to go on");
}

void draw_briefing(Hud& hud, const Art& art, const Campaign& campaign) {
    hud.title(Text{} << "LEVEL " << campaign.level_index + 1, campaign.level.name, amber);
    const std::array robots{pictures::drone, pictures::strider, pictures::warden};
    const Rect source =
        robots[static_cast<std::size_t>(campaign.level_index) % robots.size()].frame(campaign.age / 4 % 4);
    hud.canvas().blit(art.sprites,
                      hud.place(Anchor::centre, {source.width * 2 / 3, source.height * 2 / 3}, 0, 12),
                      {.source = source, .keyed = true});
    hud.text(Anchor::bottom, "Reach the blue pad", {.colour = blue, .y = -10});
    draw_prompt(hud, campaign, "Fire to start");
}

} // namespace

Overlay::Overlay(const Art& art, const daub::Palette* palette) : art_{art} {
    std::ranges::transform(mark_colours, map_colours_.begin(), [&](Colour colour) {
        return palette != nullptr ? (*palette->shades)[palette->index_of(colour)]
                                  : daub::shade_ramp(colour, art.sprites.shape.encoding);
    });
}

void Overlay::draw(Hud& hud, const Campaign& campaign) const {
    switch (campaign.phase) {
    case Phase::title:
        draw_title(hud, campaign);
        break;
    case Phase::briefing:
        draw_briefing(hud, art_, campaign);
        break;
    case Phase::playing:
        draw_play(hud, campaign);
        break;
    case Phase::paused: {
        const Cells& cells = campaign.level.cells;
        const daub::Size size = hud.canvas().size();
        const int zoom = std::max(size.height / 2 / cells.height, 1);
        draw_map(hud, campaign.world, {0, 0, cells.width, cells.height},
                 (size.width - cells.width * zoom) / 2, size.height * 9 / 32 - cells.height * zoom / 2, zoom);
        hud.menu(campaign.menu, {"Resume", "Give up"}, amber);
        break;
    }
    case Phase::dead:
        draw_bar(hud, campaign.world.player);
        if (campaign.takes_confirmation()) {
            hud.banner("YOU DIED", "Fire to try again", red);
        }
        break;
    default:
        draw_tally(hud, campaign);
    }
}

void Overlay::draw_title(Hud& hud, const Campaign& campaign) const {
    const daub::Size size = hud.canvas().size();
    const int width = std::min(pictures::logo.width * hud.unit(), size.width - 4);
    const int height = pictures::logo.height * width / pictures::logo.width;
    hud.canvas().blit(art_.sprites, {(size.width - width) / 2, size.height / 4 - height / 2, width, height},
                      {.source = pictures::logo, .keyed = true});

    constexpr std::array skills{"Skill: easy", "Skill: normal", "Skill: hard"};
    hud.menu(campaign.menu,
             {"Play", Text{} << "Level " << campaign.level_index + 1,
              skills[static_cast<std::size_t>(campaign.skill)]},
             amber);
}

void Overlay::draw_play(Hud& hud, const Campaign& campaign) const {
    const World& world = campaign.world;
    daub::Canvas& canvas = hud.canvas();
    const int unit = hud.unit();
    const Rect picture{0, 0, canvas.size().width, bar_top(hud)};

    for (const int side : {-4, 2}) {
        canvas.fill({picture.width / 2 + side * unit, picture.height / 2, 2 * unit, (unit + 1) / 2}, green);
    }
    if (world.player.smarting > 0) {
        canvas.outline(picture, red, (world.player.smarting * unit + 2) / 3);
    }
    if (campaign.shows_map) {
        const Cell here = Cell::at(world.player.place);
        const auto first = [](int middle) {
            return std::clamp(middle - minimap_cells / 2, 0, max_side - minimap_cells);
        };
        const int zoom = std::max(canvas.size().height / 53, 2);
        draw_map(hud, world, {first(here.x), first(here.y), minimap_cells, minimap_cells},
                 picture.width - minimap_cells * zoom - 3 * unit, 3 * unit, zoom);
    }
    if (!world.notice.empty()) {
        hud.text(Anchor::top_left, world.notice, {.size = shell::TextSize::small});
    }
    draw_bar(hud, world.player);
}

void Overlay::draw_bar(Hud& hud, const Player& player) const {
    daub::Canvas& canvas = hud.canvas();
    const int unit = hud.unit();
    const daub::Size size = canvas.size();
    const int top = bar_top(hud);
    canvas.fill({0, top, size.width, unit}, steel);
    canvas.fill({0, top + unit, size.width, size.height - top - unit}, night);

    const Colour state = player.health > full_health / 4 ? green : red;
    const int length = size.width / 2 - 38 * unit;
    hud.text(Anchor::bottom_left, Text{} << "♥" << player.health,
             {.colour = state, .y = -1, .shadow = false});
    hud.text(Anchor::bottom_right, Text{} << player.ammo, {.colour = blue, .y = -1, .shadow = false});
    const auto gauge = [&](int x, int value, int full, Colour colour) {
        const int filled = length * value / full;
        canvas.fill({x, top + 8 * unit, filled, 4 * unit}, colour);
        canvas.fill({x + filled, top + 8 * unit, length - filled, 4 * unit}, mark_colours[1]);
    };
    gauge(31 * unit, player.health, full_health, state);
    gauge(size.width - 18 * unit - length, player.ammo, full_ammo, blue);
    if (player.has_card) {
        canvas.blit(art_.sprites, {size.width / 2 + unit, top + 6 * unit, 10 * unit, 8 * unit},
                    {.source = pictures::card.first, .keyed = true});
    }
}

/// The rules' chart has a byte for each cell, so it serves as a texture just as it is.
void Overlay::draw_map(Hud& hud, const World& world, const Rect& cells, int x, int y, int zoom) const {
    const daub::Texture chart{.texels = world.chart.values.data(),
                              .ramps = map_colours_.data(),
                              .shape = {.width = max_side,
                                        .height = max_side,
                                        .ramp_count = mark_colours.size(),
                                        .bits = 8,
                                        .encoding = art_.sprites.shape.encoding}};
    daub::Canvas& canvas = hud.canvas();
    canvas.fill({x - 1, y - 1, cells.width * zoom + 2, cells.height * zoom + 2}, night);
    canvas.blit(chart, {x, y, cells.width * zoom, cells.height * zoom}, {.source = cells});

    const auto dot = [&](Vec2 place, int side, Colour colour) {
        const Vec2 pixel = (place - Vec2{cells.x, cells.y}) * zoom;
        canvas.fill({x + floor(pixel.x) - side / 2, y + floor(pixel.y) - side / 2, side, side}, colour);
    };
    dot(world.player.place + world.player.facing * 0.8_fx, (zoom + 1) / 2, daub::white);
    dot(world.player.place, zoom, red);
}

} // namespace walker

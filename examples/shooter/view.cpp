#include "shooter/view.hpp"

#include <daub/canvas.hpp>

namespace shooter {
namespace {

using namespace daub;

/// Glows are added, so they need no order among the solids, and it is cheapest to paint them last.
enum Layer : std::int8_t { planet_layer, dust_layer, solid_layer, glow_layer };

constexpr Light sun{.direction = {3, -4, -2}, .ambient = 0.42};

Vec3 in_world(Point point) {
    return {from_fix16(point.x), 0, -from_fix16(point.y)};
}

/// An angle that goes round once in `Period` steps.
template <std::uint32_t Period>
Angle cycle(int steps) {
    return Angle::from_raw(static_cast<std::uint32_t>(steps) * (0xFFFF'FFFFU / Period));
}

Transform placed(Transform turn, Point point) {
    turn.origin = in_world(point);
    return turn;
}

Vec3 jolt_of(const Game& game) {
    shell::Random random{static_cast<std::uint32_t>(game.ticks)};
    return Vec3{random.fixed(-0.5, 0.5), random.fixed(-0.5, 0.5), 0} * from_fix16(game.shake);
}

/// It trails the ship, rolls into its turns, drifts a little, and shakes.
Camera camera_for(const Game& game, Size picture) {
    const Fixed sway = from_fix16(game.sway);
    const Fixed roll = (from_fix16(game.battle.ship.at.x) - sway) * 0.02_fx + sway * 0.004_fx;
    const Vec3 shift = Vec3{sway * 0.35_fx + sin(cycle<210>(game.ticks)) * 0.3_fx, 0, 0} + jolt_of(game);
    return {.pose = Transform::look_at(Vec3{sway * 0.1_fx, 18.5, 12.5} + shift, Vec3{0, 0, -5.5} + shift,
                                       {roll, 1, 0}),
            // A narrow picture must still show the whole field.
            .half_height = Fixed::from_raw(std::max(F16(0.36), F16(0.42) * picture.height / picture.width)),
            .near_distance = 2,
            .far_distance = 300};
}

void paint_nebula(const Surface& screen, const Game& game, const Texture& nebula) {
    const int scale = (screen.size.height + 100) / nebula.shape.height;
    const int side = std::max(scale, 1) * nebula.shape.height;
    Canvas{screen}.tile(nebula, {0, 0, screen.size.width, screen.size.height},
                        {.scroll_x = round((from_fix16(game.sway) + 4 * jolt_of(game).x) * scale),
                         .scroll_y = -(game.ticks % (4 * side)) * scale / 4,
                         .size = Size{side, side}});
}

/// Each stage's planet takes the whole stage to pass, far below.
void draw_planet(Renderer& renderer, const Battle& battle, const Art& art) {
    const Fixed gone = battle.clock % steps_per_stage * Fixed{1.0 / steps_per_stage};
    const int side = battle.stage() % 2 == 0 ? -1 : 1;
    const Vec3 at{side * 58, lerp(14_fx, -142_fx, gone), lerp(-166_fx, 14_fx, gone)};
    // On the left it is mirrored, so that its lit side still faces the battle.
    const Transform pose{
        .x_axis = {27 * side, 0, 0}, .y_axis = {0, 27, 0}, .z_axis = {0, 0, 27}, .origin = at};
    renderer.draw(art.planet(battle.stage()),
                  pose * Transform::rotation_x(-22_deg) * Transform::rotation_z(18_deg),
                  {.layer = planet_layer});
}

/// Streaks that rush past, and stretch as a stage begins.
void draw_dust(Renderer& renderer, const Game& game) {
    constexpr int count = 14;
    constexpr int depth = 64;
    const int since = game.battle.clock % steps_per_stage;
    const Fixed length = 1.2_fx + std::max(30 - since, 0) * 0.4_fx;
    std::array<Vec3, 2 * count> ends;
    shell::Random random{1};
    for (std::size_t i = 0; i < ends.size(); i += 2) {
        ends[i] = {random.fixed(-20, 20), -5, (random.below(depth) + game.ticks) % depth - 58};
        ends[i + 1] = ends[i] - Vec3{0, 0, length};
    }
    renderer.draw(Primitives{.kind = Primitive::lines, .positions = ends}, {.colour = Colour::hex(0x687898)},
                  {}, {}, {.layer = dust_layer});
}

Transform pose_of(const Foe& foe) {
    // A tall picture shows where foes arrive, so they grow from nothing.
    const Fixed size = std::clamp(from_fix16(field_far - foe.at.y) * 0.4_fx, 0_fx, 1_fx);
    if (foe.kind == Foe::Kind::dart || foe.kind == Foe::Kind::gunship) {
        const Angle bank = Angle::turns(from_fix16(foe.speed.x) * 0.3_fx);
        return placed(Transform::rotation_y(bank) * Transform::rotation_z(-bank) * Transform::scaling(size),
                      foe.at);
    }
    const Transform tumble = Transform::rotation_x(cycle<110>(foe.age)) *
                             Transform::rotation_z(cycle<170>(foe.speed.x < 0 ? foe.age : -foe.age));
    return placed(tumble * Transform::scaling(size * from_fix16(foe.traits().radius)), foe.at);
}

void draw_solids(Renderer& renderer, const Game& game, const Art& art) {
    constexpr DrawOptions options{.layer = solid_layer};
    const Battle& battle = game.battle;
    for (const Foe& foe : battle.foes) {
        if (foe.flash > 0) {
            renderer.draw(art.mesh(foe.kind), pose_of(foe), {.tint = Colour::hex(0xFF8070)}, options);
        } else {
            renderer.draw(art.mesh(foe.kind), pose_of(foe), options);
        }
    }
    const Transform twirl = Transform::rotation_x(-40_deg) * Transform::rotation_y(cycle<50>(game.ticks));
    for (const Pickup& pickup : battle.pickups) {
        renderer.draw(art.mesh(pickup.kind), placed(twirl, pickup.at), options);
    }
    const Ship& ship = battle.ship;
    if (battle.is_alive() && ship.shielded % 4 < 3) {
        const Transform bank = Transform::rotation_z(Angle::turns(from_fix16(ship.speed.x) * -0.24_fx)) *
                               Transform::rotation_x(Angle::turns(from_fix16(ship.speed.y) * -0.08_fx));
        renderer.draw(art.ship, placed(bank, ship.at), {.sphere_map = &art.chrome}, options);
    }
}

Sprite glow(int cell, const Vec3& position, Vec2 size, Angle angle = {}) {
    constexpr Fixed side = 0.25;
    const Vec2 corner{cell % 4 * side, cell / 4 * side};
    return {position, size, angle, corner, corner + Vec2{side, side}};
}

/// One call for each kind keeps the array on the stack small.
template <class Item, std::size_t Room, class ToSprite>
void draw_glows(Renderer& renderer, const Art& art, const Pool<Item, Room>& items, ToSprite to_sprite) {
    std::array<Sprite, Room> sprites;
    std::ranges::transform(items, sprites.begin(), to_sprite);
    renderer.draw(Sprites{std::span{sprites}.first(items.size())},
                  {.texture = art.glows, .finish = {.blend = Blend::add}}, {}, {}, {.layer = glow_layer});
}

void draw_glows(Renderer& renderer, const Game& game, const Art& art) {
    const Battle& battle = game.battle;
    const Fixed flicker = game.ticks % 3 * 0.12_fx;
    draw_glows(renderer, art, battle.bolts, [&](const Shot& bolt) {
        // Turned towards the vanishing point.
        const Angle lean = Angle::turns(from_fix16(bolt.at.x - game.sway / 2 - 20 * bolt.speed.x) * 0.006_fx);
        return glow(Art::bolt, in_world(bolt.at), {0.55, 1.7}, lean);
    });
    draw_glows(renderer, art, battle.plasma, [&](const Shot& shot) {
        return glow(Art::plasma, in_world(shot.at), {1.1_fx + flicker, 1.1_fx + flicker});
    });
    draw_glows(renderer, art, battle.pickups, [&](const Pickup& pickup) {
        return glow(Art::halo, in_world(pickup.at), {2.5, 2.5});
    });
    draw_glows(renderer, art, battle.blasts, [&](const Blast& blast) {
        const Fixed size = from_fix16(blast.radius) * (2.4_fx + std::min(blast.age, 8) * 0.25_fx);
        return glow(Art::first_blast + blast.age * Art::blast_frames / blast_steps, in_world(blast.at),
                    {size, size}, Angle::turns(from_fix16(blast.at.y)));
    });
    Pool<Ship, 1> flying;
    if (battle.is_alive()) {
        flying.add(battle.ship);
    }
    draw_glows(renderer, art, flying, [&](const Ship& ship) {
        return glow(Art::exhaust, in_world(ship.at) + Vec3{0, 0, 1.85}, {1.1, 1.5_fx + flicker});
    });
}

} // namespace

Report draw_space(Renderer& renderer, const Surface& screen, const Game& game, const Art& art, bool slow) {
    renderer.begin(screen.size, camera_for(game, screen.size), sun);
    if (!slow) {
        paint_nebula(screen, game, art.nebula(game.battle.stage()));
        draw_planet(renderer, game.battle, art);
        draw_dust(renderer, game);
    }
    draw_solids(renderer, game, art);
    draw_glows(renderer, game, art);
    return renderer.flush(screen, slow ? std::optional{Colour::hex(0x080820)} : std::nullopt);
}

} // namespace shooter

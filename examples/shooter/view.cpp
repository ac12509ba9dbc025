#include "shooter/view.hpp"
#include "shell/flush.hpp"

#include <daub/canvas.hpp>

namespace shooter {
namespace {

using namespace daub;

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

void paint_stars(const Surface& screen, const Game& game) {
    Canvas canvas{screen};
    canvas.clear(Colour::hex(0x100C30));
    shell::Random random{1};
    for (int i = 0; i < 16; ++i) {
        const int speed = 1 + i % 2;
        const int y = (random.below(256) + game.ticks * speed) % 256 * screen.size.height / 256;
        canvas.fill({random.below(screen.size.width), y, 1, speed}, Colour::hex(0xC0C8FF));
    }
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
                  pose * Transform::rotation_x(-22_deg) * Transform::rotation_z(18_deg));
}

/// Streaks that rush past, and stretch as a stage begins.
void draw_dust(Renderer& renderer, const Game& game) {
    constexpr int count = 10;
    constexpr int depth = 64;
    const int since = game.battle.clock % steps_per_stage;
    const Fixed length = 1.2_fx + std::max(30 - since, 0) * 0.4_fx;
    std::array<Vec3, 2 * count> ends;
    shell::Random random{1};
    for (std::size_t i = 0; i < ends.size(); i += 2) {
        ends[i] = {random.fixed(-20, 20), -5, (random.below(depth) + game.ticks) % depth - 58};
        ends[i + 1] = ends[i] - Vec3{0, 0, length};
    }
    renderer.draw(Primitives{.kind = Primitive::lines, .positions = ends}, {.colour = Colour::hex(0x687898)});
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

[[gnu::noinline]] void draw_solids(Renderer& renderer, const Game& game, const Art& art) {
    const Battle& battle = game.battle;
    auto foes = battle.foes;
    foes.sort([](const Foe& a, const Foe& b) { return a.at.y > b.at.y; });
    for (const Foe& foe : foes) {
        if (foe.flash > 0) {
            renderer.draw(art.mesh(foe.kind), pose_of(foe), {.tint = Colour::hex(0xFF8070)});
        } else {
            renderer.draw(art.mesh(foe.kind), pose_of(foe));
        }
    }
    const Transform twirl = Transform::rotation_x(-40_deg) * Transform::rotation_y(cycle<50>(game.ticks));
    for (const Pickup& pickup : battle.pickups) {
        renderer.draw(art.mesh(pickup.kind), placed(twirl, pickup.at));
    }
    const Ship& ship = battle.ship;
    if (battle.is_alive() && ship.shielded % 4 < 3) {
        const Transform bank = Transform::rotation_z(Angle::turns(from_fix16(ship.speed.x) * -0.24_fx)) *
                               Transform::rotation_x(Angle::turns(from_fix16(ship.speed.y) * -0.08_fx));
        renderer.draw(art.ship, placed(bank, ship.at), {.sphere_map = &art.chrome});
    }
}

Sprite glow(int cell, const Vec3& position, Vec2 size, Angle angle = {}) {
    constexpr Fixed side = 0.25;
    const Vec2 corner{cell % 4 * side, cell / 4 * side};
    return {position, size, angle, corner, corner + Vec2{side, side}};
}

/// They are added, so their order does not matter, and one call for all is the cheapest. It is not
/// inlined, so that its sprites have left the stack before painting begins.
[[gnu::noinline]] void draw_glows(Renderer& renderer, const Game& game, const Art& art) {
    const Battle& battle = game.battle;
    constexpr std::size_t most = decltype(battle.bolts)::room + decltype(battle.plasma)::room +
                                 decltype(battle.pickups)::room + decltype(battle.blasts)::room + 1;
    Pool<Sprite, most> glows;
    const Fixed flicker = game.ticks % 3 * 0.12_fx;
    for (const Shot& bolt : battle.bolts) {
        // Turned towards the vanishing point.
        const Angle lean = Angle::turns(from_fix16(bolt.at.x - game.sway / 2 - 20 * bolt.speed.x) * 0.004_fx);
        glows.add(glow(Art::bolt, in_world(bolt.at), {0.55, 1.7}, lean));
    }
    for (const Shot& shot : battle.plasma) {
        glows.add(glow(Art::plasma, in_world(shot.at), {1 + flicker, 1 + flicker}));
    }
    for (const Pickup& pickup : battle.pickups) {
        glows.add(glow(Art::halo, in_world(pickup.at), {2.4, 2.4}));
    }
    for (const Blast& blast : battle.blasts) {
        const Fixed size = from_fix16(blast.radius) * (2.2_fx + std::min(blast.age, 8) * 0.2_fx);
        const int frame = Art::first_blast + blast.age * Art::blast_frames / blast_steps;
        glows.add(glow(frame, in_world(blast.at), {size, size}, Angle::turns(from_fix16(blast.at.y))));
    }
    if (battle.is_alive()) {
        glows.add(glow(Art::exhaust, in_world(battle.ship.at) + Vec3{0, 0, 1.85}, {1.1, 1.5_fx + flicker}));
    }
    renderer.draw(Sprites{glows}, {.texture = art.glows, .finish = {.blend = Blend::add}});
}

} // namespace

Report draw_space(Renderer& renderer, const Surface& screen, const Game& game, const Art& art, bool slow) {
    // Everything flies in one plane and glows are added, so the order is simple enough to give.
    renderer.begin(screen.size,
                   {.camera = camera_for(game, screen.size), .light = sun, .order = Order::as_queued});
    if (slow) {
        paint_stars(screen, game);
    } else {
        paint_nebula(screen, game, art.nebula(game.battle.stage()));
        draw_planet(renderer, game.battle, art);
        draw_dust(renderer, game);
    }
    draw_solids(renderer, game, art);
    draw_glows(renderer, game, art);
    return shell::flush(renderer, screen);
}

} // namespace shooter

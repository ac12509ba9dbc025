// One short function for each effect.
#include "gallery/tiles.hpp"

namespace gallery {
namespace {

constexpr Colour gold = Colour::hex(0xFFC040);
constexpr Colour teal = Colour::hex(0x30D0C0);
constexpr Colour rose = Colour::hex(0xF84860);

// Textures.

void texel_depths(Stage& s) {
    s.show(close_up(), [&] {
        s.renderer.draw(s.cube(lit(s.art.bricks)), at(-1.5_fx, 0, 0, 40_deg, 0.52_fx));
        s.renderer.draw(s.cube(lit(s.art.crate)), at(0, 0, 0, 25_deg, 0.52_fx));
        s.renderer.draw(s.ball(lit(s.art.planet)), at(1.5_fx, 0, 0, {}, 0.68_fx));
    });
}

void any_size(Stage& s) {
    s.show(close_up(), [&] {
        s.renderer.draw(s.pane(unlit(s.art.sign), {0, 0}, {2, 2}),
                        at(-0.2_fx, 0, 0, -25_deg) * Transform::scaling({1.9_fx, 1.2_fx, 1}));
    });
}

void repeat_and_clamp(Stage& s) {
    s.show(close_up(), [&] {
        const Texture clamped = s.art.badge.with_wrap(Wrap::clamp, Wrap::clamp);
        s.renderer.draw(s.pane(unlit(s.art.badge), {-1, -1}, {2, 2}), at(-1.07_fx, 0, 0, 15_deg));
        s.renderer.draw(s.pane(unlit(clamped), {-1, -1}, {2, 2}), at(1.07_fx, 0, 0, -15_deg));
    });
}

void palette_swap(Stage& s) {
    const std::array palettes{gradient(night, teal), gradient(night, rose)};
    const std::array swaps{s.art.crate, *s.art.crate.with_ramps(palettes[0]),
                           *s.art.crate.with_ramps(palettes[1])};
    s.show(close_up(), [&] {
        const Mesh crate = s.cube(lit(s.art.crate));
        for (int i = 0; i < 3; ++i) {
            s.renderer.draw(crate, at(1.5_fx * (i - 1), 0, 0, 40_deg - 15_deg * i, 0.52_fx),
                            Style{.textures = {swaps.data() + i, 1}});
        }
    });
}

void scrolled_uvs(Stage& s) {
    s.show(close_up(), [&] {
        const Mesh pane = s.pane(unlit(s.art.badge));
        for (int i = 0; i < 6; ++i) {
            s.renderer.draw(pane, at(1.35_fx * (i % 3 - 1), 0.7_fx - 1.4_fx * (i / 3), 0, {}, 0.6_fx),
                            Style{.uv = {.offset = Vec2{i, i} / 10}});
        }
    });
}

void mipmaps(Stage& s) {
    Pass pass = long_view();
    pass.camera.pose = Transform::look_at({0, 2, 12}, {0, -1, 2});
    s.compare(pass, pass, [&](bool mipmapped) {
        Texture texture = s.art.grid;
        texture.shape.mipmaps = mipmapped ? texture.shape.mipmaps : 0;
        s.floor(unlit(texture), 24, 24);
    });
}

// Keys and blends.

void colour_key(Stage& s) {
    s.show(close_up(sky), [&] {
        s.floor(lit(s.art.paving));
        const Mesh tree = s.pane(unlit(s.art.tree, {.keyed = true}));
        for (int i = 0; i < 5; ++i) {
            s.renderer.draw(tree, at(0.8_fx * (i - 2), 0.1_fx, -i % 2 * 1.5_fx) *
                                      Transform::scaling({0.75_fx, 1.1_fx, 1}));
        }
    });
}

/// Red, green and blue discs in front of a wall.
template <Blend How, std::uint8_t Alpha, std::uint32_t Wall>
void discs(Stage& s) {
    s.show(close_up(), [&] {
        Look wall = unlit(s.art.paving);
        wall.colour = Colour::hex(Wall);
        s.renderer.draw(s.pane(wall, {0, 0}, {4, 4}), at(0, -0.5_fx, -1, {}, 4));
        for (int i = 0; i < 3; ++i) {
            const Look look{.colour = hue(Fixed{i} / 3), .lighting = Lighting::none, .finish = {How, Alpha}};
            const Mesh disc = s.sheet(look, 32, 1, [](Vec2 uv) {
                return Vertex{Vec3{cos(Angle::turns(uv.x)), sin(Angle::turns(uv.x)), 0} * uv.y};
            });
            s.renderer.draw(disc,
                            at(sin(120_deg * i) * 0.65_fx, cos(120_deg * i) * 0.65_fx - 0.2_fx, i * 0.05_fx));
        }
    });
}

void corner_alpha(Stage& s) {
    s.show(close_up(), [&] {
        s.still_life();
        const Look look{.colour = teal, .lighting = Lighting::none, .finish = {Blend::alpha}};
        s.renderer.draw(s.sheet(look, 1, 1, [](Vec2 uv) {
            return Vertex{.position = {3 * uv.x - 1.5_fx, 1 - 1.4_fx * uv.y, 1.5_fx},
                          .alpha = mix(white, black, uv.x).red};
        }));
    });
}

void texel_alpha(Stage& s) {
    s.show(close_up(), [&] {
        s.still_life();
        const Mesh cloud = s.pane(unlit(s.art.cloud, {Blend::alpha}));
        s.renderer.draw(cloud, at(-0.6_fx, 0.7_fx, 1.5_fx, {}, 0.85_fx));
        s.renderer.draw(cloud, at(0.4_fx, -0.1_fx, 1.8_fx, {}, 0.6_fx));
    });
}

template <Blend How>
void stained_glass(Stage& s) {
    s.show(close_up(sky), [&] {
        s.still_life();
        s.renderer.draw(s.pane(unlit(s.art.stained_glass, {How})), at(0, 0.4_fx, 1.5_fx));
    });
}

void crossing_faces(Stage& s) {
    s.show(close_up(), [&] {
        s.floor(lit(s.art.paving));
        for (int i = 0; i < 3; ++i) {
            const Look look{.colour = hue(Fixed{i} / 3),
                            .lighting = Lighting::none,
                            .double_sided = true,
                            .finish = {Blend::alpha, 170}};
            s.renderer.draw(s.pane(look),
                            at(0, 0.1_fx, 0, 15_deg + 60_deg * i) * Transform::scaling({1.7_fx, 1, 1}));
        }
    });
}

// Shading.

void toon(Stage& s) {
    s.show(close_up(sky), [&] {
        const Style style{.toon = Toon{185, 255, 140}};
        s.renderer.draw(s.ring(smooth(gold)), at(-0.7_fx, 0, 0, 35_deg, 1.3_fx), style);
        s.renderer.draw(s.ball(smooth(rose)), at(1.3_fx, -0.3_fx, 0, {}, 0.75_fx), style);
    });
}

void sphere_map(Stage& s) {
    s.show(close_up(), [&] {
        const Look chrome = smooth(Colour::hex(0x181818), {.sphere_mapped = true});
        const Style style{.sphere_map = &s.art.mirror_ball};
        s.renderer.draw(s.ring(chrome), at(-0.7_fx, 0, 0, 35_deg, 1.3_fx), style);
        s.renderer.draw(s.ball(chrome), at(1.3_fx, -0.3_fx, 0, {}, 0.75_fx), style);
    });
}

void double_sided(Stage& s) {
    s.show(close_up(), [&] {
        for (const bool both : {false, true}) {
            const Look look{.colour = gold, .double_sided = both};
            const Mesh cup = s.sheet(look, 14, 1, [](Vec2 uv) {
                return Vertex{Vec3{sin(Angle::turns(uv.x)), 0, cos(Angle::turns(uv.x))} *
                                  (0.9_fx - uv.y / 4) +
                              Vec3{0, 0.6_fx - uv.y * 1.3_fx, 0}};
            });
            s.renderer.draw(cup, at(both ? 1.05_fx : -1.05_fx, 0, 0));
        }
    });
}

void vertex_colours(Stage& s) {
    s.show(close_up(), [&] {
        s.renderer.draw(s.sheet({.lighting = Lighting::none}, 12, 8, [](Vec2 uv) {
            const Fixed wave = sin(Angle::turns(uv.x * 1.5_fx));
            return Vertex{.position = {3.6_fx * uv.x - 1.8_fx, 1 - 2 * uv.y + wave / 5, wave / 4},
                          .colour = mix(white, hue(uv.x), uv.y + 0.2_fx)};
        }));
    });
}

void in_fog(Stage& s, const Fog& fog) {
    Pass pass = long_view();
    pass.fog = fog;
    pass.background = fog.colour;
    s.show(pass, [&] { s.avenue(); });
}

void dither(Stage& s) {
    Pass plain = close_up(black);
    plain.light = {{0, -3, -2}, 0};
    Pass dithered = plain;
    dithered.dither = true;
    s.compare(plain, dithered, [&](bool /*dithered*/) {
        s.renderer.draw(s.ball(smooth(Colour::hex(0x506078))), at(0, -0.1_fx, 0, {}, 2.1_fx));
    });
    Studio studio;
    const Texture copy = studio.direct(tile_size, [&](int x, int y) { return s.screen.colour_at(x, y); });
    Canvas{s.screen}.blit(copy, {0, 0, 160, 120}, {.source = Rect{40, 55, 80, 60}});
}

// Lamps.

constexpr Lamp dim_light{.kind = Lamp::Kind::ambient, .colour = Colour::hex(0x282838)};

/// White things on a floor that has enough corners to show pools of light.
void under(Stage& s, std::initializer_list<Lamp> lamps, const Finish& finish = {}, Colour colour = white) {
    Pass pass = close_up(black);
    pass.lamps = {lamps.begin(), lamps.size()};
    s.show(pass, [&] {
        s.floor(smooth(Colour::hex(0xC0C0C0)), 4, 32);
        s.renderer.draw(s.ring(smooth(colour, finish)), at(-0.9_fx, 0, -0.4_fx, 30_deg));
        s.renderer.draw(s.ball(smooth(colour, finish)), at(1, -0.25_fx, 0.2_fx, {}, 0.75_fx));
    });
}

void ambient_lamp(Stage& s) {
    const std::array lamps{Lamp{.kind = Lamp::Kind::ambient, .colour = Colour::hex(0xFFB070)}};
    Pass pass = close_up();
    pass.lamps = lamps;
    s.show(pass, [&] { s.still_life(); });
}

void directional_lamps(Stage& s) {
    under(s, {dim_light,
              {.colour = Colour::hex(0xFF9030), .direction = {3, -1, -1}},
              {.colour = Colour::hex(0x3090FF), .direction = {-3, -1, -1}}});
}

void point_lamps(Stage& s) {
    const auto bulb = [](Colour colour, Vec3 position) {
        return Lamp{.kind = Lamp::Kind::point,
                    .colour = colour,
                    .intensity = 2,
                    .position = position,
                    .attenuation = {1, 0, 1.5_fx}};
    };
    under(s, {dim_light, bulb(rose, {-1.4_fx, -0.3_fx, 0.9_fx}), bulb(teal, {0.3_fx, -0.3_fx, 1.4_fx}),
              bulb(gold, {1, 1.1_fx, 0.6_fx})});
}

void spot_lamp(Stage& s) {
    under(s, {dim_light,
              {.kind = Lamp::Kind::spot,
               .colour = Colour::hex(0xFFF0C0),
               .intensity = 1.8_fx,
               .position = {-1, 3, 2},
               .direction = {1.4_fx, -4, -2},
               .spot_angle = 30_deg,
               .spot_exponent = 24}});
}

void emissive(Stage& s) {
    under(s, {dim_light, {.intensity = 0.3_fx, .direction = {2, -2, -2}}},
          {.emissive = Colour::hex(0x00A040)}, Colour::hex(0xC0E060));
}

void specular(Stage& s) {
    under(s, {dim_light, {.intensity = 0.9_fx, .direction = {2, -2, -3}}},
          {.shininess = 24, .specular = white}, Colour::hex(0x2858E0));
}

// Cheaper looks.

void doubled_texels(Stage& s) {
    Pass doubled = close_up();
    doubled.doubled_texels = true;
    s.compare(close_up(), doubled, [&](bool /*doubled*/) {
        s.renderer.draw(s.pane(unlit(s.art.stained_glass), {0, 0}, {2, 2}), at(0, 0, 0, {}, 1.3_fx));
    });
}

void flat_beyond(Stage& s) {
    Pass pass = long_view();
    pass.flat_beyond = 7;
    s.show(pass, [&] { s.avenue(); });
}

// Primitives.

/// `count` coloured corners from vertex_at(share, index), where the share runs from 0 to 1.
void draw_primitives(Stage& s, Primitive kind, int count,
                     const std::function<Vec3(Fixed, int)>& position_at) {
    std::vector<Vec3> positions;
    std::vector<Colour> colours;
    for (int i = 0; i < count; ++i) {
        positions.push_back(position_at(Fixed{i} / (count - 1), i));
        colours.push_back(mix(hue(Fixed{i} / count), white, 0.25_fx));
    }
    s.renderer.draw(Primitives{.kind = kind, .positions = positions, .colours = colours},
                    {.lighting = Lighting::none, .double_sided = true});
}

Vec3 round_y(Fixed turns, Fixed radius, Fixed y = 0) {
    return {sin(Angle::turns(turns)) * radius, y, cos(Angle::turns(turns)) * radius};
}

void points(Stage& s) {
    s.show(close_up(black), [&] {
        s.renderer.draw(s.ball(lit(s.art.planet)), at(0, 0, 0, {}, 0.85_fx));
        draw_primitives(s, Primitive::points, 900, [](Fixed share, int i) {
            return Transform::rotation_z(18_deg) * round_y(0.618_fx * i, 1.2_fx + share * 0.9_fx);
        });
    });
}

void lines(Stage& s) {
    s.show(close_up(black), [&] {
        s.renderer.draw(s.ball(lit(s.art.planet)), at(0, 0.2_fx, 0, {}, 0.7_fx));
        draw_primitives(s, Primitive::line_strip, 160, [](Fixed share, int /*i*/) {
            return round_y(share * 5, 1, share * 1.9_fx - 0.7_fx);
        });
        draw_primitives(s, Primitive::lines, 64, [](Fixed /*share*/, int i) {
            return round_y(Fixed{i / 2} / 32, i % 2 == 0 ? 1.2_fx : 2, -0.8_fx);
        });
    });
}

void strips_and_quads(Stage& s) {
    s.show(close_up(), [&] {
        draw_primitives(s, Primitive::triangle_strip, 100, [](Fixed /*share*/, int i) {
            return round_y(Fixed{i / 2} / 20, 0.8_fx, Fixed{i / 2} / 28 + 0.35_fx * (i % 2) - 0.7_fx);
        });
        draw_primitives(s, Primitive::quads, 48, [](Fixed /*share*/, int i) {
            return round_y((i / 4 + 0.7_fx * (i % 4 / 2)) / 12, (i + 1) % 4 < 2 ? 1.2_fx : 1.9_fx, -0.8_fx);
        });
    });
}

void sprites(Stage& s) {
    std::vector<Sprite> glows;
    std::vector<Sprite> badges;
    for (int i = 0; i < 12; ++i) {
        glows.push_back({.position = round_y(Fixed{i} / 12, 1.7_fx, -0.3_fx),
                         .colour = mix(hue(Fixed{i} / 12), white, 0.3_fx)});
        badges.push_back(
            {.position = round_y(Fixed{i} / 6, 1.7_fx, 1), .size = {16, 16}, .angle = 20_deg * i});
    }
    s.show(close_up(black), [&] {
        s.renderer.draw(s.ball(lit(s.art.planet)), at(0, 0, 0, {}, 0.8_fx));
        s.renderer.draw(Sprites{glows}, unlit(s.art.glow, {Blend::add}));
        s.renderer.draw(Sprites{std::span{badges}.first(6), SpriteSize::pixels}, unlit(s.art.badge));
    });
}

// Passes and displays.

void passes(Stage& s) {
    Pass mirror = close_up();
    mirror.viewport = Rect{48, 0, 64, 48};
    mirror.clip = Rect{48, 6, 64, 34};
    s.show(long_view(), [&] {
        s.avenue();
        s.renderer.next_pass(mirror);
        s.still_life();
        s.renderer.next_pass({.camera = close_up().camera, .light = close_up().light});
        s.renderer.draw(s.ring(smooth(gold)), at(0, -1.5_fx, 0.5_fx, {}, 1.1_fx));
    });
    Canvas{s.screen}.outline({47, 5, 66, 36}, white);
}

void render_to_texture(Stage& s) {
    std::vector<std::uint16_t> texels(64 * 64);
    const Surface picture{texels.data(), 64, 64, rgb565};
    s.renderer.begin(picture.size, close_up(sky));
    s.still_life();
    s.check(s.renderer.flush(picture));
    s.show(close_up(), [&] { s.renderer.draw(s.cube(lit(*picture.as_texture())), at(0, 0, 0, 35_deg)); });
}

void display(Stage& s) {
    s.show(close_up(sky), [&] { s.still_life(); });
}

void indexed_display(Stage& s) {
    display(s);
    s.screen = {s.screen.pixels, tile_size, indexed8, &s.palette.emplace(s.screen)};
    display(s);
}

void draw_hud(Canvas canvas) {
    const Size size = canvas.size();
    canvas.fill({0, 0, size.width, 14}, {black, Blend::half});
    canvas.text(Font::built_in(), "♥♥♥", 4, 2, {.ink = rose});
    canvas.text(Font::built_in(), "001250", size.width - 3, 2, {.align = Align::right});
}

/// As it lies in the display's memory.
void turned_panel(Stage& s) {
    const Panel panel{tile_size, Turn::quarter};
    s.renderer.begin(panel, long_view());
    s.avenue();
    s.check(s.renderer.flush(s.screen));
    draw_hud({s.screen, panel});
}

/// One band in three is left out, to show them.
void bands(Stage& s) {
    std::vector<std::byte> scratch(1 << 18);
    s.renderer.begin(tile_size, close_up(sky));
    s.still_life();
    s.renderer.finish();
    for (int top = 0; top < tile_size.height; top += 8) {
        if (top % 24 != 16) {
            s.check(s.renderer.paint(s.screen.rows(top, 8), top, scratch));
            draw_hud({s.screen.rows(top, 8), tile_size, top});
        }
    }
}

// The canvas.

void fills_and_lines(Stage& s) {
    Canvas canvas{s.screen};
    canvas.clear(night);
    for (int i = 0; i <= 16; ++i) {
        canvas.line(4, 4 + 7 * i, 4 + 9 * i, 116, hue(Fixed{i} / 20));
    }
    canvas.fill({50, 10, 56, 40}, rose);
    canvas.fill({74, 26, 56, 40}, {teal, 160});
    canvas.fill({96, 42, 56, 40}, {Colour::hex(0x806010), Blend::add});
    canvas.outline({96, 42, 56, 40}, white, 2);
}

void blits(Stage& s) {
    Canvas canvas{s.screen};
    canvas.tile(s.art.paving, {0, 0, 160, 120});
    canvas.blit(s.art.tree, 2, 4, {.keyed = true});
    canvas.blit(s.art.tree, 34, 4, {.keyed = true, .flip_x = true, .flip_y = true});
    canvas.blit(s.art.tree, 66, 4, {.keyed = true, .tint = Colour::hex(0xFF8040)});
    canvas.blit(s.art.tree, {98, 4, 60, 88}, {.keyed = true});
    canvas.blit(s.art.sign, {4, 66, 74, 46});
    canvas.blit(s.art.cloud, 72, 58);
}

void scrolling(Stage& s) {
    Canvas canvas{s.screen};
    for (int y = 0; y < 100; ++y) {
        canvas.fill({0, y, 160, 1}, mix(Colour::hex(0x4060C0), Colour::hex(0xFFC090), Fixed{y} / 60));
    }
    canvas.tile(s.art.cloud, {0, 2, 160, 28}, {.scroll_x = 20, .size = Size{70, 28}});
    canvas.tile(s.art.hills, {0, 40, 160, 60}, {.scroll_x = 30, .size = Size{144, 60}}, {.keyed = true});
    canvas.tile(s.art.tree, {0, 56, 160, 44}, {.scroll_x = 12}, {.keyed = true});
    canvas.tile(s.art.bricks, {0, 100, 160, 20}, {.scroll_x = 21});
}

void text(Stage& s) {
    const Font font = Font::built_in();
    Canvas canvas{s.screen};
    canvas.clear(night);
    canvas.text(font, "Привіт, Daub!", 80, 3,
                {.ink = gold, .scale = 2, .align = Align::centre, .shadow = Colour::hex(0x803020)});
    canvas.text(font, "The quick brown fox jumps over the lazy dog. 0123456789", 5, 29, {.wrap_width = 152});
    canvas.text(font, "Съешь же ещё этих мягких французских булок, да выпей чаю.", 5, 53,
                {.ink = teal, .wrap_width = 152});
    canvas.text(font, "Жебракують філософи при ґанку церкви в Гадячі, ще й шатро їхнє п’яне знаємо.", 5, 86,
                {.ink = sky, .wrap_width = 152});
}

constexpr Colour mist = Colour::hex(0xD0D8E8);

constexpr std::array all_tiles{
    Tile{"4-, 8- and 16-bit textures", texel_depths},
    Tile{"Any size", any_size},
    Tile{"Repeat | clamp", repeat_and_clamp},
    Tile{"Palette swaps", palette_swap},
    Tile{"Scrolled UVs", scrolled_uvs},
    Tile{"Mipmaps: off | on", mipmaps},
    Tile{"Colour key", colour_key},
    Tile{"Half", discs<Blend::half, 255, 0xFFFFFF>},
    Tile{"Add", discs<Blend::add, 255, 0x505050>},
    Tile{"Subtract", discs<Blend::subtract, 160, 0xFFFFFF>},
    Tile{"Constant alpha", discs<Blend::alpha, 190, 0xFFFFFF>},
    Tile{"Corner alpha", corner_alpha},
    Tile{"Texel alpha", texel_alpha},
    Tile{"Modulate", stained_glass<Blend::modulate>},
    Tile{"Modulate ×2", stained_glass<Blend::modulate_x2>},
    Tile{"Crossing blended faces", crossing_faces},
    Tile{"Toon", toon},
    Tile{"Sphere map", sphere_map},
    Tile{"One-sided | double-sided", double_sided},
    Tile{"Vertex colours", vertex_colours},
    Tile{"Linear fog", [](Stage& s) { in_fog(s, Fog::linear(mist, 6, 18)); }},
    Tile{"Exponential fog", [](Stage& s) { in_fog(s, Fog::exponential(mist, 0.1_fx)); }},
    Tile{"Dither, enlarged: off | on", dither},
    Tile{"Ambient lamp", ambient_lamp},
    Tile{"Directional lamps", directional_lamps},
    Tile{"Point lamps", point_lamps},
    Tile{"Spot lamp", spot_lamp},
    Tile{"Emissive", emissive},
    Tile{"Specular", specular},
    Tile{"Doubled texels: off | on", doubled_texels},
    Tile{"Flat beyond a distance", flat_beyond},
    Tile{"Points", points},
    Tile{"Lines and a line strip", lines},
    Tile{"A triangle strip and quads", strips_and_quads},
    Tile{"Sprites: world and pixel size", sprites},
    Tile{"Passes, viewport and clip", passes},
    Tile{"Render to texture", render_to_texture},
    Tile{"rgb565", display},
    Tile{"rgb565-swapped", display, &rgb565_swapped},
    Tile{"bgr555", display, &bgr555},
    Tile{"indexed8", indexed_display},
    Tile{"xrgb8888", display, &xrgb8888},
    Tile{"A turned panel's memory", turned_panel},
    Tile{"Bands, two of every three", bands},
    Tile{"Canvas: fills and lines", fills_and_lines},
    Tile{"Canvas: blits", blits},
    Tile{"Canvas: scrolling", scrolling},
    Tile{"Canvas: text", text},
};

} // namespace

std::span<const Tile> tiles() {
    return all_tiles;
}

} // namespace gallery

#include "acts.h"

#include <daub/daub.hpp>

namespace {

using namespace daub;

const auto work = std::as_writable_bytes(std::span{act_work});
const auto scratch = std::as_writable_bytes(std::span{act_scratch});
const std::array nodes{std::as_writable_bytes(std::span{act_nodes[0]}),
                       std::as_writable_bytes(std::span{act_nodes[1]})};

constexpr Colour sky = Colour::hex(0x6090D0);
constexpr Vec3 eye{0, 2, 5};

struct Stage {
    explicit Stage(const rig& r)
        : asset{*Asset::open({static_cast<const std::byte*>(r.asset), r.asset_bytes})},
          palette{asset.palette()}, screen{r.pixels, Size{r.size.width, r.size.height}, *formats[r.encoding],
                                           palette ? &*palette : nullptr} {
        faces.box(look, {{}, {1, 1, 1}});
        cube = faces.mesh();
    }

    static constexpr std::array<const PixelFormat*, 5> formats{&rgb565, &rgb565_swapped, &bgr555, &indexed8,
                                                               &xrgb8888};

    Asset asset;
    std::optional<Palette> palette;
    Surface screen;
    Renderer renderer{work};
    Texture texture = *Texture::direct(act_texels, 8);
    Look look{.colour = Colour::hex(0xE08030)};
    MeshBuffer<8, 2> faces;
    Mesh cube;
};

void cube(const rig* r) {
    Stage s{*r};
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        s.renderer.begin(s.screen.size, Camera::perspective(Transform::look_at(eye, {}), 50_deg));
        s.renderer.draw(s.cube, Transform::rotation_y(Angle::degrees(20 * frame + 10)));
        r->end_frame(r, s.renderer.flush(s.screen, sky).complete());
    }
}

void crowd(const rig* r) {
    Stage s{*r};
    const Camera camera = Camera::perspective(Transform::look_at({0, 30, 40}, {}), 50_deg);
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        s.renderer.begin(s.screen.size, camera);
        for (int i = 0; i < 64; ++i) {
            const Angle angle = Angle::degrees(7 * i + 30 * frame);
            const Vec3 place{i % 8 * 4 - 14, sin(angle), i / 8 * 4 - 14};
            s.renderer.draw(s.cube, Transform::translation(place) * Transform::rotation_y(angle),
                            Style{.tint = {255, static_cast<std::uint8_t>(4 * i), 255}});
        }
        r->end_frame(r, s.renderer.flush(s.screen, sky).complete());
    }
}

void model(const rig* r) {
    Stage s{*r};
    Model level{s.asset, nodes[0]};
    const Controller playing{s.asset.clip(0)};
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        level.animate(playing, frame * 0.5_fx);
        level.draw(s.renderer, s.screen.size);
        r->end_frame(r, s.renderer.flush(s.screen).complete());
    }
}

void queue_shapes(Stage& s) {
    static constexpr std::array<Vec3, 4> positions{{{-6, -1, 3}, {6, -1, 3}, {6, -1, -9}, {-6, -1, -9}}};
    static constexpr std::array<std::uint16_t, 6> indices{0, 1, 2, 0, 2, 3};
    static constexpr std::array<Vec2, 4> uvs{{{0, 0}, {3, 0}, {3, 3}, {0, 3}}};
    static constexpr std::array colours{white, Colour::hex(0xFF8080), Colour::hex(0x80FF80),
                                        Colour::hex(0x8080FF)};
    static constexpr std::array<std::uint8_t, 1> alphas{200};
    static constexpr std::array normals{Vec3{1, 2, 0}};
    s.renderer.draw(Primitives{Primitive::triangles, positions, indices, normals, uvs, colours, alphas},
                    {.lighting = Lighting::smooth, .texture = s.texture, .finish = {.blend = Blend::alpha}},
                    {}, {.uv = {{0.25_fx, 0}, {1, 0.5_fx}, {0, 2}}}, {.layer = -1});

    const std::array sprites{Sprite{{-2, 1, 0}, {20, 12}}, Sprite{{2, 1, 0}, {16, 16}, 30_deg}};
    s.renderer.draw(Sprites{sprites, SpriteSize::pixels},
                    {.lighting = Lighting::smooth, .texture = s.texture, .finish = {.keyed = true}},
                    Transform::translation({0, 0, 1}));
}

void effects(const rig* r) {
    Stage s{*r};
    s.renderer = Renderer{work, {}};
    const int rows = r->size.height / 4;
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        const std::array lamps{
            Lamp{},
            Lamp{.kind = Lamp::Kind::point, .colour = Colour::hex(0x80FF40), .position = {frame, 3, 2}}};
        s.renderer.begin({s.screen.size, Turn::quarter, true},
                         {.camera = Camera::perspective(Transform::look_at(eye, {}), 70_deg),
                          .lamps = lamps,
                          .fog = frame % 2 == 0 ? Fog::linear(sky, 3, 14) : Fog::exponential(sky, 0.1_fx),
                          .background = sky,
                          .dither = frame == 1,
                          .order = frame == 2 ? Order::as_queued : Order::exact});
        s.renderer.draw(s.cube, {}, Style{.alpha = 180, .blend = Blend::add, .toon = Toon{100, 240, 60}});
        queue_shapes(s);

        s.renderer.next_pass({.camera = Camera::parallel(Transform::look_at(eye, {}), 8),
                              .light = {.ambient = 0.6_fx},
                              .viewport = Rect{4, 6, 50, 40},
                              .clip = Rect{0, 0, 40, 100},
                              .doubled_texels = frame == 2,
                              .flat_beyond = frame == 3 ? std::optional<Fixed>{0} : std::nullopt});
        s.renderer.draw(s.asset.mesh(0));

        s.renderer.finish(rows, scratch);
        bool complete = true;
        for (int top = 0; top < r->size.height; top += rows) {
            complete &= s.renderer.paint(s.screen.rows(top, rows), top, scratch).complete();
        }
        r->end_frame(r, complete);
    }
}

void tree(const rig* r) {
    Stage s{*r};
    Scene scene;
    Model first{s.asset, nodes[0], no_deforming};
    Model second{s.asset, nodes[1], no_deforming};
    scene.add(first);
    scene.add(second);
    second.set_translation({2, 1, -5});
    second.style().tint = Colour::hex(0x80C0FF);

    MeshNode box{s.cube};
    box.style = &second.style();
    box.set_scale({0.5_fx, 0.25_fx, 0.5_fx});
    box.options.layer = 1;
    first.nodes()[1]->add(box);

    SpriteNode marker{s.look, {.size = {5, 5}}, SpriteSize::pixels};
    marker.pickable = false;
    scene.add(marker);

    LightNode light{{.direction = {-1, -3, -2}}};
    scene.add(light);

    CameraNode camera{Camera::perspective(Transform::look_at(eye, {}), 60_deg)};
    scene.camera = &camera;
    scene.pass.fog = Fog::linear(sky, 5, 30);
    scene.pass.background = sky;
    scene.backdrop = {.texture = s.texture, .size = {3, 2}, .repeats_across = true};

    std::array blend{Controller{s.asset.clip(0)}, Controller{.clip = s.asset.clip(0), .world_origin = -1}};
    blend[1].set_speed(-0.5_fx, 0);
    const Size size = s.screen.size;
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        const Fixed now = frame * 0.5_fx;
        blend[0].weight = frame * 0.25_fx;
        blend[1].weight = 1 - blend[0].weight;
        first.animate(blend, now);
        second.set_rotation(Quaternion::from_axis_angle({0, 1, 0}, Angle::radians(now)));
        set_property(camera, Property::field_of_view, {60 + 8 * now});

        if (const auto hit = pick(scene, scene.view(size), size, {size.width / 2, size.height * 2 / 3})) {
            hit->node->tint = Colour::hex(0xFFC0C0);
            marker.set_translation(hit->point + hit->normal);
        }
        scene.draw(s.renderer, size);
        r->end_frame(r, s.renderer.flush(s.screen).complete());
    }
}

void overlay(const rig* r) {
    const Stage s{*r};
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        Canvas canvas{s.screen};
        bool done = canvas.clear(Colour::hex(0x203040));
        done &= canvas.tile(s.texture, {0, 60, 90, 40}, {frame, 3, Size{12, 10}});
        done &= canvas.fill({10, 50, 40, 30}, {sky, 100});
        done &= canvas.outline({2, 2, 110, 40}, Colour::hex(0xFFFF00), 2);
        done &= canvas.line(0, 100, 150, 10 * frame, {sky, Blend::add});

        done &= canvas.blit(s.texture, 120, 4);
        done &= canvas.blit(s.texture, {100, 60, 40, 50},
                            {Rect{1, 0, 6, 7}, true, frame % 2 == 1, frame / 2 == 1, sky, 200});

        done &= canvas.text(Font::built_in(), "Lap 2/3", 6, 6);
        canvas.set_clip({0, 0, 100, 200});
        done &= canvas.text(Font::built_in(), "Рекорд is yours", 70, 60,
                            {Colour::hex(0xFF8040), 2, Align::centre, VerticalAlign::bottom, 90, sky});

        static constexpr std::array corners{ScreenVertex{{120, 20}, {0, 0}},
                                            ScreenVertex{{155, 25}, {1, 0}, Colour::hex(0xFF0000)},
                                            ScreenVertex{{130, 55}, {0, 1}, Colour::hex(0x00FF00)}};
        done &= frame % 2 == 0 ? draw_polygon(s.screen, corners, s.texture) : draw_polygon(s.screen, corners);
        fill_polygon(s.screen, std::array{corners[0].position, corners[2].position, Vec2{112, 50}}, sky);
        r->end_frame(r, done);
    }
}

} // namespace

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
const act acts_in_cpp[act_count]{{"cube", cube},       {"crowd", crowd}, {"model", model},
                                 {"effects", effects}, {"tree", tree},   {"overlay", overlay}};

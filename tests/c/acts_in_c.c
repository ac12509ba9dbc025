#include "acts.h"

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static unsigned char faces[DAUB_BUILDER_BYTES(8, 2)];

static const daub_colour sky = DAUB_RGB(0x6090D0);
static const daub_vec3 origin = DAUB_XYZ(0, 0, 0);
static const daub_vec3 up = DAUB_XYZ(0, 1, 0);
static const daub_vec3 eye = DAUB_XYZ(0, 2, 5);

typedef struct stage {
    daub_format format;
    daub_palette palette;
    const daub_asset* asset;
    daub_surface screen;
    daub_renderer renderer;
    daub_texture texture;
    daub_look look;
    daub_mesh cube;
} stage;

static daub_format format_of(daub_encoding encoding) {
    switch (encoding) {
    case DAUB_RGB565:
        return DAUB_FORMAT(DAUB_RGB565, DAUB_ALL_EFFECTS);
    case DAUB_RGB565_SWAPPED:
        return DAUB_FORMAT(DAUB_RGB565_SWAPPED, DAUB_ALL_EFFECTS);
    case DAUB_BGR555:
        return DAUB_FORMAT(DAUB_BGR555, DAUB_ALL_EFFECTS);
    case DAUB_INDEXED8:
        return DAUB_FORMAT(DAUB_INDEXED8, DAUB_ALL_EFFECTS);
    default:
        return DAUB_FORMAT(DAUB_XRGB8888, DAUB_ALL_EFFECTS);
    }
}

static void set_up(stage* s, const rig* r) {
    s->format = format_of(r->encoding);
    s->asset = daub_open_asset(r->asset, r->asset_bytes, &s->format, NULL);
    const bool indexed = daub_asset_palette(s->asset, &s->palette);
    s->screen =
        daub_make_surface(r->pixels, r->size.width, r->size.height, &s->format, indexed ? &s->palette : NULL);
    daub_renderer_init(&s->renderer, act_work, sizeof act_work);
    daub_direct_texture(&s->texture, act_texels, 8, 8, DAUB_RGB565);
    s->look = daub_default_look();
    s->look.colour = daub_rgb(0xE08030);

    daub_builder builder;
    daub_builder_init(&builder, faces, sizeof faces, 2);
    daub_build_box(&builder, &s->look, (daub_box){origin, DAUB_XYZ(1, 1, 1)});
    s->cube = daub_builder_mesh(&builder);
}

static void cube(const rig* r) {
    stage s;
    set_up(&s, r);
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        const daub_camera camera = daub_perspective(daub_look_at(eye, origin, up), DAUB_DEG(50));
        const daub_transform turn = daub_rotation_y(daub_degrees(daub_from_int(20 * frame + 10)));
        daub_begin(&s.renderer, r->size, &camera, NULL);
        daub_draw(&s.renderer, &s.cube, &turn);
        r->end_frame(r, daub_flush(&s.renderer, &s.screen, &sky).complete);
    }
}

static void crowd(const rig* r) {
    stage s;
    set_up(&s, r);
    const daub_camera camera =
        daub_perspective(daub_look_at(daub_xyz(0, DAUB_FX(30), DAUB_FX(40)), origin, up), DAUB_DEG(50));
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        daub_begin(&s.renderer, r->size, &camera, NULL);
        for (int i = 0; i < 64; ++i) {
            const daub_angle angle = daub_degrees(daub_from_int(7 * i + 30 * frame));
            const daub_vec3 place = {daub_from_int(i % 8 * 4 - 14), daub_sin(angle),
                                     daub_from_int(i / 8 * 4 - 14)};
            const daub_transform to_world =
                daub_transform_mul(daub_translation(place), daub_rotation_y(angle));
            daub_style style = daub_default_style();
            style.tint.green = (uint8_t)(4 * i);
            daub_draw_with(&s.renderer, &s.cube, &to_world, &style, NULL);
        }
        r->end_frame(r, daub_flush(&s.renderer, &s.screen, &sky).complete);
    }
}

static void model(const rig* r) {
    stage s;
    set_up(&s, r);
    daub_model level;
    daub_model_init(&level, s.asset, act_nodes[0], sizeof act_nodes[0]);
    const daub_controller playing = daub_play(daub_asset_clip(s.asset, 0), 0);
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        daub_model_animate(&level, &playing, 1, frame * DAUB_FX(0.5));
        daub_scene_draw(&level.scene, &s.renderer, daub_upright(r->size));
        r->end_frame(r, daub_flush(&s.renderer, &s.screen, NULL).complete);
    }
}

static void queue_shapes(stage* s) {
    static const daub_vec3 positions[] = {DAUB_XYZ(-6, -1, 3), DAUB_XYZ(6, -1, 3), DAUB_XYZ(6, -1, -9),
                                          DAUB_XYZ(-6, -1, -9)};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    static const daub_vec2 uvs[] = {{0, 0}, {DAUB_FX(3), 0}, {DAUB_FX(3), DAUB_FX(3)}, {0, DAUB_FX(3)}};
    static const daub_colour colours[] = {DAUB_RGB(0xFFFFFF), DAUB_RGB(0xFF8080), DAUB_RGB(0x80FF80),
                                          DAUB_RGB(0x8080FF)};
    static const uint8_t alpha = 200;
    static const daub_vec3 normal = DAUB_XYZ(1, 2, 0);
    const daub_primitives ground = {DAUB_TRIANGLES, positions, 4,      indices, 6, &normal, 1, uvs, 4,
                                    colours,        4,         &alpha, 1};
    daub_look look = daub_default_look();
    look.texture = &s->texture;
    look.lighting = DAUB_LIT_SMOOTH;
    look.finish.blend = DAUB_BLEND_ALPHA;
    daub_style style = daub_default_style();
    style.uv_offset.x = DAUB_FX(0.25);
    style.u_axis.y = DAUB_FX(0.5);
    style.v_axis.y = DAUB_FX(2);
    daub_draw_primitives(&s->renderer, &ground, &look, NULL, &style, &(daub_draw_options){.layer = -1});

    daub_sprite sprites[] = {daub_make_sprite(daub_xyz(DAUB_FX(-2), DAUB_ONE, 0), DAUB_FX(20), DAUB_FX(12)),
                             daub_make_sprite(daub_xyz(DAUB_FX(2), DAUB_ONE, 0), DAUB_FX(16), DAUB_FX(16))};
    sprites[1].angle = DAUB_DEG(30);
    look.finish = daub_default_finish();
    look.finish.keyed = true;
    const daub_transform nearer = daub_translation(daub_xyz(0, 0, DAUB_ONE));
    daub_draw_sprites(&s->renderer, sprites, COUNT(sprites), DAUB_SIZE_PIXELS, &look, &nearer, NULL, NULL);
}

static void effects(const rig* r) {
    stage s;
    set_up(&s, r);
    daub_renderer_init_split(&s.renderer, act_work, sizeof act_work, NULL, 0);
    const daub_panel panel = {r->size, DAUB_TURN_QUARTER, true};
    const int rows = r->size.height / 4;
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        daub_lamp lamps[] = {daub_default_lamp(), daub_default_lamp()};
        lamps[1].kind = DAUB_LAMP_POINT;
        lamps[1].colour = daub_rgb(0x80FF40);
        lamps[1].position = daub_xyz(daub_from_int(frame), DAUB_FX(3), DAUB_FX(2));
        const daub_fog fog = frame % 2 == 0 ? daub_linear_fog(sky, DAUB_FX(3), DAUB_FX(14))
                                            : daub_exponential_fog(sky, DAUB_FX(0.1));
        daub_pass pass = daub_default_pass(daub_perspective(daub_look_at(eye, origin, up), DAUB_DEG(70)));
        pass.lamps = lamps;
        pass.lamp_count = COUNT(lamps);
        pass.fog = &fog;
        pass.background = &sky;
        pass.dither = frame == 1;
        pass.order = frame == 2 ? DAUB_ORDER_AS_QUEUED : DAUB_ORDER_EXACT;
        daub_begin_pass(&s.renderer, panel, &pass);
        daub_style style = daub_default_style();
        style.toon = &(daub_toon){100, 240, 60};
        style.blend = DAUB_BLEND_ADD;
        style.alpha = 180;
        daub_draw_with(&s.renderer, &s.cube, NULL, &style, NULL);
        queue_shapes(&s);

        pass = daub_default_pass(daub_parallel(daub_look_at(eye, origin, up), DAUB_FX(8)));
        pass.light.ambient = DAUB_FX(0.6);
        pass.viewport = &(daub_rect){4, 6, 50, 40};
        pass.clip = &(daub_rect){0, 0, 40, 100};
        pass.doubled_texels = frame == 2;
        pass.flat_beyond = frame == 3 ? 0 : -1;
        daub_next_pass(&s.renderer, &pass);
        const daub_mesh mesh = daub_asset_mesh(s.asset, 0);
        daub_draw(&s.renderer, &mesh, NULL);

        daub_finish_bands(&s.renderer, rows, act_scratch, sizeof act_scratch);
        bool complete = true;
        for (int top = 0; top < r->size.height; top += rows) {
            const daub_surface band = daub_surface_part(&s.screen, (daub_rect){0, top, r->size.width, rows});
            complete &= daub_paint(&s.renderer, &band, top, act_scratch, sizeof act_scratch, NULL).complete;
        }
        r->end_frame(r, complete);
    }
}

static void tree(const rig* r) {
    stage s;
    set_up(&s, r);
    daub_scene scene;
    daub_scene_init(&scene);
    daub_model models[2];
    for (int i = 0; i < 2; ++i) {
        daub_model_init_rigid(&models[i], s.asset, act_nodes[i], sizeof act_nodes[i]);
        daub_node_add(&scene.node, &models[i].node);
    }
    daub_node_set_translation(&models[1].node, daub_xyz(DAUB_FX(2), DAUB_ONE, DAUB_FX(-5)));
    daub_style style = daub_model_style(&models[1]);
    style.tint = daub_rgb(0x80C0FF);
    daub_model_set_style(&models[1], &style);

    daub_mesh_node box;
    daub_mesh_node_init(&box, &s.cube);
    daub_mesh_node_set_style(&box, &style);
    daub_node_set_scale(&box.node, daub_xyz(DAUB_FX(0.5), DAUB_FX(0.25), DAUB_FX(0.5)));
    daub_node_set_options(&box.node, (daub_draw_options){.layer = 1});
    daub_node_add(daub_model_node(&models[0], 1), &box.node);

    daub_sprite_node marker;
    const daub_sprite sprite = daub_make_sprite(origin, DAUB_FX(5), DAUB_FX(5));
    daub_sprite_node_init(&marker, &s.look, &sprite, DAUB_SIZE_PIXELS);
    daub_node_set_pickable(&marker.node, false);
    daub_node_add(&scene.node, &marker.node);

    daub_light_node light;
    daub_lamp lamp = daub_default_lamp();
    lamp.direction = daub_xyz(-DAUB_ONE, DAUB_FX(-3), DAUB_FX(-2));
    daub_light_node_init(&light, &lamp);
    daub_node_add(&scene.node, &light.node);

    daub_camera_node camera;
    const daub_camera view = daub_perspective(daub_look_at(eye, origin, up), DAUB_DEG(60));
    daub_camera_node_init(&camera, &view);
    daub_scene_set_camera_node(&scene, &camera.node);
    const daub_fog fog = daub_linear_fog(sky, DAUB_FX(5), DAUB_FX(30));
    daub_scene_set_fog(&scene, &fog);
    daub_scene_set_background(&scene, &sky);
    daub_scene_set_backdrop(&scene,
                            &(daub_backdrop){s.texture, {0, 0}, {DAUB_FX(3), DAUB_FX(2)}, true, false});

    const daub_clip clip = daub_asset_clip(s.asset, 0);
    daub_controller blend[] = {daub_play(clip, 0), daub_play(clip, -DAUB_ONE)};
    daub_controller_set_speed(&blend[1], DAUB_FX(-0.5), 0);
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        const daub_fixed now = frame * DAUB_FX(0.5);
        blend[0].weight = frame * DAUB_FX(0.25);
        blend[1].weight = DAUB_ONE - blend[0].weight;
        daub_model_animate(&models[0], blend, COUNT(blend), now);
        daub_node_set_rotation(&models[1].node, daub_quat_from_axis_angle(up, daub_radians(now)));
        daub_node_set_property(&camera.node, DAUB_PROPERTY_FIELD_OF_VIEW,
                               (daub_value){{DAUB_FX(60) + 8 * now}}, 0);

        const daub_camera seen = daub_scene_view(&scene, r->size);
        const daub_vec2 pixel = {daub_from_int(r->size.width / 2), daub_from_int(r->size.height * 2 / 3)};
        const daub_hit hit = daub_pick_pixel(&scene.node, &seen, r->size, pixel, NULL);
        if (hit.node != NULL) {
            daub_node_set_tint(hit.node, daub_rgb(0xFFC0C0), 255);
            daub_node_set_translation(&marker.node, daub_vec3_add(hit.point, hit.normal));
        }
        daub_scene_draw(&scene, &s.renderer, daub_upright(r->size));
        r->end_frame(r, daub_flush(&s.renderer, &s.screen, NULL).complete);
    }
}

static void overlay(const rig* r) {
    stage s;
    set_up(&s, r);
    for (int frame = 0; frame < act_frames; ++frame) {
        r->begin_frame();
        daub_canvas canvas;
        daub_canvas_init(&canvas, &s.screen);
        bool done = daub_canvas_clear(&canvas, daub_solid(0x203040));
        done &= daub_canvas_tile(&canvas, &s.texture, (daub_rect){0, 60, 90, 40},
                                 &(daub_tiling){frame, 3, {12, 10}}, NULL);
        done &=
            daub_canvas_fill(&canvas, (daub_rect){10, 50, 40, 30}, (daub_ink){sky, DAUB_BLEND_REPLACE, 100});
        done &= daub_canvas_outline(&canvas, (daub_rect){2, 2, 110, 40}, daub_solid(0xFFFF00), 2);
        done &= daub_canvas_line(&canvas, 0, 100, 150, 10 * frame, (daub_ink){sky, DAUB_BLEND_ADD, 255});

        daub_blit_style blit = daub_default_blit_style();
        done &= daub_canvas_blit(&canvas, &s.texture, 120, 4, &blit);
        blit.source = &(daub_rect){1, 0, 6, 7};
        blit.keyed = true;
        blit.flip_x = frame % 2 == 1;
        blit.flip_y = frame / 2 == 1;
        blit.tint = sky;
        blit.alpha = 200;
        done &= daub_canvas_stretch(&canvas, &s.texture, (daub_rect){100, 60, 40, 50}, &blit);

        daub_text_style text = daub_default_text_style();
        done &= daub_canvas_text(&canvas, daub_built_in_font(), "Lap 2/3", 6, 6, &text);
        text.ink = daub_solid(0xFF8040);
        text.scale = 2;
        text.align = DAUB_ALIGN_CENTRE;
        text.vertical = DAUB_ALIGN_BOTTOM;
        text.wrap_width = 90;
        text.shadow = &sky;
        daub_canvas_set_clip(&canvas, &(daub_rect){0, 0, 100, 200});
        done &= daub_canvas_text(&canvas, daub_built_in_font(), "Рекорд is yours", 70, 60, &text);

        static const daub_screen_vertex corners[] = {
            {{DAUB_FX(120), DAUB_FX(20)}, {0, 0}, DAUB_RGB(0xFFFFFF), 255},
            {{DAUB_FX(155), DAUB_FX(25)}, {DAUB_ONE, 0}, DAUB_RGB(0xFF0000), 255},
            {{DAUB_FX(130), DAUB_FX(55)}, {0, DAUB_ONE}, DAUB_RGB(0x00FF00), 255}};
        done &=
            daub_draw_polygon(&s.screen, corners, COUNT(corners), frame % 2 == 0 ? &s.texture : NULL, NULL);
        const daub_vec2 outline[] = {corners[0].position, corners[2].position, {DAUB_FX(112), DAUB_FX(50)}};
        daub_fill_polygon(&s.screen, outline, COUNT(outline), sky);
        r->end_frame(r, done);
    }
}

const act acts_in_c[act_count] = {{"cube", cube},       {"crowd", crowd}, {"model", model},
                                  {"effects", effects}, {"tree", tree},   {"overlay", overlay}};

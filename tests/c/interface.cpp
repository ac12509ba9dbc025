#include "acts.h"
#include "asset/scenes.hpp"

#include <daub/daub.hpp>

#include <cstring>
#include <random>
#include <set>

namespace daub::test {
namespace {

using Frame = std::vector<std::uint32_t>;
constexpr daub_size picture{160, 120};

std::vector<Frame> frames_of(const act& played, const Converted& converted, Encoding encoding) {
    static std::vector<Frame> frames;
    static Frame pixels;
    frames.clear();
    pixels.assign(std::size_t{picture.width} * picture.height, 0);
    const rig stage{pixels.data(),
                    picture,
                    static_cast<daub_encoding>(encoding),
                    converted.bytes.data(),
                    converted.bytes.size(),
                    [] {},
                    [](const rig*, bool complete) {
                        CHECK(complete);
                        frames.push_back(pixels);
                    }};
    played.play(&stage);
    return frames;
}

/// Whether a C value and a C++ one, of types with no padding, have the same bytes.
template <class C, class Cpp>
bool same(const C& c, const Cpp& cpp) {
    return std::bit_cast<Cpp>(c) == cpp;
}

template <Encoding Display, Effects Chosen>
bool is_format(const daub_format& format) {
    PixelFormat made{};
    std::memcpy(&made, &format, sizeof made);
    const PixelFormat& wanted = pixel_format<Display, Chosen>;
    const std::size_t loops = offsetof(PixelFormat, effects);
    return made.encoding == wanted.encoding && made.texel_encoding == wanted.texel_encoding &&
           std::memcmp(reinterpret_cast<const char*>(&made) + loops,
                       reinterpret_cast<const char*>(&wanted) + loops, sizeof made - loops) == 0;
}

/// The yard, through the C interface.
struct Yard {
    Yard() { REQUIRE(daub_model_init(&model, asset, memory.data(), memory.size()) == nullptr); }

    Converted converted{yard(), {.separate = true}};
    const daub_asset* asset =
        daub_open_asset(converted.bytes.data(), converted.bytes.size(), nullptr, nullptr);
    std::vector<std::byte> memory = std::vector<std::byte>(daub_model_bytes(asset));
    daub_model model{};
};

/// A small screen for both interfaces.
struct Screen {
    Screen() { daub_renderer_init(&renderer, work.data(), work.size()); }

    std::vector<std::uint16_t> flush() {
        const daub_colour background{};
        REQUIRE(daub_flush(&renderer, &surface, &background).complete);
        return pixels;
    }

    daub_format format = DAUB_FORMAT(DAUB_RGB565, DAUB_ALL_EFFECTS);
    std::vector<std::uint16_t> pixels = std::vector<std::uint16_t>(std::size_t{64} * 48);
    daub_surface surface = daub_make_surface(pixels.data(), 64, 48, &format, nullptr);
    std::vector<std::byte> work = std::vector<std::byte>(1 << 16);
    daub_renderer renderer{};
    daub_camera camera = daub_parallel(daub_translation(DAUB_XYZ(0, 0, 5)), DAUB_FX(6));
};

} // namespace

TEST_CASE("C draws the pixels that C++ does, in every encoding") {
    const Encoding encoding = GENERATE(Encoding::rgb565, Encoding::rgb565_swapped, Encoding::bgr555,
                                       Encoding::indexed8, Encoding::xrgb8888);
    const Converted converted{yard(), {.encoding = encoding}};
    for (int i = 0; i < act_count; ++i) {
        CAPTURE(encoding, acts_in_c[i].name);
        const std::vector<Frame> in_c = frames_of(acts_in_c[i], converted, encoding);
        CHECK((in_c == frames_of(acts_in_cpp[i], converted, encoding)));
        CHECK(std::set(in_c.begin(), in_c.end()).size() == act_frames);
    }
}

TEST_CASE("A format made in C has the loops of the same format in C++") {
    using enum Effects;
    INFO("A loop that needs two effects at once needs an entry in DAUB_EACH_PART");
    CHECK(is_format<Encoding::indexed8, lit_textures | doubled_texels>(
        DAUB_FORMAT(DAUB_INDEXED8, DAUB_EFFECT_LIT_TEXTURES | DAUB_EFFECT_DOUBLED_TEXELS)));
    CHECK(is_format<Encoding::rgb565, none>(DAUB_FORMAT(DAUB_RGB565, DAUB_NO_EFFECTS)));
    CHECK(is_format<Encoding::bgr555, basic>(DAUB_FORMAT(DAUB_BGR555, DAUB_BASIC_EFFECTS)));
    CHECK(is_format<Encoding::xrgb8888, all>(DAUB_FORMAT(DAUB_XRGB8888, DAUB_ALL_EFFECTS)));
    CHECK(is_format<Encoding::indexed8, fog | key>(
        DAUB_FORMAT(DAUB_INDEXED8, DAUB_EFFECT_FOG | DAUB_EFFECT_KEY)));
    CHECK(is_format<Encoding::rgb565_swapped, all - lamps>(
        DAUB_FORMAT(DAUB_RGB565_SWAPPED, DAUB_ALL_EFFECTS & ~DAUB_EFFECT_LAMPS)));
    CHECK_FALSE(is_format<Encoding::bgr555, basic>(DAUB_FORMAT(DAUB_BGR555, DAUB_EFFECT_LIT_TEXTURES)));

    const auto is_view = [](const daub_format& format, const PixelFormat& view) {
        return reinterpret_cast<const PixelFormat*>(&format)->basics == view.basics;
    };
    CHECK(is_view(daub_draw_order_format(), rgb565_draw_order));
    CHECK(is_view(daub_overdraw_format(), rgb565_overdraw));
    CHECK(is_view(daub_wireframe_format(), rgb565_wireframe));
}

TEST_CASE("C's numbers and angles are C++'s") {
    CHECK(DAUB_FX(-0.1) == (-0.1_fx).raw);
    CHECK(DAUB_DEG(50) == (50_deg).raw);
    CHECK(DAUB_DEG(-400.5) == (-40.5_deg).raw);
    CHECK(daub_mul(-1, DAUB_FX(0.5)) == -1);
    std::mt19937 engine{7};
    const auto any_raw = [&] { return static_cast<daub_fixed>(engine()) >> engine() % 24; };
    for (int i = 0; i < 500; ++i) {
        const Fixed a = Fixed::from_raw(any_raw());
        const Fixed b = Fixed::from_raw(any_raw());
        const Angle angle{static_cast<daub_angle>(engine())};
        const std::array<Fixed, 12> numbers{a * b,
                                            a / b,
                                            abs(a),
                                            sqrt(a),
                                            lerp(a, b, 0.25_fx),
                                            sin(angle),
                                            cos(angle),
                                            tan(angle),
                                            angle.to_degrees(),
                                            angle.to_radians(),
                                            floor(a),
                                            round(a)};
        CHECK(
            same(std::array{daub_mul(a.raw, b.raw), daub_div(a.raw, b.raw), daub_abs(a.raw), daub_sqrt(a.raw),
                            daub_lerp(a.raw, b.raw, DAUB_FX(0.25)), daub_sin(angle.raw), daub_cos(angle.raw),
                            daub_tan(angle.raw), daub_to_degrees(angle.raw), daub_to_radians(angle.raw),
                            daub_from_int(daub_floor(a.raw)), daub_from_int(daub_round(a.raw))},
                 numbers));
        CHECK(
            same(std::array{daub_turns(a.raw), daub_asin(a.raw), daub_acos(a.raw), daub_atan2(a.raw, b.raw)},
                 std::array{Angle::turns(a), asin(a), acos(a), atan2(a, b)}));
    }
}

TEST_CASE("C's vectors, rotations and transforms are C++'s") {
    const Vec3 a{1, -2, 3};
    const Vec3 b{4, 0.5_fx, -1};
    const auto u = std::bit_cast<daub_vec3>(a);
    const auto v = std::bit_cast<daub_vec3>(b);
    CHECK(same(daub_vec3_sub(u, v), a - b));
    CHECK(same(daub_vec3_scale(u, DAUB_FX(3)), a * 3));
    CHECK(same(daub_vec3_lerp(u, v, DAUB_FX(0.25)), lerp(a, b, 0.25_fx)));
    CHECK(same(daub_vec3_cross(u, v), cross(a, b)));
    CHECK(same(daub_vec3_dot(u, v), dot(a, b)));
    CHECK(same(daub_vec3_length(u), length(a)));
    CHECK(same(daub_vec3_normalized(u), normalized(a)));
    CHECK(daub_vec2_length({DAUB_FX(3), DAUB_FX(4)}) == DAUB_FX(5));
    CHECK(same(daub_vec2_normalized({0, DAUB_FX(-4)}), Vec2{0, -1}));

    const Quaternion p = Quaternion::from_axis_angle(a, 40_deg);
    const Quaternion q = Quaternion::from_axis_angle(b, 100_deg);
    const auto r = std::bit_cast<daub_quat>(p);
    const auto s = std::bit_cast<daub_quat>(q);
    CHECK(same(daub_quat_mul(r, s), p * q));
    CHECK(same(daub_quat_conjugate(r), conjugate(p)));
    CHECK(same(daub_quat_normalized({0, 0, 0, 5}), Quaternion{}));
    CHECK(same(daub_quat_slerp(r, s, DAUB_FX(0.25)), slerp(p, q, 0.25_fx)));
    CHECK(same(daub_quat_rotate(r, v), p.rotate(b)));

    const Transform whole = Transform::from_parts(a, p, b);
    const daub_transform made = daub_transform_from_parts(u, r, v);
    CHECK(same(made, whole));
    CHECK(same(daub_identity(), Transform{}));
    CHECK(same(daub_scaling(u), Transform::scaling(a)));
    CHECK(same(daub_rotation_x(DAUB_DEG(30)), Transform::rotation_x(30_deg)));
    CHECK(same(daub_rotation_z(DAUB_DEG(30)), Transform::rotation_z(30_deg)));
    CHECK(same(daub_transform_point(made, u), whole * a));
    CHECK(same(daub_transform_direction(made, u), whole.rotate(a)));
    CHECK(same(daub_rigid_inverse(made), rigid_inverse(whole)));
    daub_transform undone{};
    CHECK((daub_inverse(made, &undone) && same(undone, *inverse(whole))));
    CHECK_FALSE(daub_inverse(daub_scaling({}), &undone));

    const daub_box box{{}, DAUB_XYZ(1, 1, 1)};
    for (const int x : {2, 3}) {
        const daub_vec3 place{daub_from_int(x), 0, 0};
        CHECK(daub_spheres_overlap({{}, DAUB_ONE}, {place, DAUB_ONE}) == (x == 2));
        CHECK(daub_boxes_overlap(box, {place, box.half}) == (x == 2));
        CHECK(daub_box_overlaps_sphere(box, {place, DAUB_ONE}) == (x == 2));
        CHECK(daub_placed_boxes_overlap(box, daub_rotation_y(DAUB_DEG(45)), box, daub_translation(place)) ==
              (x == 2));
    }
}

TEST_CASE("C is told why an asset is refused") {
    const Converted converted{yard()};
    const std::size_t size = converted.bytes.size();
    const auto why_not = [](const void* bytes, std::size_t count, const daub_format* format = nullptr) {
        const char* why = "";
        const daub_asset* const asset = daub_open_asset(bytes, count, format, &why);
        CHECK((asset == nullptr) == (why != nullptr));
        return std::string{why != nullptr ? why : ""};
    };
    CHECK(why_not(converted.bytes.data(), size).empty());
    CHECK(why_not(converted.bytes.data(), size - 1).find("truncated") != std::string::npos);
    CHECK(why_not(nullptr, size).find("truncated") != std::string::npos);
    const daub_format bare = DAUB_FORMAT(DAUB_RGB565, DAUB_NO_EFFECTS);
    CHECK(why_not(converted.bytes.data(), size, &bare)
              .find(daub_effect_name(static_cast<daub_effects>(converted.asset.effects()))) !=
          std::string::npos);

    std::vector<std::byte> shifted(size + 3);
    for (const int offset : {1, 2, 3}) {
        std::ranges::copy(converted.bytes, shifted.begin() + offset);
        CHECK(why_not(shifted.data() + offset, size).find("misaligned") != std::string::npos);
    }
}

TEST_CASE_METHOD(Yard, "C reads an asset's parts, and gets empty ones past their counts") {
    const Asset own = converted.asset;
    CHECK(Effects{daub_asset_effects(asset)} == own.effects());
    CHECK(daub_asset_unit_exponent(asset) == own.unit_exponent());
    CHECK(daub_asset_mesh_count(asset) == own.mesh_count());
    CHECK(daub_asset_texture_count(asset) == 1);
    CHECK(daub_asset_clip_count(asset) == 1);
    CHECK(same(daub_asset_texture(asset, 0), own.texture(0)));
    CHECK(daub_asset_texture(asset, 1).texels == nullptr);
    CHECK(daub_asset_font(asset) == nullptr);
    daub_colour background{};
    CHECK((daub_asset_background(asset, &background) && same(background, Colour::hex(0x6090D0))));

    Screen screen;
    const daub_mesh mesh = daub_asset_mesh(asset, 0);
    CHECK(daub_mesh_face_count(&mesh) == own.mesh(0).face_count);
    CHECK(same(daub_mesh_radius(&mesh), own.mesh(0).radius));
    CHECK(same(daub_mesh_bounds(&mesh).half, own.mesh(0).bounds.half));
    CHECK(daub_choose_detail(asset, 1, &screen.camera, screen.surface.size, nullptr, 1) == 1);
    const daub_mesh nothing = daub_asset_mesh(asset, 99);
    daub_begin(&screen.renderer, screen.surface.size, &screen.camera, nullptr);
    daub_draw(&screen.renderer, &nothing, nullptr);
    CHECK(std::ranges::max(screen.flush()) == 0);

    daub_clip clip = daub_asset_clip(asset, 1);
    CHECK(std::string{daub_clip_name(&clip)}.empty());
    CHECK_FALSE(daub_asset_find_clip(asset, "mov", &clip));
    REQUIRE(daub_asset_find_clip(asset, "move", &clip));
    CHECK(std::string{daub_clip_name(&clip)} == "move");
    CHECK(clip.seconds == DAUB_FX(2));

    daub_controller controller = daub_play(clip, DAUB_FX(10));
    controller.loops = false;
    CHECK(daub_controller_position(&controller, DAUB_FX(11)) == DAUB_ONE);
    CHECK(daub_controller_has_ended(&controller, DAUB_FX(12)));
    daub_controller_seek(&controller, DAUB_FX(0.5), DAUB_FX(12));
    CHECK(daub_controller_position(&controller, DAUB_FX(13)) == DAUB_FX(1.5));
    CHECK_FALSE(daub_controller_has_ended(&controller, DAUB_FX(13)));

    const std::array times{DAUB_FX(1), DAUB_FX(3)};
    const std::array values{DAUB_FX(10), DAUB_FX(20)};
    const daub_keyframes keys{times.data(), 2, values.data(), 2, DAUB_LINEAR, 0};
    daub_value value{};
    CHECK((daub_sample(&keys, DAUB_PROPERTY_FOG_FAR, DAUB_FX(2), &value) && value.numbers[0] == DAUB_FX(15)));
    CHECK_FALSE(daub_sample(&keys, DAUB_PROPERTY_SCALE, 0, &value));

    daub_model starved{};
    CHECK(daub_model_init(&starved, asset, nullptr, memory.size()) != nullptr);
    CHECK(daub_model_node(&starved, 0) == nullptr);
}

TEST_CASE_METHOD(Yard, "C walks, moves and searches a tree") {
    daub_node* const cart = daub_node_find(&model.node, "cart");
    daub_node* const load = daub_node_find(&model.node, "load");
    REQUIRE(cart == daub_model_node(&model, converted.node("cart")));
    CHECK(daub_node_parent(load) == cart);
    CHECK(daub_node_first_child(cart) == load);
    CHECK(daub_node_next(cart, &model.node) == load);
    CHECK(daub_node_next_sibling(load) == nullptr);
    CHECK(std::string{daub_node_name(daub_model_camera(&model, 0))} == "eye");
    CHECK(daub_model_camera(&model, 1) == nullptr);
    CHECK(same(daub_node_world(load), converted.world()[converted.node("load")]));
    CHECK(same(daub_transform_from_parts(daub_node_translation(load), daub_node_rotation(load),
                                         daub_node_scale(load)),
               std::bit_cast<Transform>(daub_node_transform(load))));

    daub_node group{};
    daub_group_init(&group);
    daub_node_set_name(&group, "crane");
    daub_node_set_id(&group, 7);
    daub_node_set_transform(&group, daub_translation(DAUB_XYZ(0, 20, 0)));
    CHECK((daub_node_add(&model.node, &group) && daub_node_add(&group, cart)));
    CHECK_FALSE(daub_node_add(load, &group));
    CHECK(daub_node_id(daub_node_find(&model.node, "crane")) == 7);
    CHECK(daub_node_find_id(&model.node, 7) == &group);

    const daub_ray down{DAUB_XYZ(-2, 30, 1), DAUB_XYZ(0, -1, 0), DAUB_FIXED_MAX};
    CHECK(daub_pick(&model.node, down, nullptr).node == load);
    CHECK(daub_round(daub_pick(&model.node, down, nullptr).distance) == 9);
    daub_node_set_scope(load, 2);
    const daub_pick_options first_scope{1, nullptr, 0};
    CHECK(daub_pick(&model.node, down, &first_scope).node == cart);
    CHECK(daub_pick(&group, {{}, down.direction, DAUB_ONE}, nullptr).node == nullptr);

    daub_box bounds{};
    REQUIRE(daub_world_bounds(&group, &bounds));
    const daub_sphere around{bounds.centre, DAUB_FX(2)};
    CHECK(daub_find_in_sphere(&model.node, around, DAUB_ANY_SCOPE, nullptr) == cart);
    CHECK(daub_find_in_sphere(&model.node, around, DAUB_ANY_SCOPE, cart) == load);
    CHECK(daub_find_in_box(&model.node, {{}, bounds.half}, daub_translation(bounds.centre), 1, nullptr) ==
          cart);

    daub_node_detach(load);
    CHECK(daub_node_first_child(cart) == nullptr);
    daub_node_add(&group, load);
    daub_node_destroy(&model.node);
    CHECK(daub_node_parent(&group) == nullptr);
    CHECK_FALSE(daub_world_bounds(&group, &bounds));
}

TEST_CASE_METHOD(Yard, "C takes over a model's camera, light and parts") {
    Screen screen;
    const daub_size size = screen.surface.size;
    const daub_light light{DAUB_XYZ(1, -1, -1), DAUB_FX(0.1)};
    const daub_rect viewport{8, 4, 40, 40};
    const daub_mesh other = daub_asset_mesh(asset, 0);
    const auto node = [&](const char* name) { return daub_node_find(&model.node, name); };
    daub_scene_set_camera(&model.scene, &screen.camera);
    daub_scene_set_light(&model.scene, light);
    daub_scene_set_viewport(&model.scene, &viewport);
    daub_node_set_visible(node("floor"), false);
    daub_node_set_billboard(node("post"), DAUB_BILLBOARD);
    daub_node_set_mesh(node("load"), &other);
    CHECK_FALSE(daub_node_visible(node("floor")));
    CHECK(daub_node_mesh(node("load")) == &other);
    CHECK(daub_node_mesh(node("eye")) == nullptr);
    daub_scene_draw(&model.scene, &screen.renderer, daub_upright(size));
    const auto in_c = screen.flush();

    Instance twin{converted.asset};
    const Mesh mesh = converted.asset.mesh(0);
    twin.camera = nullptr;
    twin.sun = nullptr;
    twin.pass = {.camera = Camera::parallel(Transform::translation({0, 0, 5}), 6),
                 .light = {{1, -1, -1}, 0.1_fx},
                 .viewport = Rect{8, 4, 40, 40}};
    twin.find("floor")->visible = false;
    twin.find("post")->set_alignment(&billboard);
    twin.find("load")->as<MeshNode>()->set_mesh(mesh);
    std::vector<std::uint16_t> pixels(in_c.size());
    Renderer renderer{screen.work};
    twin.draw(renderer, {64, 48});
    renderer.flush({pixels.data(), 64, 48, rgb565}, black);
    CHECK((in_c == pixels));
    CHECK(std::ranges::max(in_c) != 0);

    daub_pass pass = daub_default_pass(screen.camera);
    pass.light = light;
    pass.viewport = &viewport;
    daub_begin_pass(&screen.renderer, daub_upright(size), &pass);
    daub_draw_node(&screen.renderer, &model.node, &screen.camera, {40, 40});
    CHECK((screen.flush() == in_c));

    daub_scene_set_viewport(&model.scene, nullptr);
    daub_scene_set_pass(&model.scene, &pass);
    daub_begin(&screen.renderer, size, &screen.camera, nullptr);
    daub_scene_draw_over(&model.scene, &screen.renderer, size);
    CHECK((screen.flush() == in_c));
}

TEST_CASE_METHOD(Screen, "C converts between pixels and the world") {
    daub_vec3 pixel{};
    REQUIRE(daub_project(&camera, surface.size, DAUB_XYZ(1, 1, 0), &pixel));
    CHECK(same(pixel, Vec3{40, 16, 5}));
    CHECK(same(daub_unproject(&camera, surface.size, pixel), Vec3{1, 1, 0}));
    CHECK(same(daub_ray_through(&camera, surface.size, {pixel.x, pixel.y}).origin, Vec3{1, 1, 5}));
    CHECK_FALSE(daub_project(&camera, surface.size, DAUB_XYZ(0, 0, 6), &pixel));
    CHECK(same(daub_panel_picture({surface.size, DAUB_TURN_QUARTER, false}), Size{48, 64}));
}

TEST_CASE_METHOD(Screen, "C builds what its memory has room for, at any alignment") {
    const std::size_t offset = GENERATE(0U, 1U, 7U);
    const std::size_t bytes = DAUB_BUILDER_BYTES(3, 1);
    std::vector<std::byte> memory(offset + bytes);
    daub_builder builder{};
    daub_look look = daub_default_look();
    look.lighting = DAUB_UNLIT;
    const auto add_quad = [&](int left) {
        const auto corner = [&](int x, int y) {
            return daub_make_vertex({daub_from_int(left + x), daub_from_int(y), 0}, 0, 0);
        };
        const std::array corners{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
        return daub_build_polygon(&builder, &look, corners.data(), corners.size());
    };
    daub_builder_init(&builder, memory.data() + offset, 16, 1);
    CHECK(add_quad(0) == DAUB_NO_ROOM);
    daub_builder_init(&builder, memory.data() + offset, bytes, 1);
    for (const int left : {-3, -1, 1}) {
        CHECK(add_quad(left) == DAUB_ADDED);
    }
    CHECK(daub_builder_complete(&builder));
    CHECK(add_quad(3) == DAUB_NO_ROOM);
    CHECK_FALSE(daub_builder_complete(&builder));

    const daub_mesh mesh = daub_builder_mesh(&builder);
    daub_style style = daub_default_style();
    daub_material red = *daub_mesh_materials(&mesh, &style.material_count);
    red.colour = daub_rgb(0xFF0000);
    style.materials = &red;
    daub_begin(&renderer, surface.size, &camera, nullptr);
    daub_draw_with(&renderer, &mesh, nullptr, &style, nullptr);
    CHECK(std::ranges::count(flush(), 0xF800) == 3 * 8 * 8);

    // The report passes on what went wrong.
    daub_finish_frame(&renderer);
    const daub_report starved = daub_paint(&renderer, &surface, 0, nullptr, 0, nullptr);
    CHECK(
        (!starved.complete && starved.out_of_memory && starved.scratch_bytes > 0 && starved.frame_bytes > 0));
    format = DAUB_FORMAT(DAUB_RGB565, DAUB_NO_EFFECTS);
    CHECK(daub_flush(&renderer, &surface, nullptr).missing_effects == DAUB_EFFECT_STYLES);

    daub_builder_clear(&builder);
    CHECK(add_quad(3) == DAUB_ADDED);
}

TEST_CASE_METHOD(Screen, "C makes textures, and is refused those that cannot be") {
    const std::array ramps{daub_shade_ramp(daub_rgb(0xFF0000), DAUB_RGB565),
                           daub_shade_ramp(daub_rgb(0x0000FF), DAUB_RGB565)};
    const std::array<std::uint8_t, 2> texels{0x10, 0x01};
    daub_texture texture{};
    const auto make = [&](int width, int height, int bits) {
        return daub_indexed_texture(&texture, texels.data(), width, height, bits, ramps.data(), 2,
                                    DAUB_RGB565);
    };
    CHECK_FALSE(make(2, 1, 8));
    CHECK_FALSE(make(3, 1, 4));
    CHECK_FALSE(make(-2, -2, 4));
    CHECK_FALSE(make(2, 2, 2));
    CHECK_FALSE(daub_direct_texture(&texture, act_texels, 2000, 1, DAUB_RGB565));
    REQUIRE(make(2, 2, 4));
    std::vector<std::byte> fast(256);
    CHECK_FALSE(daub_move_texture(&texture, fast.data(), 8));
    CHECK((daub_move_texture(&texture, fast.data(), fast.size()) && texture.texels != texels.data()));

    daub_canvas canvas{};
    daub_canvas_init_band(&canvas, &surface, daub_upright({64, 96}), 48);
    CHECK(daub_canvas_blit(&canvas, &texture, 0, 48, nullptr));
    CHECK(daub_canvas_missing_effects(&canvas) == DAUB_NO_EFFECTS);
    CHECK(std::array{pixels[0], pixels[1], pixels[64]} ==
          std::array<std::uint16_t, 3>{0xF800, 0x001F, 0x001F});
    CHECK((daub_surface_texture(&texture, &surface) && texture.height == 48 &&
           texture.texels == pixels.data()));
    CHECK(daub_encode(daub_decode(0xF800, DAUB_RGB565), DAUB_BGR555) == 0x801F);
}

TEST_CASE("C measures text and reads a palette") {
    const daub_font* const font = daub_built_in_font();
    const Font own = Font::built_in();
    daub_text_style style = daub_default_text_style();
    style.scale = 2;
    style.wrap_width = 50;
    CHECK(same(daub_measure_text(font, "one two three", &style), own.measure("one two three", 2, 50)));
    CHECK(daub_font_line_height(font) == own.line_height());
    CHECK(daub_font_ascent(font) == own.ascent());
    CHECK((daub_font_has(font, 0x416) && !daub_font_has(font, 0x4E00)));

    const Converted converted{yard(), {.encoding = Encoding::indexed8}};
    daub_palette palette{};
    REQUIRE(daub_asset_palette(
        daub_open_asset(converted.bytes.data(), converted.bytes.size(), nullptr, nullptr), &palette));
    CHECK(same(daub_palette_colour(&palette, daub_palette_nearest(&palette, daub_rgb(0xFFFFFF))), white));
}

} // namespace daub::test

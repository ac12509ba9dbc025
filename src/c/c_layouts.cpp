// Proves, with each compiler that builds the library, that the C types and constants match the C++ ones.
// It holds no code. If it fails, bring the header in include/daub/c up to date.
#include "c/twins.hpp"

// Clip mixes public and private members, which both GCC and Clang lay out in order.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace daub::c {

#define SAME_BYTES(C, Cpp) static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp));
DAUB_EACH_TWIN(SAME_BYTES)

#define HAS_ROOM(C, Cpp) static_assert(sizeof(C) >= sizeof(Cpp) && alignof(C) >= alignof(Cpp));
DAUB_EACH_STORAGE(HAS_ROOM)

// NOLINTBEGIN(bugprone-sizeof-expression): some members are pointers.
#define SAME(C, member)                                                                                      \
    (offsetof(C, member) == offsetof(CppOf<C>, member) && sizeof(C::member) == sizeof(CppOf<C>::member))
#define IN_SHAPE(member) (offsetof(daub_texture, member) == offsetof(Texture, shape.member))
static_assert(SAME(daub_vec2, x) && SAME(daub_vec2, y));
static_assert(SAME(daub_vec3, x) && SAME(daub_vec3, y) && SAME(daub_vec3, z));
static_assert(SAME(daub_quat, x) && SAME(daub_quat, y) && SAME(daub_quat, z) && SAME(daub_quat, w));
static_assert(SAME(daub_transform, x_axis) && SAME(daub_transform, y_axis) && SAME(daub_transform, z_axis) &&
              SAME(daub_transform, origin));
static_assert(SAME(daub_box, centre) && SAME(daub_box, half));
static_assert(SAME(daub_sphere, centre) && SAME(daub_sphere, radius));
static_assert(SAME(daub_colour, red) && SAME(daub_colour, green) && SAME(daub_colour, blue));
static_assert(SAME(daub_size, width) && SAME(daub_size, height));
static_assert(SAME(daub_rect, x) && SAME(daub_rect, y) && SAME(daub_rect, width) && SAME(daub_rect, height));
static_assert(SAME(daub_surface, pixels) && SAME(daub_surface, size) && SAME(daub_surface, stride) &&
              SAME(daub_surface, format) && SAME(daub_surface, palette));
static_assert(SAME(daub_panel, size) && SAME(daub_panel, turn) && SAME(daub_panel, mirrored));
static_assert(SAME(daub_texture, texels) && SAME(daub_texture, ramps) && SAME(daub_texture, alphas));
static_assert(SAME(daub_finish, blend) && SAME(daub_finish, alpha) && SAME(daub_finish, keyed) &&
              SAME(daub_finish, sphere_mapped) && SAME(daub_finish, emissive) &&
              SAME(daub_finish, shininess) && SAME(daub_finish, specular) && SAME(daub_finish, fogged) &&
              SAME(daub_finish, ambient) && SAME(daub_finish, pattern));
static_assert(SAME(daub_material, colour) && SAME(daub_material, lighting) && SAME(daub_material, texture) &&
              SAME(daub_material, finish));
static_assert(SAME(daub_toon, threshold) && SAME(daub_toon, high) && SAME(daub_toon, low));
static_assert(SAME(daub_vertex, position) && SAME(daub_vertex, uv) && SAME(daub_vertex, colour) &&
              SAME(daub_vertex, normal) && SAME(daub_vertex, alpha));
static_assert(SAME(daub_camera, pose) && SAME(daub_camera, half_height) && SAME(daub_camera, near_distance) &&
              SAME(daub_camera, far_distance) && SAME(daub_camera, is_parallel));
static_assert(SAME(daub_light, direction) && SAME(daub_light, ambient));
static_assert(SAME(daub_lamp, kind) && SAME(daub_lamp, colour) && SAME(daub_lamp, intensity) &&
              SAME(daub_lamp, position) && SAME(daub_lamp, direction) && SAME(daub_lamp, attenuation) &&
              SAME(daub_lamp, spot_angle) && SAME(daub_lamp, spot_exponent) && SAME(daub_lamp, scope));
static_assert(SAME(daub_fog, colour) && SAME(daub_fog, is_exponential) && SAME(daub_fog, near_distance) &&
              SAME(daub_fog, far_distance));
static_assert(SAME(daub_draw_options, layer) && SAME(daub_draw_options, key) &&
              SAME(daub_draw_options, warp) && SAME(daub_draw_options, depth_bias));
static_assert(SAME(daub_sprite, position) && SAME(daub_sprite, size) && SAME(daub_sprite, angle) &&
              SAME(daub_sprite, top_left) && SAME(daub_sprite, bottom_right) && SAME(daub_sprite, colour) &&
              SAME(daub_sprite, alpha));
static_assert(SAME(daub_clip, seconds) && SAME(daub_clip, loops));
static_assert(SAME(daub_controller, clip) && SAME(daub_controller, loops) && SAME(daub_controller, weight) &&
              SAME(daub_controller, speed) && SAME(daub_controller, active_from) &&
              SAME(daub_controller, active_until) && SAME(daub_controller, world_origin) &&
              SAME(daub_controller, clip_origin));
static_assert(SAME(daub_screen_vertex, position) && SAME(daub_screen_vertex, uv) &&
              SAME(daub_screen_vertex, colour) && SAME(daub_screen_vertex, alpha));
static_assert(SAME(daub_ray, origin) && SAME(daub_ray, direction) && SAME(daub_ray, reach));
static_assert(SAME(daub_hit, node) && SAME(daub_hit, distance) && SAME(daub_hit, point) &&
              SAME(daub_hit, normal) && SAME(daub_hit, uv) && SAME(daub_hit, face) &&
              SAME(daub_hit, approximate));
static_assert(IN_SHAPE(width) && IN_SHAPE(height) && IN_SHAPE(key) && IN_SHAPE(ramp_count) &&
              IN_SHAPE(bits) && IN_SHAPE(mipmaps) && IN_SHAPE(encoding) && IN_SHAPE(clamps));
// NOLINTEND(bugprone-sizeof-expression)

constexpr bool same(auto constant, auto enumerator) {
    return static_cast<std::uint32_t>(constant) == static_cast<std::uint32_t>(enumerator);
}

static_assert(same(DAUB_RGB565, Encoding::rgb565) && same(DAUB_RGB565_SWAPPED, Encoding::rgb565_swapped) &&
              same(DAUB_BGR555, Encoding::bgr555) && same(DAUB_INDEXED8, Encoding::indexed8) &&
              same(DAUB_XRGB8888, Encoding::xrgb8888));
static_assert(same(DAUB_EFFECT_SMOOTH_COLOURS, Effects::smooth_colours) &&
              same(DAUB_EFFECT_DIRECT_TEXTURES, Effects::direct_textures) &&
              same(DAUB_EFFECT_LIT_TEXTURES, Effects::lit_textures) &&
              same(DAUB_EFFECT_TINTED_TEXTURES, Effects::tinted_textures) &&
              same(DAUB_EFFECT_ANY_SIZE, Effects::any_size) &&
              same(DAUB_EFFECT_FOUR_BIT, Effects::four_bit) && same(DAUB_EFFECT_MIPMAPS, Effects::mipmaps) &&
              same(DAUB_EFFECT_RECODING, Effects::recoding) && same(DAUB_EFFECT_KEY, Effects::key) &&
              same(DAUB_EFFECT_HALF, Effects::half) && same(DAUB_EFFECT_ADD, Effects::add) &&
              same(DAUB_EFFECT_SUBTRACT, Effects::subtract) && same(DAUB_EFFECT_ALPHA, Effects::alpha) &&
              same(DAUB_EFFECT_MODULATE, Effects::modulate) && same(DAUB_EFFECT_TOON, Effects::toon) &&
              same(DAUB_EFFECT_SPHERE_MAP, Effects::sphere_map) && same(DAUB_EFFECT_FOG, Effects::fog) &&
              same(DAUB_EFFECT_DITHER, Effects::dither) && same(DAUB_EFFECT_LAMPS, Effects::lamps) &&
              same(DAUB_EFFECT_DOUBLED_TEXELS, Effects::doubled_texels) &&
              same(DAUB_EFFECT_FLAT_DISTANCE, Effects::flat_distance) &&
              same(DAUB_EFFECT_STYLES, Effects::styles));
static_assert(same(DAUB_BASIC_EFFECTS, Effects::basic) && same(DAUB_ALL_EFFECTS, Effects::all));
static_assert(same(DAUB_TURN_NONE, Turn::none) && same(DAUB_TURN_QUARTER, Turn::quarter) &&
              same(DAUB_TURN_HALF, Turn::half) && same(DAUB_TURN_THREE_QUARTERS, Turn::three_quarters));
static_assert(same(DAUB_BLEND_REPLACE, Blend::replace) && same(DAUB_BLEND_HALF, Blend::half) &&
              same(DAUB_BLEND_ADD, Blend::add) && same(DAUB_BLEND_SUBTRACT, Blend::subtract) &&
              same(DAUB_BLEND_ALPHA, Blend::alpha) && same(DAUB_BLEND_MODULATE, Blend::modulate) &&
              same(DAUB_BLEND_MODULATE_X2, Blend::modulate_x2));
static_assert(same(DAUB_UNLIT, Lighting::none) && same(DAUB_LIT_FLAT, Lighting::flat) &&
              same(DAUB_LIT_SMOOTH, Lighting::smooth));
static_assert(same(DAUB_ADDED, BuildResult::added) && same(DAUB_DEGENERATE, BuildResult::degenerate) &&
              same(DAUB_NO_ROOM, BuildResult::no_room) &&
              same(DAUB_TOO_MANY_REPEATS, BuildResult::too_many_repeats));
static_assert(same(DAUB_LAMP_AMBIENT, Lamp::Kind::ambient) &&
              same(DAUB_LAMP_DIRECTIONAL, Lamp::Kind::directional) &&
              same(DAUB_LAMP_POINT, Lamp::Kind::point) && same(DAUB_LAMP_SPOT, Lamp::Kind::spot));
static_assert(same(DAUB_ORDER_EXACT, Order::exact) && same(DAUB_ORDER_AS_QUEUED, Order::as_queued));
static_assert(same(DAUB_KEY_MEAN, DepthKey::mean) && same(DAUB_KEY_NEAREST, DepthKey::nearest) &&
              same(DAUB_KEY_FARTHEST, DepthKey::farthest));
static_assert(same(DAUB_WARP_CORRECTED, Warp::corrected) && same(DAUB_WARP_PLAIN_AFFINE, Warp::plain_affine));
static_assert(same(DAUB_POINTS, Primitive::points) && same(DAUB_LINES, Primitive::lines) &&
              same(DAUB_LINE_STRIP, Primitive::line_strip) && same(DAUB_TRIANGLES, Primitive::triangles) &&
              same(DAUB_TRIANGLE_STRIP, Primitive::triangle_strip) && same(DAUB_QUADS, Primitive::quads));
static_assert(same(DAUB_SIZE_WORLD, SpriteSize::world) && same(DAUB_SIZE_PIXELS, SpriteSize::pixels) &&
              same(DAUB_SIZE_NEAR_PIXELS, SpriteSize::near_pixels) &&
              same(DAUB_SIZE_WORLD_AT_NEAR, SpriteSize::world_at_near));
static_assert(same(DAUB_STEP, Interpolation::step) && same(DAUB_LINEAR, Interpolation::linear) &&
              same(DAUB_SPLINE, Interpolation::spline) && same(DAUB_SLERP, Interpolation::slerp) &&
              same(DAUB_SQUAD, Interpolation::squad) && same(DAUB_CUBIC, Interpolation::cubic));
static_assert(same(DAUB_ALIGN_LEFT, Align::left) && same(DAUB_ALIGN_CENTRE, Align::centre) &&
              same(DAUB_ALIGN_RIGHT, Align::right));
static_assert(same(DAUB_ALIGN_TOP, VerticalAlign::top) && same(DAUB_ALIGN_MIDDLE, VerticalAlign::middle) &&
              same(DAUB_ALIGN_BOTTOM, VerticalAlign::bottom) &&
              same(DAUB_ALIGN_BASELINE, VerticalAlign::baseline));
static_assert(
    same(DAUB_PROPERTY_TRANSLATION, Property::translation) &&
    same(DAUB_PROPERTY_ROTATION, Property::rotation) && same(DAUB_PROPERTY_SCALE, Property::scale) &&
    same(DAUB_PROPERTY_TINT, Property::tint) && same(DAUB_PROPERTY_ALPHA, Property::alpha) &&
    same(DAUB_PROPERTY_VISIBLE, Property::visible) && same(DAUB_PROPERTY_PICKABLE, Property::pickable) &&
    same(DAUB_PROPERTY_MORPH_WEIGHT, Property::morph_weight) &&
    same(DAUB_PROPERTY_FIELD_OF_VIEW, Property::field_of_view) &&
    same(DAUB_PROPERTY_NEAR_DISTANCE, Property::near_distance) &&
    same(DAUB_PROPERTY_FAR_DISTANCE, Property::far_distance) &&
    same(DAUB_PROPERTY_LIGHT_COLOUR, Property::light_colour) &&
    same(DAUB_PROPERTY_LIGHT_INTENSITY, Property::light_intensity) &&
    same(DAUB_PROPERTY_SPOT_ANGLE, Property::spot_angle) &&
    same(DAUB_PROPERTY_SPOT_EXPONENT, Property::spot_exponent) &&
    same(DAUB_PROPERTY_SPRITE_CROP, Property::sprite_crop) &&
    same(DAUB_PROPERTY_UV_OFFSET, Property::uv_offset) &&
    same(DAUB_PROPERTY_UV_ROTATION, Property::uv_rotation) &&
    same(DAUB_PROPERTY_UV_SCALE, Property::uv_scale) && same(DAUB_PROPERTY_AMBIENT, Property::ambient) &&
    same(DAUB_PROPERTY_EMISSIVE, Property::emissive) && same(DAUB_PROPERTY_SPECULAR, Property::specular) &&
    same(DAUB_PROPERTY_SHININESS, Property::shininess) && same(DAUB_PROPERTY_PATTERNS, Property::patterns) &&
    same(DAUB_PROPERTY_BACKGROUND_COLOUR, Property::background_colour) &&
    same(DAUB_PROPERTY_BACKDROP_CROP, Property::backdrop_crop) &&
    same(DAUB_PROPERTY_FOG_COLOUR, Property::fog_colour) &&
    same(DAUB_PROPERTY_FOG_DENSITY, Property::fog_density) &&
    same(DAUB_PROPERTY_FOG_NEAR, Property::fog_near) && same(DAUB_PROPERTY_FOG_FAR, Property::fog_far));

} // namespace daub::c

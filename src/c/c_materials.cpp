#include "c/twins.hpp"

using namespace daub;
using namespace daub::c;

namespace {

/// 0, which no texture takes, if a side is out of range.
std::size_t texel_count(int width, int height) {
    const bool allowed = std::min(width, height) > 0 && std::max(width, height) <= max_texture_side;
    return allowed ? static_cast<std::size_t>(width) * static_cast<std::size_t>(height) : 0;
}

} // namespace

Look c::look_of(const daub_look& look) {
    return {.colour = cpp(look.colour),
            .lighting = Lighting{look.lighting},
            .texture = optional(look.texture),
            .seamless = look.seamless,
            .double_sided = look.double_sided,
            .finish = cpp(look.finish)};
}

Style c::style_of(const daub_style& style) {
    return {.tint = cpp(style.tint),
            .alpha = style.alpha,
            .blend = optional_blend(style.blend),
            .uv = {cpp(style.uv_offset), cpp(style.u_axis), cpp(style.v_axis)},
            .textures = cpp(style.textures, style.texture_count),
            .materials = cpp(style.materials, style.material_count),
            .sphere_map = cpp(style.sphere_map),
            .toon = optional(style.toon),
            .patterns = style.patterns,
            .scope = style.scope};
}

daub_style c::style_to_c(const Style& style) {
    return {.tint = to_c(style.tint),
            .alpha = style.alpha,
            .blend = style.blend ? static_cast<daub_blend>(*style.blend) : daub_blend{DAUB_BLEND_OWN},
            .uv_offset = to_c(style.uv.offset),
            .u_axis = to_c(style.uv.u_axis),
            .v_axis = to_c(style.uv.v_axis),
            .textures = to_c(style.textures.data()),
            .texture_count = style.textures.size(),
            .materials = to_c(style.materials.data()),
            .material_count = style.materials.size(),
            .sphere_map = to_c(style.sphere_map),
            .toon = style.toon ? to_c(&*style.toon) : nullptr,
            .patterns = style.patterns,
            .scope = style.scope};
}

daub_ramp daub_shade_ramp(daub_colour colour, daub_encoding encoding) {
    return to_c(shade_ramp(cpp(colour), Encoding{encoding}));
}

bool daub_direct_texture(daub_texture* texture, const uint16_t* texels, int width, int height,
                         daub_encoding encoding) {
    return deliver(Texture::direct({texels, texel_count(width, height)}, static_cast<std::size_t>(width),
                                   Encoding{encoding}),
                   texture);
}

bool daub_indexed_texture(daub_texture* texture, const uint8_t* texels, int width, int height, int bits,
                          const daub_ramp* ramps, size_t ramp_count, daub_encoding encoding) {
    const std::size_t count = texel_count(width, height);
    if (bits != 8 && (bits != 4 || count % 2 != 0)) {
        return false;
    }
    const auto make = bits == 8 ? Texture::indexed : Texture::indexed4;
    return deliver(make({texels, bits == 8 ? count : count / 2}, static_cast<std::size_t>(width),
                        cpp(ramps, ramp_count), Encoding{encoding}),
                   texture);
}

bool daub_surface_texture(daub_texture* texture, const daub_surface* surface) {
    return deliver(cpp(surface)->as_texture(), texture);
}

bool daub_move_texture(daub_texture* texture, void* memory, size_t bytes) {
    return deliver(cpp(*texture).copy_to(bytes_at(memory, bytes)), texture);
}

daub_finish daub_default_finish() {
    return to_c(Finish{});
}

daub_look daub_default_look() {
    constexpr Look look;
    return {.colour = to_c(look.colour),
            .lighting = static_cast<std::uint8_t>(look.lighting),
            .texture = nullptr,
            .seamless = look.seamless,
            .double_sided = look.double_sided,
            .finish = to_c(look.finish)};
}

daub_style daub_default_style() {
    return style_to_c(default_of<Style>);
}

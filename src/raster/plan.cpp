#include "raster/plan.hpp"

namespace daub::raster {
namespace {

using enum Effects;

constexpr Effects when(bool needed, Effects effects) {
    return needed ? effects : none;
}

Effects needs_of(const Recipe& recipe, const Surface& surface) {
    const auto of_texture = [&](const Texture* texture) {
        return texture == nullptr
                   ? none
                   : (effects_of(texture->shape) - mipmaps) |
                         when(texture->shape.encoding != surface.format->texel_encoding, recoding);
    };
    Effects needs =
        of_texture(recipe.texture) | of_texture(recipe.sphere_map) |
        when(recipe.sphere_map != nullptr, sphere_map) | when(recipe.toon != nullptr, toon) |
        when(recipe.fog != nullptr, fog) |
        effects_of(recipe.blend, recipe.alpha != 255 || recipe.corner_alpha || recipe.has_texel_alpha());
    // Texels that nothing changes have no steps to break up.
    needs |= when(recipe.dither && (recipe.colouring != Colouring::uniform || recipe.fog != nullptr), dither);
    if (recipe.texture != nullptr) {
        const Colouring by_ramps = recipe.texture->ramps != nullptr ? Colouring::grey : Colouring::uniform;
        needs |= when(recipe.keyed, key) | when(recipe.colouring > by_ramps, tinted_textures);
    }
    return needs;
}

/// Indices mean nothing without their palette.
bool is_readable(const Texture* texture, const Surface& surface) {
    return texture == nullptr || texture->shape.encoding != Encoding::indexed8 ||
           surface.format->encoding == Encoding::indexed8;
}

UvScale set_layer(const Texture& texture, int level, Layer& layer) {
    const TextureShape& shape = texture.shape;
    const std::size_t first = shape.first_texel(level);
    const auto width = static_cast<std::uint16_t>(shape.level_width(level));
    const auto height = static_cast<std::uint16_t>(shape.level_height(level));
    layer = {{static_cast<const std::byte*>(texture.texels) + first * shape.bits / 8, texture.ramps,
              texture.alphas != nullptr ? texture.alphas + first : nullptr, side_bits(width),
              side_bits(height), shape.key},
             width,
             height,
             shape.clamps};
    return {shape.is_regular() ? 64 : width, height};
}

} // namespace

Effects effects_of(const TextureShape& shape) {
    return when(!shape.is_regular(), any_size) | when(shape.bits == 4, four_bit) |
           when(shape.mipmaps != 0, mipmaps);
}

Effects effects_of(Blend blend, bool has_alpha) {
    const Effects fading = when(has_alpha, alpha);
    switch (blend) {
    case Blend::replace:
        return none;
    case Blend::half:
        return half | fading;
    case Blend::add:
        return add;
    case Blend::subtract:
        return subtract;
    case Blend::alpha:
        return alpha;
    default:
        return modulate | fading;
    }
}

void Plan::assign_slots() {
    std::uint8_t count = 0;
    const auto take = [&](bool wanted, int values) {
        const std::uint8_t first = count;
        count = static_cast<std::uint8_t>(count + (wanted ? values : 0));
        return wanted ? first : Slots::none;
    };
    const bool paletted = recipe->texture != nullptr && recipe->texture->ramps != nullptr;
    slots_.uv = take(recipe->texture != nullptr, 2);
    slots_.sphere_uv = take(recipe->sphere_map != nullptr, 2);
    slots_.fog = take(recipe->fog != nullptr, 1);
    const std::uint8_t coordinates = count;
    slots_.shade =
        take(recipe->colouring == Colouring::grey || (paletted && recipe->colouring != Colouring::rgb), 1);
    slots_.rgb = take(recipe->colouring == Colouring::rgb, 3);
    slots_.toon = take(recipe->toon != nullptr, 1);
    slots_.alpha = take(recipe->corner_alpha && recipe->blend != Blend::replace, 1);
    slots_.count = count;
    paint->use(nullptr, count, coordinates);
}

void Plan::use_level(const Texture& texture, int level, Paint& result) {
    uv_scale_ = set_layer(texture, level, program.layers[0]);
    program.layers[1] = program.layers[0];
    program.layers[1].texels = program.layers[0].alphas;
    result.texture = program.layers[0];
}

Effects Plan::make(const Surface& target, Point origin, const Recipe& wanted, Paint& result) {
    const PixelFormat& format = *target.format;
    surface = &target;
    recipe = &wanted;
    paint = &result;
    result.program = nullptr;
    result.is_doubled = false;
    assign_slots();
    if (wanted.texture != nullptr) {
        use_level(*wanted.texture, 0, result);
    }
    if (wanted.sphere_map != nullptr) {
        sphere_scale_ = set_layer(*wanted.sphere_map, 0, program.layers[2]);
    }

    needs_ = needs_of(wanted, target);
    if (needs_ == none || format.basics->shows_polygons) {
        const auto use = [&](const Filler* shader, Effects effect) {
            return when((result.filler = shader) == nullptr, effect);
        };
        if (wanted.texture == nullptr) {
            return wanted.colouring == Colouring::rgb ? use(format.gouraud, smooth_colours)
                                                      : use(format.flat, none);
        }
        const std::size_t version = texture_version(target, wanted.doubled);
        result.is_doubled = version != 0;
        return wanted.texture->ramps != nullptr ? use(format.shaded[version], lit_textures)
                                                : use(format.direct[version], direct_textures);
    }
    if (const Effects missing =
            (needs_ - format.effects) |
            when(!is_readable(wanted.texture, target) || !is_readable(wanted.sphere_map, target), recoding);
        any(missing)) {
        return missing;
    }

    // The effect that each planner serves, in the order of PixelFormat::planners.
    static constexpr std::array<Effects, std::tuple_size_v<decltype(format.planners)>> served{
        any_size, four_bit, all,          key,      all,      tinted_textures, toon, sphere_map,
        fog,      half,     Effects::add, subtract, modulate, alpha,           all};
    shader_ = nullptr;
    has_opacities = has_shaded = has_loaded_under = false;
    program.step_count = 0;
    program.origin = origin;
    for (std::size_t i = 0; i != served.size() && shader_ == nullptr; ++i) {
        if (any(needs_ & served[i])) {
            format.planners[i](*this);
        }
    }
    if (shader_ != nullptr) {
        result.filler = shader_;
    }
    return none;
}

} // namespace daub::raster

// Defines a display's Loops: its basic shaders, and for each effect a planner that adds its stages to a plan
// or chooses a shader. Only a planner names an effect's loops, so they are linked only if the planner is.
#pragma once

#include "raster/colour_stages.hpp"
#include "raster/fillers.hpp"
#include "raster/plan.hpp"

#include <utility>

namespace daub::raster::planning {

using namespace stages;

/// Where texels wait until they are the display's colours.
template <Encoding To>
constexpr Lane texel_lane(Lane colours) {
    return sizeof(Working<To>) == 2 ? colours : Lane::texels;
}

template <Encoding To, template <Encoding> class Laying>
void choose_shader(Plan& plan) {
    plan.choose(plan.recipe->texture->ramps != nullptr
                    ? span_filler_of<TextureShader<To, ShadedTexels, Laying>>
                    : span_filler_of<TextureShader<To, DirectTexels, Laying>>);
}

inline void fetch(Plan& plan, const TextureShape& shape, int bits, std::uint8_t slot, const Layer& layer,
                  Lane out) {
    plan.add({plan.fetchers[shape.is_regular() ? 1 : 0][static_cast<std::size_t>(bits / 8)], out, out, out,
              slot, &layer, 0});
}

/// From fetched texels to the display's colours in `out`. `shade` is a slot, or none for full brightness.
template <Encoding To>
void colour_texels(Plan& plan, const Texture& texture, const Layer& layer, std::uint8_t shade, bool looked_up,
                   Lane out) {
    const Lane in = texel_lane<To>(out);
    if (texture.ramps != nullptr && !looked_up) {
        const Step::Stage shaded = plan.recipe->dither ? look_up<Level<31, true>> : look_up<Level<31>>;
        plan.add(
            {shade != Slots::none ? shaded : look_up<Constant>, in, in, in, shade, &layer, shade_levels - 1});
    }
    const Encoding from = texture.shape.encoding;
    if (To == Encoding::xrgb8888 || from != (To == Encoding::rgb565_swapped ? Encoding::rgb565 : To)) {
        constexpr Step::Stage unswap =
            To <= Encoding::rgb565_swapped ? swap_pairs : recode<To, Encoding::rgb565_swapped>;
        const Step::Stage red_on_top = from == Encoding::rgb565 ? recode<To, Encoding::rgb565> : unswap;
        plan.add({from == Encoding::bgr555 ? recode<To, Encoding::bgr555> : red_on_top, in, in, out, 0,
                  nullptr, 0});
    }
}

/// The lane that holds what is on the surface.
template <Encoding To>
Lane under(Plan& plan) {
    if constexpr (Display<To>::works_in_place) {
        return Lane::surface;
    } else {
        if (!std::exchange(plan.has_loaded_under, true)) {
            plan.add({To == Encoding::indexed8 ? load<To> : swap_pairs, Lane::surface, Lane::extra,
                      Lane::extra, 0, nullptr, 0});
        }
        return Lane::extra;
    }
}

/// Three versions of a stage, for each source of an alpha.
struct AlphaStages {
    Step::Stage constant;
    Step::Stage corners;
    Step::Stage opacities;
};

/// Adds the version that takes in all the recipe's alphas and its key, unless it has none.
inline void apply_alpha(Plan& plan, const AlphaStages& versions, Lane below) {
    const std::uint8_t slot = plan.slots().alpha;
    const std::uint32_t weight = weight_of(plan.recipe->alpha);
    const bool fades = slot != Slots::none || weight != full_weight;
    if (std::exchange(plan.has_opacities, false)) {
        if (fades) {
            plan.add({slot != Slots::none ? fade<Level<32>> : fade<Constant>, Lane::opacity, Lane::opacity,
                      Lane::opacity, slot, nullptr, weight});
        }
        plan.change(versions.opacities, 0, 0, below);
    } else if (fades) {
        plan.change(slot != Slots::none ? versions.corners : versions.constant, slot, weight, below);
    }
}

/// `Scaled` is for an operation whose input, rather than its result, is weighed by alpha.
template <Encoding To, class Operation, bool Scaled>
void blend(Plan& plan) {
    if constexpr (Scaled) {
        apply_alpha(plan, {dim<To, Constant>, dim<To, Level<32>>, dim<To, Opacity>}, Lane::extra);
    }
    plan.change(combine<To, Operation>, 0, 0, under<To>(plan));
}

/// The same, by a shader where there is one.
template <Encoding To, class Operation, bool Scaled>
void blend_quickly(Plan& plan, Effects effect) {
    if constexpr (Display<To>::works_in_place && Display<To>::works_on_pairs) {
        const Recipe& recipe = *plan.recipe;
        if (plan.is_only(effect) && recipe.texture != nullptr && recipe.alpha == 255 &&
            !recipe.corner_alpha && !recipe.has_texel_alpha()) {
            choose_shader<To, Combining<Operation>::template With>(plan);
            return;
        }
    }
    blend<To, Operation, Scaled>(plan);
}

} // namespace daub::raster::planning

namespace daub::detail {

using raster::Lane;
using raster::Plan;
namespace planning = raster::planning;
namespace stages = raster::stages;

template <Encoding To>
constinit const raster::Basics Loops<To>::basics{.encode_values = raster::stored_values<To>,
                                                 .encode = raster::stored_colour<To>,
                                                 .flat_triangles = raster::fill_flat_triangles<To>,
                                                 .clear = raster::fill_colour<To>,
                                                 .shows_polygons = false};

template <Encoding To>
constinit const raster::Filler Loops<To>::flat{raster::fill_flat_rows<To>, raster::fill_flat_spans<To>};

template <Encoding To>
constinit const raster::Filler Loops<To>::gouraud = raster::filler_of<raster::GouraudShader<To>>;

template <Encoding To>
constinit const raster::Filler Loops<To>::direct = raster::texel_filler_of<To, raster::DirectTexels>;

template <Encoding To>
constinit const raster::Filler Loops<To>::shaded = raster::texel_filler_of<To, raster::ShadedTexels>;

template <Encoding To>
constinit const raster::Filler Loops<To>::doubled_direct =
    raster::span_filler_of<raster::TextureShader<To, raster::DirectTexels, raster::Doubled>>;

template <Encoding To>
constinit const raster::Filler Loops<To>::doubled_shaded =
    raster::span_filler_of<raster::TextureShader<To, raster::ShadedTexels, raster::Doubled>>;

template <Encoding To>
void Loops<To>::any_size(Plan& plan) {
    plan.fetchers[0][1] = stages::fetch_any<8>;
    plan.fetchers[0][2] = stages::fetch_any<16>;
}

template <Encoding To>
void Loops<To>::four_bit(Plan& plan) {
    plan.fetchers[0][0] = stages::fetch_any<4>;
    plan.fetchers[1][0] = stages::fetch_regular<4>;
}

template <Encoding To>
void Loops<To>::texels(Plan& plan) {
    plan.fetchers[1][1] = stages::fetch_regular<8>;
    plan.fetchers[1][2] = stages::copy_regular<raster::DirectTexels>;
    const raster::Recipe& recipe = *plan.recipe;
    if (recipe.texture == nullptr) {
        return;
    }
    const TextureShape& shape = recipe.texture->shape;
    const Lane out = planning::texel_lane<To>(Lane::colour);
    const std::uint8_t shade = plan.slots().shade;
    plan.has_shaded = shape.bits == 8 && shape.is_regular() && shade != raster::Slots::none &&
                      !recipe.keyed && !recipe.dither;
    if (plan.has_shaded) {
        plan.add({stages::copy_regular<raster::ShadedTexels>, out, out, out, 0, plan.program.layers.data(),
                  shade});
    } else {
        planning::fetch(plan, shape, shape.bits, 0, plan.program.layers[0], out);
    }
    plan.has_opacities = recipe.has_texel_alpha();
    if (plan.has_opacities) {
        planning::fetch(plan, shape, 8, 0, plan.program.layers[1], Lane::opacity);
    }
}

template <Encoding To>
void Loops<To>::key(Plan& plan) {
    if (plan.is_only(Effects::key)) {
        planning::choose_shader<To, raster::Keyed>(plan);
        return;
    }
    const Lane in = planning::texel_lane<To>(Lane::colour);
    plan.add({std::exchange(plan.has_opacities, true) ? stages::compare_with_key<stages::Opacity>
                                                      : stages::compare_with_key<stages::Constant>,
              in, in, Lane::opacity, 0, plan.program.layers.data(), raster::full_weight});
}

template <Encoding To>
void Loops<To>::colours(Plan& plan) {
    const raster::Recipe& recipe = *plan.recipe;
    if (recipe.texture != nullptr) {
        planning::colour_texels<To>(plan, *recipe.texture, plan.program.layers[0], plan.slots().shade,
                                    plan.has_shaded, Lane::colour);
    } else if (recipe.colouring == raster::Colouring::rgb) {
        plan.change(recipe.dither ? stages::gouraud<To, true> : stages::gouraud<To, false>, plan.slots().rgb);
    } else {
        plan.change(stages::solid<To>);
    }
}

template <Encoding To>
void Loops<To>::tint(Plan& plan) {
    const bool dither = plan.recipe->dither;
    if (plan.recipe->colouring == raster::Colouring::rgb) {
        plan.change(dither ? stages::tint<To, true> : stages::tint<To, false>, plan.slots().rgb);
    } else {
        plan.change(dither ? stages::dim<To, stages::Level<32, true>> : stages::dim<To, stages::Level<32>>,
                    plan.slots().shade);
    }
}

template <Encoding To>
void Loops<To>::toon(Plan& plan) {
    const Toon& steps = *plan.recipe->toon;
    // Halfway to the next of the 256 levels.
    const auto threshold =
        static_cast<std::uint32_t>(raster::level_value<5>(steps.threshold, raster::full_brightness) + 124);
    plan.change(stages::dim<To, stages::TwoTone>, plan.slots().toon,
                threshold << 16 | raster::weight_of(steps.high) << 8 | raster::weight_of(steps.low));
}

template <Encoding To>
void Loops<To>::sphere_map(Plan& plan) {
    const Texture& map = *plan.recipe->sphere_map;
    const raster::Layer& layer = plan.program.layers[2];
    planning::fetch(plan, map.shape, map.shape.bits, plan.slots().sphere_uv, layer,
                    planning::texel_lane<To>(Lane::extra));
    planning::colour_texels<To>(plan, map, layer, raster::Slots::none, false, Lane::extra);
    plan.add({stages::combine<To, raster::Add>, Lane::extra, Lane::colour, Lane::colour, 0, nullptr, 0});
}

template <Encoding To>
void Loops<To>::fog(Plan& plan) {
    const Fog& wanted = *plan.recipe->fog;
    const bool dither = plan.recipe->dither;
    raster::Step::Stage stage = dither ? stages::fog<To, true> : stages::fog<To, false>;
    if constexpr (To == Encoding::indexed8) {
        if (const Palette& palette = *plan.surface->palette;
            palette.fog != nullptr && palette.fog_colour == wanted.colour) {
            stage = dither ? stages::fog<To, true, true> : stages::fog<To, false, true>;
        }
    }
    plan.program.fog_curve = raster::fog_weights(wanted.is_exponential);
    plan.change(stage, plan.slots().fog, raster::Display<To>{*plan.surface}.from_colour(wanted.colour));
}

template <Encoding To>
void Loops<To>::half(Plan& plan) {
    planning::blend_quickly<To, raster::Half, false>(plan, Effects::half);
}

template <Encoding To>
void Loops<To>::add(Plan& plan) {
    planning::blend_quickly<To, raster::Add, true>(plan, Effects::add);
}

template <Encoding To>
void Loops<To>::subtract(Plan& plan) {
    planning::blend<To, raster::Subtract, true>(plan);
}

template <Encoding To>
void Loops<To>::modulate(Plan& plan) {
    (plan.recipe->blend == Blend::modulate ? planning::blend<To, raster::Modulate<1>, false>
                                           : planning::blend<To, raster::Modulate<2>, false>)(plan);
}

template <Encoding To>
void Loops<To>::alpha(Plan& plan) {
    if constexpr (raster::Display<To>::works_in_place) {
        const raster::Recipe& recipe = *plan.recipe;
        if (plan.is_only(Effects::alpha) && recipe.has_texel_alpha() && recipe.alpha == 255 &&
            !recipe.corner_alpha) {
            planning::choose_shader<To, raster::Translucent>(plan);
            return;
        }
    }
    planning::apply_alpha(plan,
                          {stages::mix<To, stages::Constant>, stages::mix<To, stages::Level<32>>,
                           stages::mix<To, stages::Opacity>},
                          planning::under<To>(plan));
}

template <Encoding To>
void Loops<To>::store(Plan& plan) {
    if (plan.has_opacities) {
        plan.change(stages::mask<To>, 0, 0, planning::under<To>(plan));
    }
    if constexpr (raster::Display<To>::works_in_place) {
        plan.program.steps[plan.program.step_count - 1].out = Lane::surface;
    } else {
        plan.add({To == Encoding::indexed8 ? stages::store<To> : stages::swap_pairs, Lane::colour,
                  Lane::colour, Lane::surface, 0, nullptr, 0});
    }
    raster::use_program(*plan.paint, plan.program);
}

} // namespace daub::detail

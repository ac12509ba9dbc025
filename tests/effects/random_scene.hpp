// Seeded scenes of a few shapes that overlap and cross above a floor. In integers alone.
#pragma once

#include "effects/stage.hpp"

#include <bitset>

namespace daub::effects_test {

// One list gives the names and the enumerators.
// clang-format off
#define DAUB_FEATURES(F) \
    F(texture16) F(texture8) F(texture4) F(any_size) F(clamp) F(foreign) F(palette_swap) \
    F(uv_transform) F(long_scroll) F(copied) F(key) F(half) F(add) F(subtract) F(alpha) F(modulate) \
    F(modulate_x2) F(constant_alpha) F(corner_alpha) F(texel_alpha) F(corner_colours) F(flat_light) \
    F(smooth_light) F(toon) F(sphere_map) F(double_sided) F(linear_fog) F(exponential_fog) F(dither) \
    F(doubled_texels) F(directional_lamps) F(point_lamps) F(spot_lamps) F(emissive) F(specular) \
    F(scopes) F(uneven) F(mirrored) F(style_tint) F(style_alpha) F(style_blend) F(style_materials) \
    F(patterns) F(layers) F(primitives) F(sprites) F(deforming) F(parallel) F(turned_panel) \
    F(passes)
// clang-format on

#define DAUB_ENUMERATOR(name) name,
#define DAUB_NAME(name) #name,
enum class Feature : std::uint8_t { DAUB_FEATURES(DAUB_ENUMERATOR) };
inline constexpr std::array feature_names{DAUB_FEATURES(DAUB_NAME)};
#undef DAUB_NAME
#undef DAUB_ENUMERATOR
#undef DAUB_FEATURES

using Features = std::bitset<feature_names.size()>;

/// Each with a chance of one in `rarity`.
Features random_features(Kit& kit, int rarity);

/// A feature brings what it needs in order to show, such as a texture or a light.
Scene random_scene(Kit& kit, Features features);

} // namespace daub::effects_test

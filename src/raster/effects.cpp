#include "raster/plan.hpp"
#include "raster/shading.hpp"

#include <bit>
#include <string_view>

namespace daub {
namespace {

constexpr std::string_view lacks = "the pixel format lacks Effects::";

/// Each effect's line, one after the other.
constexpr auto lines = [] {
    constexpr std::string_view names =
        "smooth_colours direct_textures lit_textures tinted_textures any_size four_bit mipmaps "
        "recoding key half add subtract alpha modulate toon sphere_map fog dither lamps "
        "doubled_texels flat_distance styles none ";
    std::array<char, names.size() + lacks.size() * static_cast<std::size_t>(std::ranges::count(names, ' '))>
        text{};
    char* next = text.data();
    for (const char letter : names) {
        if (next == text.data() || next[-1] == '\0') {
            next = std::copy(lacks.begin(), lacks.end(), next);
        }
        *next++ = letter == ' ' ? '\0' : letter;
    }
    return text;
}();

} // namespace

const char* describe_missing(Effects effects) {
    const char* line = lines.data();
    for (int earlier = std::countr_zero(~static_cast<std::uint32_t>(Effects::all - effects)); earlier != 0;) {
        earlier -= *line++ == '\0' ? 1 : 0;
    }
    return line;
}

const char* name_of(Effects effects) {
    return describe_missing(effects) + lacks.size();
}

Effects effects_of(const Material& material, const TextureShape* texture, bool has_texel_alphas) {
    using enum Effects;
    const Finish& finish = material.finish;
    const bool lit = material.lighting != Lighting::none;
    const bool shines = lit && (finish.emissive != black || finish.specular != black);
    Effects effects = raster::effects_of(
        finish.blend, finish.alpha != 255 || material.tint == Tint::corner_rgba || has_texel_alphas);
    effects |= (shines ? lamps : none) | (lit && finish.sphere_mapped ? sphere_map : none) |
               (finish.pattern != 0 ? styles : none);
    effects |= finish.keyed ? key : none;
    if (texture == nullptr) {
        return effects | (material.has_attributes() || shines ? smooth_colours : none);
    }
    const Effects loop = raster::cheapest_loop(material, texture->bits != 16);
    return effects | loop | raster::effects_of(*texture) | (shines ? tinted_textures : none);
}

} // namespace daub

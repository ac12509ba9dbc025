#include "geometry/effects/face_look.hpp"

#include "raster/shading.hpp"

namespace daub::geometry {

void FaceLook::load(const Object& object, std::size_t index) {
    static constexpr Style plain;
    const Style& style = object.style != nullptr ? *object.style : plain;
    material = object.mesh.materials[index];
    Finish& finish = material.finish;
    if (index < style.materials.size()) {
        material.colour = style.materials[index].colour;
        finish = style.materials[index].finish;
    }
    texture = {};
    if (material.texture != no_texture) {
        const bool is_replaced =
            material.texture < style.textures.size() && style.textures[material.texture].texels != nullptr;
        texture = is_replaced ? style.textures[material.texture] : object.mesh.textures[material.texture];
    }
    tint = style.tint;
    has_attributes = material.has_attributes();
    has_corner_alpha = material.tint == Tint::corner_rgba;
    sphere_map = finish.sphere_mapped && is_lit() ? style.sphere_map : nullptr;
    toon = style.toon && is_lit() ? &*style.toon : nullptr;

    finish.blend = style.blend.value_or(finish.blend);
    if (finish.blend == Blend::replace) {
        // Its own alphas count for nothing, even if the style fades it.
        finish.alpha = 255;
        has_corner_alpha = false;
        texture.alphas = nullptr;
        finish.blend = style.alpha != 255 ? Blend::alpha : Blend::replace;
    }
    finish.alpha = raster::product(finish.alpha, style.alpha);
    is_shown = (finish.pattern == 0 || (style.patterns >> finish.pattern % 32 & 1) != 0) &&
               (object.part == Part::late || finish.is_see_through() == object.is_late());
}

} // namespace daub::geometry

#pragma once

#include "geometry/object.hpp"
#include "raster/plan.hpp"

namespace daub::geometry {

/// One of an object's materials, with its style applied.
struct FaceLook {
    void load(const Object& object, std::size_t index);

    [[nodiscard]] bool has_texture() const { return texture.texels != nullptr; }
    [[nodiscard]] bool is_lit() const { return material.lighting != Lighting::none; }

    /// Whether it has terms that only lamps work out.
    [[nodiscard]] bool shines() const {
        return is_lit() && (material.finish.emissive != black || material.finish.specular != black);
    }

    Material material;
    Colour tint;     ///< The style's.
    Texture texture; ///< With no texels if it has none.
    const Texture* sphere_map;
    const Toon* toon;
    bool has_attributes;
    bool has_corner_alpha;
    bool is_shown; ///< In this object's part, and by its patterns.
};

} // namespace daub::geometry

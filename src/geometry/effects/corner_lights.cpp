#include "geometry/effects/corner_lights.hpp"

#include "raster/shading.hpp"

namespace daub::geometry {

using raster::full_brightness;

void CornerLights::load(const FaceLook& look) {
    look_ = &look;
    const Material& material = look.material;
    const Finish& finish = material.finish;
    const bool uniform = material.tint == Tint::material;
    tint_ = channels_of(uniform ? raster::product(material.colour, look.tint) : look.tint);
    is_grey_ = tint_.x == tint_.y && tint_.y == tint_.z && (uniform || material.tint == Tint::corner_grey);
    uses_lamps_ = needs_lamps(look);
    if ((uses_lamps_ || look.sphere_map != nullptr) && !std::exchange(has_axes_, true)) {
        std::ranges::transform(object_->volume.axes, axes_.begin(),
                               [](const Ints& axis) { return unit(widen(axis)) >> 16; });
    }
    if (!uses_lamps_) {
        return;
    }
    if (!std::exchange(has_lamps_, true)) {
        lamplight_->place(pass_, lamps_);
    }
    const auto styled = [&](Colour colour) { return channels_of(raster::product(colour, look.tint)); };
    reflectance_ = {.diffuse = {},
                    .ambient = styled(finish.ambient),
                    .emissive = styled(finish.emissive),
                    .specular = styled(finish.specular),
                    .shininess = finish.shininess,
                    .scope = object_->style != nullptr ? object_->style->scope : ~0U,
                    .has_highlight = finish.specular != black};
    is_grey_ = is_grey_ && (look.toon != nullptr ||
                            (lamps_.is_grey && raster::is_grey(finish.ambient) &&
                             raster::is_grey(finish.emissive) && raster::is_grey(finish.specular)));
}

/// From a normal in which 1 is about 2^14.
Ints CornerLights::world_normal(const Ints& own) const {
    if (object_->sun.distorted) {
        return object_->sun.distorted_normal(own) >> 16;
    }
    const auto along = [&](std::int32_t Ints::*axis) {
        return axes_[0].*axis * own.x + axes_[1].*axis * own.y + axes_[2].*axis * own.z;
    };
    const Ints normal{along(&Ints::x), along(&Ints::y), along(&Ints::z)};
    // A highlight's exponent would multiply the error in a byte normal's length.
    return uses_lamps_ && reflectance_.has_highlight ? unit(widen(normal)) >> 16 : normal >> 14;
}

Ints CornerLights::world_position(const Vec3& own) const {
    const Ints offset = raw(own) - raw(object_->mesh.bounds.centre);
    const auto& axes = object_->volume.axes;
    return object_->volume.centre +
           narrow((times(axes[0], offset.x) + times(axes[1], offset.y) + times(axes[2], offset.z)) >> 18);
}

/// The corner has its tint.
void CornerLights::shine(const Ints& normal, const Vec3& position, Corner& corner) {
    const bool steps = look_->toon != nullptr;
    reflectance_.diffuse = steps ? channels_of(white) : corner.colour;
    if (look_->material.finish.ambient == white) {
        reflectance_.ambient = reflectance_.diffuse;
    }
    const Ints lit = lamplight_->light(lamps_, reflectance_, normal,
                                       lamps_.is_distant ? Ints{} : world_position(position));
    if (steps) {
        corner.level = raster::larger(lit.x, raster::larger(lit.y, lit.z));
    } else {
        corner.colour = lit;
    }
}

void CornerLights::light(const Face& stored, const std::uint16_t* indices, FacePainter& faces,
                         Corners& corners) {
    const Face face = object_->mesh.normals != nullptr ? faces.posed(stored) : stored;
    const Material& material = look_->material;
    const Sun& sun = object_->sun;
    const Sun::Even even{sun};
    const int count = face.corner_count();
    const bool smooth = material.lighting == Lighting::smooth;
    Ints own{face.normal[0] >> 1, face.normal[1] >> 1, face.normal[2] >> 1};
    std::int32_t level = full_brightness;
    if (material.lighting == Lighting::flat && !uses_lamps_) {
        level = sun.distorted ? sun.distorted_brightness(own)
                              : raster::smaller(sun.brightness(face), full_brightness);
    }
    static constexpr Attributes blank;
    Corner* corner = corners.data();
    for (const std::uint16_t* index = indices + count; index != indices + 2 * count; ++index, ++corner) {
        const Attributes& attributes = look_->has_attributes ? faces.colours().attributes()[*index] : blank;
        if (smooth) {
            const std::int8_t* const normal = normal_of(attributes, faces.colours().normals(), index, count);
            own = {normal[0] * 129, normal[1] * 129, normal[2] * 129};
            level = sun.distorted ? sun.distorted_brightness(own) : even.brightness(normal);
        }
        corner->level = level;
        corner->colour =
            material.tint == Tint::material ? tint_ : product(tint_, channels_of(attributes.colour));
        if (!uses_lamps_ && look_->toon == nullptr) {
            corner->colour = product(corner->colour, {level, level, level});
        }
        if (!uses_lamps_ && look_->sphere_map == nullptr) [[likely]] {
            continue;
        }
        const Ints normal = world_normal(own);
        if (uses_lamps_) {
            shine(normal, faces.vertices().positions()[index[-count]], *corner);
        }
        // Just short of the map's edges, so that it never wraps.
        const auto across = [&](const Ints& axis) {
            return Fixed::from_raw(0x8000 + (dot_high(normal << 8, axis) * 125 >> 12));
        };
        corner->sphere_uv = {across(pass_.view.right), across(-pass_.view.up)};
    }
}

} // namespace daub::geometry

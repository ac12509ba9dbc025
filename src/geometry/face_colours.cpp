#include "geometry/face_colours.hpp"

#include "raster/shading.hpp"

namespace daub::geometry {
namespace {

using raster::Shading;

constexpr Sun no_shade{
    .direction = {}, .ambient = raster::full_brightness, .distorted = false, .normal_axes = {}};

/// A Gouraud polygon whose corners are all within a level of the first is painted in one colour.
[[gnu::always_inline]] inline void flatten_if_even(raster::Polygon& polygon) {
    constexpr std::int32_t level = 1 << 11;
    const raster::Corner* const first = polygon.corners.data();
    const auto [red, green, blue] =
        std::array{first->values[0] - level, first->values[1] - level, first->values[2] - level};
    for (const raster::Corner* corner = first + polygon.count - 1; corner != first; --corner) {
        if (static_cast<std::uint32_t>((corner->values[0] - red) | (corner->values[1] - green) |
                                       (corner->values[2] - blue)) >= 2 * level) {
            return;
        }
    }
    const raster::Values& far = first[polygon.count >> 1].values;
    polygon.paint.shading = Shading::flat;
    polygon.paint.pixel = static_cast<std::uint16_t>(raster::pixel_of(
        (red + level + far[0]) >> 1, (green + level + far[1]) >> 1, (blue + level + far[2]) >> 1));
}

} // namespace

template <Shading Mode, FaceColours::Light Kind>
void FaceColours::set_values(const FaceColours& colours, const std::uint16_t* indices,
                             raster::Polygon& polygon, std::int32_t brightness) {
    const Sun& sun = colours.object_->sun;
    const Sun::Even even{sun};
    const Attributes* const all = colours.attributes_;
    const Colour* const uniform =
        colours.material_->tint == Tint::material ? &colours.material_->colour : nullptr;
    const int height_bits = polygon.paint.texture.height_bits;
    const std::uint16_t* const end = indices + polygon.count;
    std::int32_t* values = polygon.corners[0].values.data();
    for (raster::Corner* corner = polygon.corners.data();; values = (++corner)->values.data()) {
        const Attributes& attributes = all[*indices++];
        if constexpr (Kind == Light::smooth) {
            brightness = even.brightness(attributes.normal);
        } else if constexpr (Kind == Light::distorted) {
            brightness =
                sun.distorted_brightness({attributes.normal[0], attributes.normal[1], attributes.normal[2]});
        }
        const Colour colour = uniform != nullptr ? *uniform : attributes.colour;
        if constexpr (Mode != Shading::gouraud) {
            raster::set_uv(values, attributes.uv, height_bits);
        }
        if constexpr (Mode == Shading::shaded) {
            values[2] = raster::level_value<5>(colour.green, brightness);
        } else if constexpr (Mode != Shading::textured) {
            raster::set_tint(values + (Mode == Shading::tinted ? 2 : 0), colour, brightness);
        }
        if (indices == end) {
            break;
        }
    }
    if constexpr (Mode == Shading::gouraud) {
        flatten_if_even(polygon);
    }
}

template <Shading Mode>
FaceColours::SetValues FaceColours::setter() const {
    if (material_->lighting != Lighting::smooth) {
        return set_values<Mode, Light::even>;
    }
    return object_->sun.distorted ? set_values<Mode, Light::distorted> : set_values<Mode, Light::smooth>;
}

[[gnu::hot]] void FaceColours::load_material(std::uint32_t index, raster::Paint& paint) {
    material_index_ = index;
    material_ = object_->mesh.materials + index;
    face_sun_ = material_->lighting == Lighting::flat ? &object_->sun : &no_shade;
    if (material_->texture != no_texture) {
        // Member by member: GCC copies the whole in single bytes.
        const auto [texels, ramps, width_bits, height_bits] = object_->mesh.textures[material_->texture];
        paint.texture.texels = texels;
        paint.texture.ramps = ramps;
        paint.texture.width_bits = width_bits;
        paint.texture.height_bits = height_bits;
    }
    shading_ = raster::cheapest_shading(*material_, paint.texture);
    if (shading_ == Shading::flat) {
        set_values_ = nullptr;
        red_ = material_->colour.red * raster::channel_scale<5>;
        green_ = material_->colour.green * raster::channel_scale<6>;
        blue_ = material_->colour.blue * raster::channel_scale<5>;
    } else if (shading_ == Shading::gouraud) {
        set_values_ = setter<Shading::gouraud>();
    } else if (shading_ == Shading::textured) {
        set_values_ = set_values<Shading::textured, Light::even>;
    } else {
        set_values_ = shading_ == Shading::shaded ? setter<Shading::shaded>() : setter<Shading::tinted>();
    }
}

} // namespace daub::geometry

#include "geometry/face_colours.hpp"

namespace daub::geometry {
namespace {

constexpr Sun no_shade{
    .direction = {}, .ambient = raster::full_brightness, .distorted = false, .normal_axes = {}};

} // namespace

template <FaceColours::Loop Mode, FaceColours::Light Kind>
void FaceColours::set_values(const FaceColours& colours, const Face& face, const std::uint16_t* indices,
                             raster::Polygon& polygon) {
    std::int32_t brightness = Kind == Light::even && Mode != Loop::direct ? colours.brightness(face) : 0;
    const Material& material = *colours.material_;
    if constexpr (Mode == Loop::evenly_shaded) {
        polygon.paint.shade =
            static_cast<std::uint16_t>(raster::level_value<5>(material.colour.green, brightness));
    }
    const Sun::Even sun = colours.even_sun_;
    const Attributes* const all = colours.attributes_;
    const Colour* const uniform = material.tint == Tint::material ? &material.colour : nullptr;
    const int height_bits = polygon.paint.texture.height_bits;
    const int count = polygon.count;
    raster::Corner* corner = polygon.corners.data();
    const std::uint16_t* const end = indices + count;
    do {
        const Attributes& attributes = all[*indices];
        if constexpr (Kind == Light::smooth) {
            brightness = sun.brightness(attributes.normal.data());
        } else if constexpr (Kind == Light::posed) {
            brightness = sun.brightness(colours.normals_[indices[-count]].data());
        } else if constexpr (Kind == Light::distorted) {
            const std::int8_t* const normal = normal_of(attributes, colours.normals_, indices, count);
            brightness = colours.object_->sun.distorted_brightness({normal[0], normal[1], normal[2]});
        }
        const Colour colour = uniform != nullptr ? *uniform : attributes.colour;
        std::int32_t* const values = corner++->values.data();
        if constexpr (Mode == Loop::gouraud) {
            raster::set_tint(values, colour, brightness);
        } else {
            raster::set_uv(values, attributes.uv, height_bits);
        }
        if constexpr (Mode == Loop::shaded) {
            values[2] = raster::level_value<5>(colour.green, brightness);
        }
    } while (++indices != end);
    if constexpr (Mode == Loop::gouraud) {
        flatten_if_even(colours.surface_, polygon);
    }
}

template <FaceColours::Loop Mode>
FaceColours::SetValues FaceColours::setter() const {
    if (material_->lighting != Lighting::smooth) {
        return set_values<Mode, Light::even>;
    }
    if (object_->sun.distorted) {
        return set_values<Mode, Light::distorted>;
    }
    return normals_ != nullptr ? set_values<Mode, Light::posed> : set_values<Mode, Light::smooth>;
}

[[gnu::hot]] void FaceColours::load_material(std::uint32_t index, raster::Paint& paint) {
    material_index_ = index;
    material_ = object_->mesh.materials + index;
    face_sun_ = material_->lighting == Lighting::flat ? &object_->sun : &no_shade;
    paint.program = nullptr;
    const PixelFormat& format = *surface_.format;
    const auto use = [&](const raster::Filler* filler, std::uint8_t values, std::uint8_t coordinates,
                         SetValues set) {
        filler_ = filler, value_count_ = values, coordinate_count_ = coordinates, set_values_ = set;
    };
    if (material_->texture != no_texture) {
        const Texture texture = object_->mesh.textures[material_->texture];
        paint.is_doubled = texture_version_ != 0;
        paint.texture.texels = texture.texels;
        paint.texture.ramps = texture.ramps;
        paint.texture.width_bits = raster::side_bits(texture.shape.width);
        paint.texture.height_bits = raster::side_bits(texture.shape.height);
        if (texture.ramps != nullptr && material_->lighting != Lighting::smooth &&
            material_->tint == Tint::material) {
            use(format.shaded[texture_version_], 2, 2, set_values<Loop::evenly_shaded, Light::even>);
        } else if (texture.ramps != nullptr) {
            use(format.shaded[texture_version_], 3, 2, setter<Loop::shaded>());
        } else {
            use(format.direct[texture_version_], 2, 2, set_values<Loop::direct, Light::even>);
        }
    } else if (material_->has_attributes()) {
        use(format.gouraud, 3, 0, setter<Loop::gouraud>());
    } else {
        use(format.flat, 0, 0, nullptr);
        red_ = material_->colour.red * raster::channel_scale<5>;
        green_ = material_->colour.green * raster::channel_scale<6>;
        blue_ = material_->colour.blue * raster::channel_scale<5>;
    }
}

} // namespace daub::geometry

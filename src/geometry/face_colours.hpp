#pragma once

#include "geometry/object.hpp"

namespace daub::geometry {

/// Gives polygons their paint, and their corners lit colours and texture coordinates.
class FaceColours {
public:
    /// Indices count from `attributes`.
    void begin(const Object& object, const Attributes* attributes) {
        object_ = &object;
        attributes_ = attributes;
        material_index_ = ~std::uint32_t{0};
    }

    /// Comes before the others, for each face. `paint` is the same for all of an object's faces.
    [[gnu::always_inline]] void choose(const Face& face, raster::Paint& paint) {
        if (!is_chosen(face)) [[unlikely]] {
            load_material(face.material, paint);
        }
    }

    [[nodiscard]] bool is_chosen(const Face& face) const { return face.material == material_index_; }
    [[nodiscard]] bool is_flat() const { return set_values_ == nullptr; }

    /// For a face of a mesh whose shape is not distorted.
    [[gnu::always_inline]] [[nodiscard]] std::uint32_t flat_pixel(const Face& face) const {
        return lit_pixel(face_sun_->brightness(face));
    }

    /// `indices` are those of the face's attributes. The polygon has its count.
    [[gnu::always_inline]] void apply(const Face& face, const std::uint16_t* indices,
                                      raster::Polygon& polygon) const {
        polygon.paint.shading = shading_;
        if (is_flat()) {
            polygon.paint.pixel = static_cast<std::uint16_t>(lit_pixel(brightness(face)));
        } else {
            polygon.paint.seamless = face.is_seamless();
            set_values_(*this, indices, polygon, brightness(face));
        }
    }

private:
    using SetValues = void (*)(const FaceColours& colours, const std::uint16_t* indices,
                               raster::Polygon& polygon, std::int32_t brightness);

    enum class Light : std::uint8_t { even, smooth, distorted };

    template <raster::Shading Shading, Light Kind>
    static void set_values(const FaceColours& colours, const std::uint16_t* indices, raster::Polygon& polygon,
                           std::int32_t brightness);

    template <raster::Shading Shading>
    [[nodiscard]] SetValues setter() const;

    [[gnu::always_inline]] [[nodiscard]] std::int32_t brightness(const Face& face) const {
        return face_sun_->distorted
                   ? face_sun_->distorted_brightness({face.normal[0], face.normal[1], face.normal[2]})
                   : face_sun_->brightness(face);
    }

    [[gnu::always_inline]] [[nodiscard]] std::uint32_t lit_pixel(std::int32_t light) const {
        return raster::pixel_of(raster::lit_value<5>(red_, light), raster::lit_value<6>(green_, light),
                                raster::lit_value<5>(blue_, light));
    }

    void load_material(std::uint32_t index, raster::Paint& paint);

    std::uint32_t material_index_ = 0;
    SetValues set_values_ = nullptr;
    const Sun* face_sun_ = nullptr; ///< Full brightness, unless the material is lit face by face.
    std::int32_t red_ = 0;          ///< A flat material's colour, from channel_scale.
    std::int32_t green_ = 0;
    std::int32_t blue_ = 0;
    raster::Shading shading_ = raster::Shading::flat;
    const Material* material_ = nullptr;
    const Object* object_ = nullptr;
    const Attributes* attributes_ = nullptr;
};

} // namespace daub::geometry

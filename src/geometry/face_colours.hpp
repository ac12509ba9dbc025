#pragma once

#include "geometry/object.hpp"
#include "raster/format.hpp"

namespace daub::geometry {

/// A corner's normal. `index` is that of its attributes, in a face of `count` corners. `posed` are those of a
/// mesh that deforms, and otherwise null.
[[gnu::always_inline]] inline const std::int8_t*
normal_of(const Attributes& attributes, const PositionNormal* posed, const std::uint16_t* index, int count) {
    return posed != nullptr ? posed[index[-count]].data() : attributes.normal.data();
}

/// If the red, green and blue of a polygon's corners are all within a level of the first's, makes it one
/// colour.
[[gnu::always_inline]] inline void flatten_if_even(const Surface& surface, raster::Polygon& polygon) {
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
    polygon.paint.use(surface.format->flat, 0, 0);
    polygon.paint.pixel = raster::encode_values(surface, (red + level + far[0]) >> 1,
                                                (green + level + far[1]) >> 1, (blue + level + far[2]) >> 1);
}

/// Gives polygons their paint, and their corners lit colours and texture coordinates. It knows only the
/// basic effects, and textures in the surface's own encoding.
class FaceColours {
public:
    FaceColours(const Surface& surface, const Pass& pass)
        : is_rgb565_{surface.format->encoding == Encoding::rgb565}, surface_{surface},
          texture_version_{raster::texture_version(surface, pass.doubled_texels)} {}

    void begin(const Object& object, const Branch& leaf) {
        object_ = &object;
        even_sun_ = Sun::Even{object.sun};
        attributes_ = object.mesh.attributes + leaf.first_attributes();
        normals_ = object.mesh.normals != nullptr ? object.mesh.normals + leaf.first_position() : nullptr;
        forget_material();
    }

    /// For when something else has changed the paint.
    void forget_material() { material_index_ = ~std::uint32_t{0}; }

    /// Comes before the others, for each face. `paint` is the same for all of an object's faces.
    [[gnu::always_inline]] void choose(const Face& face, raster::Paint& paint) {
        if (!is_chosen(face)) [[unlikely]] {
            load_material(face.material, paint);
        }
    }

    [[nodiscard]] const Attributes* attributes() const { return attributes_; }
    [[nodiscard]] const PositionNormal* normals() const { return normals_; }

    [[nodiscard]] bool is_chosen(const Face& face) const { return face.material == material_index_; }
    [[nodiscard]] bool is_flat() const { return set_values_ == nullptr; }

    /// For a face of a mesh whose shape is not distorted.
    [[gnu::always_inline]] [[nodiscard]] std::uint32_t flat_pixel(const Face& face) const {
        return lit_pixel(face_sun_->brightness(face));
    }

    /// `indices` are those of the face's attributes. The polygon has its count.
    [[gnu::always_inline]] void apply(const Face& face, const std::uint16_t* indices,
                                      raster::Polygon& polygon) const {
        polygon.paint.use(filler_, value_count_, coordinate_count_);
        if (is_flat()) {
            polygon.paint.pixel = lit_pixel(brightness(face));
            return;
        }
        polygon.paint.seamless = face.is_seamless();
        set_values_(*this, face, indices, polygon);
    }

private:
    using SetValues = void (*)(const FaceColours& colours, const Face& face, const std::uint16_t* indices,
                               raster::Polygon& polygon);

    enum class Loop : std::uint8_t { gouraud, direct, evenly_shaded, shaded };
    enum class Light : std::uint8_t { even, smooth, posed, distorted };

    template <Loop Mode, Light Kind>
    static void set_values(const FaceColours& colours, const Face& face, const std::uint16_t* indices,
                           raster::Polygon& polygon);

    template <Loop Mode>
    [[nodiscard]] SetValues setter() const;

    [[gnu::always_inline]] [[nodiscard]] std::int32_t brightness(const Face& face) const {
        return face_sun_->distorted
                   ? face_sun_->distorted_brightness({face.normal[0], face.normal[1], face.normal[2]})
                   : face_sun_->brightness(face);
    }

    [[gnu::always_inline]] [[nodiscard]] std::uint32_t lit_pixel(std::int32_t light) const {
        const std::int32_t red = raster::lit_value<5>(red_, light);
        const std::int32_t green = raster::lit_value<6>(green_, light);
        const std::int32_t blue = raster::lit_value<5>(blue_, light);
        if (is_rgb565_) [[likely]] {
            return raster::pixel_of(red, green, blue);
        }
        return raster::encode_values(surface_, red, green, blue);
    }

    void load_material(std::uint32_t index, raster::Paint& paint);

    std::uint32_t material_index_ = 0;
    SetValues set_values_ = nullptr;
    const Sun* face_sun_ = nullptr; ///< Full brightness, unless the material is lit face by face.
    std::int32_t red_ = 0;          ///< A flat material's colour, from channel_scale.
    std::int32_t green_ = 0;
    std::int32_t blue_ = 0;
    const raster::Filler* filler_ = nullptr;
    std::uint8_t value_count_ = 0;
    std::uint8_t coordinate_count_ = 0;
    bool is_rgb565_;
    const Surface& surface_;
    std::size_t texture_version_;
    const Material* material_ = nullptr;
    Sun::Even even_sun_{};
    const Object* object_ = nullptr;
    const Attributes* attributes_ = nullptr;
    const PositionNormal* normals_ = nullptr;
};

} // namespace daub::geometry

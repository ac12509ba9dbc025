#pragma once

#include "geometry/band.hpp"
#include "geometry/effects/corner_lights.hpp"

namespace daub::geometry {

/// Gives polygons their paint and their corners' values, with any effects.
class EffectColours {
public:
    explicit EffectColours(Band& band);

    void begin_object(const Object& object);

    /// How faces of a material are to be painted.
    enum class Route : std::uint8_t { not_at_all, basic, with_effects };

    /// Comes before apply, for each face.
    Route choose(const Face& face) {
        if (face.material != material_index_) {
            load(face.material);
        }
        return route_;
    }

    [[nodiscard]] bool is_curved() const { return lights_.is_curved(); }

    /// As FacePainter::paint_face wants it.
    bool apply(const Face& face, const std::uint16_t* indices, bool clipped);

private:
    /// What differs between the recipes of one look's faces.
    struct Variant {
        bool textured;
        bool shaded; ///< With its toon and sphere map.
        bool fogged;
        bool repeats; ///< No coordinate reaches a clamp.
        raster::Colouring colouring;

        friend bool operator==(const Variant&, const Variant&) = default;
    };

    void load(std::uint32_t index);
    [[nodiscard]] bool is_basic() const;
    [[nodiscard]] std::int32_t fog_coordinate(std::int32_t depth) const;
    bool find_uvs(const std::uint16_t* indices, std::size_t count);
    void take_mean_colour(std::size_t count);
    void fold_fog(std::size_t count);
    [[nodiscard]] raster::Colouring colouring_of(const Variant& variant, std::size_t count) const;
    bool plan_for(const Variant& variant);
    void choose_level(bool clipped);
    void set_fog(raster::Polygon& polygon) const;
    void set_values(const std::uint16_t* indices);

    Band& band_;
    const Pass& settings_;
    const Surface& surface_;
    FacePainter& faces_;
    const Object* object_ = nullptr;
    std::uint32_t material_index_ = 0;
    Route route_ = Route::not_at_all;
    bool has_plan_ = false;
    bool can_paint_ = false;
    Variant variant_{};
    int level_ = 0;

    // In the object's units.
    std::int64_t flat_depth_ = 0;
    std::int64_t fog_start_ = 0;
    std::int64_t fog_rate_ = 0; ///< From a depth past the start to a coordinate, times 2^fog_shift_.
    int fog_shift_ = 0;
    const std::uint8_t* fog_curve_ = nullptr;

    FaceLook look_;
    Texture planned_; ///< The look's texture, as the plan reads it.
    raster::Paint paint_;
    CornerLights lights_;
    CornerLights::Corners corners_;
    std::array<Vec2, max_face_corners> uvs_;
    raster::Plan plan_;
};

} // namespace daub::geometry

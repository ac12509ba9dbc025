#pragma once

#include "geometry/effects/face_look.hpp"
#include "geometry/effects/lamplight.hpp"
#include "geometry/face_painter.hpp"

namespace daub::geometry {

/// Works out the light at the corners of faces, for any look.
class CornerLights {
public:
    /// All in Q14.
    struct Corner {
        Ints colour;        ///< Tint times light; the tint alone under a toon.
        std::int32_t level; ///< The light that a toon steps.
        Vec2 sphere_uv;
    };

    using Corners = std::array<Corner, max_face_corners>;

    /// `code` may be null, if nothing that is loaded needs_lamps.
    CornerLights(const QueuedPass& pass, const Lamplight* code) : pass_{pass}, lamplight_{code} {}

    void begin_object(const Object& object) {
        object_ = &object;
        has_axes_ = false;
    }

    [[nodiscard]] bool needs_lamps(const FaceLook& look) const {
        return look.shines() || (look.is_lit() && !pass_.settings.lamps.empty());
    }

    /// The look must stay as it is until the next.
    void load(const FaceLook& look);

    /// Whether red, green and blue are sure to be equal.
    [[nodiscard]] bool is_grey() const { return is_grey_; }

    /// Whether light may bend between the corners of a face, so that only triangles can carry it.
    [[nodiscard]] bool is_curved() const {
        return uses_lamps_ && (!lamps_.is_distant || reflectance_.has_highlight);
    }

    /// `indices` are those of the face's positions.
    void light(const Face& stored, const std::uint16_t* indices, FacePainter& faces, Corners& corners);

private:
    [[nodiscard]] Ints world_normal(const Ints& own) const;
    [[nodiscard]] Ints world_position(const Vec3& own) const;
    void shine(const Ints& normal, const Vec3& position, Corner& corner);

    const QueuedPass& pass_;
    const Lamplight* lamplight_;
    const Object* object_ = nullptr;
    const FaceLook* look_ = nullptr;
    bool has_lamps_ = false;
    bool has_axes_ = false;
    bool uses_lamps_ = false;
    bool is_grey_ = false;
    Ints tint_{};
    std::array<Ints, 3> axes_; ///< Units in Q14.
    Reflectance reflectance_;
    union {
        LampSet lamps_;
    };
};

} // namespace daub::geometry

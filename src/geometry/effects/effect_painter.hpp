#pragma once

#include "geometry/effects/effect_colours.hpp"

namespace daub::geometry {

/// Paints the objects that need more than the basic effects. EffectHooks says what its functions do.
class EffectPainter {
public:
    explicit EffectPainter(Band& band) : band_{band}, faces_{band.walker.faces()}, colours_{band} {}

    void paint_whole(const Object& object, bool inside);
    std::span<const VeilGroup> collect_veils(Objects late);
    void paint_veils();

private:
    template <void (EffectPainter::*Take)(const Face* const*, const Face* const*)>
    void walk(const Object& object, bool inside);

    void paint_faces(const Face* const* next, const Face* const* end);
    void collect_faces(const Face* const* first, const Face* const* end);
    void take_face(const Face& face);
    bool add_veil(const Face& face, const std::uint16_t* indices, bool clipped);
    void use_window(const raster::Rect& part);
    void open_piece(const Veil& piece);

    Band& band_;
    FacePainter& faces_;
    VeilGroup* group_ = nullptr; ///< The one that is being collected.
    const Veil* first_veil_ = nullptr;
    EffectColours colours_;
};

} // namespace daub::geometry

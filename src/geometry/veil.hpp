// A veil is a face that lets what is behind it show. Veils are found before anything of their layer is
// painted, so that opaque polygons in front of them are kept as occluders, and they are painted after all
// else.
#pragma once

#include "geometry/dividers.hpp"

namespace daub::geometry {

struct alignas(raster::Arena::alignment) Veil {
    enum class State : std::uint8_t { waiting, in_hand, ordered };

    static constexpr std::size_t most_cuts = 4;

    void find_corners(ClipCorners& corners) const {
        corners.set(*object, object->mesh.positions + Branch::with_bases(bases).first_position(),
                    object->mesh.indices + face->first_index(), face->corner_count());
    }

    [[nodiscard]] bool is_in_front_of_cutter(std::size_t cut) const { return (near_sides >> cut & 1) != 0; }

    raster::Rect rect;
    std::int32_t near_z; ///< In view units.
    std::int32_t far_z;
    const Object* object;
    const Face* face;
    std::uint32_t bases; ///< Of its leaf.
    Veil* next;          ///< In the order of painting.
    /// A face that passes through other veils is painted in pieces: one on each side of each.
    Veil* next_piece;
    std::array<const Veil*, most_cuts> cutters;
    std::uint8_t cut_count;
    std::uint8_t near_sides; ///< A bit for each cutter that this piece is in front of.
    State state;
};

/// One object's, in its own order from the back.
struct VeilGroup {
    const Object* object;
    raster::Rect rect;
    std::span<Veil> veils;
    Veil* first_open; ///< All before it have been ordered.
};

} // namespace daub::geometry

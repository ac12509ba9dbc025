// Choosing a plane that divides polygons, and dividing them.
#pragma once

#include "compile/mesh/polygon.hpp"

#include <optional>

namespace daub::compile {

struct Partition {
    Plane plane;
    std::size_t cuts = 0;
    double balance = 0; ///< The smaller side's share, at most a half.
};

/// A plane with polygons on both sides that cuts few and divides them evenly.
std::optional<Partition> choose_partition(std::span<const Polygon> polygons);

/// For a few polygons that have no one order: tries planes to see which leaves least to do.
std::optional<Plane> choose_untangling_plane(const Polygons& tangle);

/// Those in front, and those behind. A polygon in the plane goes to the side that it faces away from.
std::pair<Polygons, Polygons> divide(Polygons polygons, const Plane& plane);

} // namespace daub::compile

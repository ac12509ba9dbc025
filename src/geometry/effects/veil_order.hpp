#pragma once

#include "geometry/veil.hpp"

namespace daub::geometry {

/// Links the veils of all groups from the back to the front, and gives the first. A group's own order is
/// trusted, unless it is small and came from depth keys. Pieces come from the arena.
Veil* order_veils(const View& view, std::span<VeilGroup> groups, raster::Arena& arena);

/// Whether that may differ from the first group's own order.
bool needs_ordering(std::span<Object* const> late);

} // namespace daub::geometry

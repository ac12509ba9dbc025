#pragma once

#include "compile/mesh.hpp"
#include "compile/mesh/polygon.hpp"

namespace daub::compile {

enum class Merging : std::uint8_t {
    neighbours, ///< Only what one polygon with the same attributes could replace.
    tiles,      ///< Also across seams where the texture starts again.
};

/// Joins polygons that share an edge wherever the result is flat, convex and looks the same.
/// Fewer polygons mean fewer spans and set-ups.
void merge_polygons(Polygons& polygons, std::span<const TextureData> textures, Merging merging);

/// Whether all corners have the polygon's own normal.
bool is_flat_shaded(const Polygon& polygon);

} // namespace daub::compile

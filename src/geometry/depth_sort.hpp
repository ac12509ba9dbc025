#pragma once

#include "geometry/object.hpp"
#include "geometry/vertex_cache.hpp"

#include <span>

namespace daub::geometry {

/// Lists the faces of a keyed leaf that face the eye, farthest first, and in their own order at equal
/// depths. A face's place in the leaf is the low half of its entry. `room` has two words for each face.
/// `vertices` has begun the leaf.
std::span<std::uint32_t> sort_by_depth(const Object& object, const Branch& leaf, VertexCache& vertices,
                                       std::uint32_t* room);

} // namespace daub::geometry

#pragma once

#include "import/refuse.hpp"

#include <glm/glm.hpp>

#include <array>
#include <span>
#include <vector>

namespace daub::import {

/// Out of the front of a polygon that need not be flat, and twice its area long.
glm::dvec3 polygon_normal(std::span<const glm::dvec3> corners);

/// Cuts a polygon of n corners, at least 3, into n - 2 triangles of the same winding. A convex one becomes a
/// fan from its first corner. It may be concave, and may reach a hole along an edge that it walks twice;
/// where it crosses itself, triangles overlap. The work on concave ones is charged to `corner_tests`.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::dvec3> corners,
                                                    Budget& corner_tests);

} // namespace daub::import

// Which polygons can hide which, from anywhere at all.
#pragma once

#include "compile/mesh/polygon.hpp"

namespace daub::compile {

/// Sets each polygon's slack: under a pixel when the whole mesh fills a small screen, and under a
/// hundredth of the polygon itself.
void allow_slack(Polygons& polygons);

/// Divides polygons into the smallest groups that have one order for every eye: none can hide anything in
/// an earlier group. Where there is a choice, groups follow each other along `sweep`. Quadratic.
std::vector<std::vector<std::size_t>> order_groups(std::span<const Polygon> polygons,
                                                   const glm::dvec3& sweep);

/// Whether sorting by mean depth leaves no visible fault, as far as sampled lines of sight can tell.
/// Quadratic.
bool depth_keys_suffice(std::span<const Polygon> polygons);

} // namespace daub::compile

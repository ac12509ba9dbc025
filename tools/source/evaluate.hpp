// What a scene looks like at one moment, in double precision. It shares no code with the library.
#pragma once

#include "source/scene.hpp"

#include <span>

namespace daub::source {

/// The present value of what a track drives, laid out as in its keys.
glm::dvec4 driven_value(const Scene& scene, const Track& track);

/// Sets all that the clip drives to its value at `seconds`, within its range.
void animate(Scene& scene, const Clip& clip, double seconds);

/// Turns the nodes that have an alignment, parents first. `camera` is the camera's transform to the world.
void align(Scene& scene, const glm::dmat4& camera);

/// The mesh of `node`, morphed and skinned, in the world's coordinates and with unit normals. Faces that a
/// node without a skin mirrors are wound back. `world` has each node's transform, as from rest_pose().
Mesh deform(const Scene& scene, std::size_t node, std::span<const glm::dmat4> world);

/// A scene that never moves, and looks as `scene` does at `seconds` in clip number `clip` (at rest if there
/// is no such clip). Nodes keep their numbers and are aligned to the active camera. Each mesh that shows
/// moves to a new root, deformed, with its tint, alpha factor and texture transform applied, and without the
/// patterns that are off.
Scene freeze(Scene scene, std::size_t clip, double seconds);

} // namespace daub::source

// A run-time node shows one thing, in one style. These passes give the rest to new children.
#pragma once

#include "source/scene.hpp"

namespace daub::compile {

/// A nameless child with no transform, in its parent's scope.
std::size_t add_child(source::Scene& scene, std::size_t parent);

/// Afterwards a mesh has only triangles, only lines or only points. Lines, points and whatever has an
/// animated material have one material a mesh, and that material's tracks name the node. A node has a skin if
/// and only if its mesh deforms.
void split_parts(source::Scene& scene);

/// Afterwards a node has at most one of a mesh, camera, light and sprite, and a sprite's node is nothing's
/// parent or joint.
void leave_one_content_each(source::Scene& scene);

} // namespace daub::compile

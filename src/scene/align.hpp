#pragma once

#include <daub/node.hpp>

namespace daub::scene {

/// Turns the node itself, if it has an alignment.
void align_one(Node& node, const Transform& camera_pose);

} // namespace daub::scene

#pragma once

#include "source/scene.hpp"

namespace daub::compile {

/// Removes tracks that only repeat their node's rest value, as exporters write for parts that stay still.
void drop_idle_tracks(source::Scene& scene);

/// Joins the meshes that move together into one, on their nearest animated ancestor or on a new root,
/// so that the order among them is solved here rather than in every frame. A skin whose
/// joints never move among themselves is joined too. No node is removed.
void bake(source::Scene& scene);

} // namespace daub::compile

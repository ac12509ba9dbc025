#pragma once

#include "import/gltf_nodes.hpp"

namespace daub::import::gltf {

/// Adds the animations that move the scene's nodes. Morph weights are left out.
void read_clips(Document& document, const NodeNumbers& numbers, source::Scene& scene);

} // namespace daub::import::gltf

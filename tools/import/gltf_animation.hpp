#pragma once

#include "import/gltf_nodes.hpp"

namespace daub::import::gltf {

/// Adds the animations that move or morph the scene's nodes.
void read_clips(Document& document, const NodeNumbers& numbers, Builder& builder);

} // namespace daub::import::gltf

#pragma once

#include "import/gltf_material.hpp"

namespace daub::import::gltf {

/// Adds the meshes that the scene's nodes name, with their materials and images, and renumbers the nodes'
/// references to match.
void read_meshes(Document& document, Materials& materials, Builder& builder);

} // namespace daub::import::gltf

#pragma once

#include "import/gltf_document.hpp"

namespace daub::import::gltf {

/// Adds the meshes that the scene's nodes name, with their materials and images, and renumbers the nodes'
/// references to match. Points and lines are left out; skins and morph targets are not applied.
void read_meshes(Document& document, source::Scene& scene);

} // namespace daub::import::gltf

#pragma once

#include "import/gltf_nodes.hpp"

namespace daub::import::gltf {

/// Adds the lights of KHR_lights_punctual, once the meshes are there. A lone white directional light becomes
/// the sun. Others come in physical units with no exposure, so they are scaled until the strongest lights the
/// meshes as the sun would, and are joined by the sun's ambient light.
void read_lights(const tinygltf::Model& model, const NodeNumbers& numbers, Builder& builder);

} // namespace daub::import::gltf

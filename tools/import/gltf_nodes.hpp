#pragma once

#include "import/builder.hpp"
#include "import/gltf_document.hpp"

namespace daub::import::gltf {

/// For each of the file's nodes, its place in the scene, if it has one.
using NodeNumbers = std::vector<std::optional<std::size_t>>;

/// Adds the default scene's nodes, depth first, and their skins. Their mesh numbers are the file's until
/// read_meshes().
NodeNumbers read_nodes(Document& document, Builder& builder);

} // namespace daub::import::gltf

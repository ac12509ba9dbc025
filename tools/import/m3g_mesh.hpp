#pragma once

#include "import/m3g_looks.hpp"

namespace daub::import::m3g {

/// For each node of the file, the node of the scene that has its contents and children.
using NodeNumbers = std::map<const Node*, std::size_t>;

/// Gives the scene's nodes their meshes and skins. `nodes` are in the scene's order, which is depth first.
void add_meshes(std::span<const Node* const> nodes, const NodeNumbers& numbers, Looks& looks,
                Builder& builder);

} // namespace daub::import::m3g

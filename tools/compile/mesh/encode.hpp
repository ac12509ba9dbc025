#pragma once

#include "compile/mesh/tree.hpp"

namespace daub::compile {

/// Lays a mended tree out as the renderer's arrays, and adds the boxes that are worth testing.
MeshData encode(Tree& tree);

} // namespace daub::compile

#pragma once

#include "compile/file.hpp"
#include "compile/mesh.hpp"

namespace daub::compile {

/// Writes the meshes, their textures and the palette, and sets the header's fields for them.
void write_resources(File& file, const Meshes& meshes, format::Header& header);

} // namespace daub::compile

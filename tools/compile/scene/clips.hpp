#pragma once

#include "compile/file.hpp"
#include "source/scene.hpp"

namespace daub::compile {

/// Writes the clips and the channels that they drive, and sets the header's fields for them.
void write_clips(File& file, const source::Scene& scene, format::Header& header);

/// With its terminator, unless it is empty.
format::Name write_name(File& file, const std::string& name);

/// What a sprite's or the background's crop is stored as.
Value stored_crop(const source::Scene& scene, source::Property property, std::size_t node = 0);

} // namespace daub::compile

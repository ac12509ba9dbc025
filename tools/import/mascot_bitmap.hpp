#pragma once

#include "source/material.hpp"

#include <span>

namespace daub::import::mascot {

/// A Mascot Capsule texture. In an uncompressed paletted BMP, texels of palette index 0 get alpha 0 and keep
/// their colour. Any other image is read as source::decode_image() does, with its own alpha.
source::Image decode_texture(std::span<const std::byte> bytes, const std::string& name);

} // namespace daub::import::mascot

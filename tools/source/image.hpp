// Image files to texels and back. Failures throw std::runtime_error with one line that names the image.
#pragma once

#include "source/scene.hpp"

#include <span>

namespace daub::source {

inline constexpr int max_image_side = 8192;

/// Reads PNG, JPEG, BMP, TGA, GIF and whatever else stb_image does. A side longer than `max_side` texels
/// is refused before decoding.
Image decode_image(std::span<const std::byte> bytes, const std::string& name, int max_side = max_image_side);

/// Eight-bit RGBA.
std::vector<std::byte> encode_png(const Image& image);

} // namespace daub::source

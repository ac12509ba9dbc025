// Frames as renderers hand them over: in RGB565, or stacked top to bottom in one file.
#pragma once

#include "source/scene.hpp"

#include <filesystem>
#include <span>

namespace daub::oracle {

/// Whole rows, with no padding. Each channel is scaled to 0..255 and rounded down.
source::Image from_rgb565(std::span<const std::uint16_t> pixels, int width);

/// A name that ends in .png is read as an image, any other as raw little-endian RGB565.
/// Throws std::runtime_error unless the file holds one or more whole frames.
std::vector<source::Image> read_frames(const std::filesystem::path& path, int width, int height);

/// The frames, which have one width, from top to bottom.
source::Image stack(const std::vector<source::Image>& frames);

} // namespace daub::oracle

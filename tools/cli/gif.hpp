#pragma once

#include "source/material.hpp"

#include <functional>

namespace daub::cli {

/// Frames that are stacked top to bottom, as a GIF that loops. They share one palette, so nothing flickers.
/// A pixel that is more than half clear is transparent.
std::vector<std::byte> encode_gif(const source::Image& stack, int frames, double frames_per_second,
                                  const std::function<void(double)>& progress);

} // namespace daub::cli

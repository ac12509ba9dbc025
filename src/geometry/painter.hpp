#pragma once

#include "geometry/frame.hpp"

namespace daub::geometry {

/// The least scratch with which paint_band paints anything.
std::size_t least_scratch_bytes(int rows);

/// Paints a finished frame's rows from `top` on. Reports only what happened while painting.
Report paint_band(const Frame& frame, const Surface& band, int top, std::span<std::byte> scratch,
                  std::optional<Colour> background);

} // namespace daub::geometry

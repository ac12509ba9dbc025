#pragma once

#include "geometry/queued_pass.hpp"

namespace daub::geometry {

/// The least scratch with which paint_pass paints anything.
std::size_t least_scratch_bytes(int rows, bool with_effects);

/// Paints a finished pass into a band that starts at the panel's row `top`, and adds to the report.
/// If `fast` is large enough, it takes the place of the fixed part of the scratch.
void paint_pass(const QueuedPass& pass, const Surface& band, int top, std::span<std::byte> scratch,
                std::span<std::byte> fast, std::optional<Colour> background, Report& report);

} // namespace daub::geometry

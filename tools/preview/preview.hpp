// Draws an asset on the desktop, through the same library calls as a device.
#pragma once

#include "source/scene.hpp"
#include <daub/asset.hpp>
#include <daub/surface.hpp>

#include <cstdint>
#include <optional>

namespace daub::preview {

/// In all frames together.
inline constexpr std::int64_t max_pixels = std::int64_t{1} << 27;

struct Settings {
    Size size{320, 240};
    double seconds = 0; ///< Of the first frame, in the first clip.
    int frames = 1;
    double frames_per_second = 30;
    std::optional<double> ambient; ///< In place of the asset's.
    /// With none, pixels that nothing covers are transparent black.
    std::optional<Colour> background;
};

/// Throws std::runtime_error with one line if the size or the number of frames is out of range.
void check(const Settings& settings);

/// The frames from the asset's first camera, stacked top to bottom. Throws as check does, or if a mesh
/// cannot be drawn.
source::Image draw(Asset asset, const Settings& settings);

} // namespace daub::preview

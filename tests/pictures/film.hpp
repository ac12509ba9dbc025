// A scene's frames as Daub draws them after conversion. Frame n is at n seconds, through the nth camera or,
// once they run out, the last.
#pragma once

#include "compile/compile.hpp"
#include "pictures/tally.hpp"
#include <daub/surface.hpp>

namespace daub::pictures {

using Pixels = std::vector<std::uint16_t>;

inline constexpr Size picture_size{320, 240};

/// In RGB565. Fails the test if anything is dropped. With a count of 0, one frame for each camera.
std::vector<Pixels> film(const source::Scene& scene, const compile::Options& options = {},
                         std::size_t count = 0);

/// Scores frames against Mesa's pictures of `scene`.
Tally judge(const std::vector<Pixels>& frames, const source::Scene& scene);

/// Films and judges with the default options, and fails the test unless the picture is right.
void check_picture(const source::Scene& scene, std::size_t count = 0);

} // namespace daub::pictures

#pragma once

#include "source/scene.hpp"

namespace daub::compile {

/// Rescales the scene for Q16.16 without changing its picture, and returns the unit exponent.
/// Afterwards scales are near 1, nothing is farther than 16000 from the origin, every camera has a far
/// distance, and every mesh is used. Throws std::runtime_error if no unit suits the scene.
int fit_units(source::Scene& scene);

} // namespace daub::compile

// The value of a track at any time, in double precision.
#pragma once

#include "source/clip.hpp"

#include <functional>
#include <span>

namespace daub::source {

/// A rotation has unit length. Nothing is clamped.
glm::dvec4 sample(const Track& track, double seconds);

/// In seconds.
double duration(const Clip& clip);

/// Linear keys that follow `curve` from the first to the last of `times`, which rise and include every
/// corner and jump. They stray by about `tolerance` at most in any component, with up to 64 keys between two
/// times. If `turns`, the values are quaternions.
std::vector<Key> fit_lines(const std::function<glm::dvec4(double)>& curve, std::span<const double> times,
                           bool turns, double tolerance);

} // namespace daub::source

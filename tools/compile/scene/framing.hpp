#pragma once

#include "source/scene.hpp"

namespace daub::compile {

/// If the scene has no camera, adds one whose view is just tall enough for all that the first clip shows,
/// and returns the width over the height that the view needs. Otherwise returns 0.
double add_missing_camera(source::Scene& scene);

/// If the scene has no sun, adds one above and to the left of where its first camera starts.
void add_missing_sun(source::Scene& scene);

} // namespace daub::compile

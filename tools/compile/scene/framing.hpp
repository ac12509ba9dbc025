#pragma once

#include "source/scene.hpp"

namespace daub::compile {

/// If the scene has no camera, adds one whose view is just tall enough for all that the clips show,
/// and returns the width over the height that the view needs. Otherwise returns 0. Afterwards the
/// scene has an active camera.
double add_missing_camera(source::Scene& scene);

/// If the scene has no sun and no light, adds a sun above and to the left of where its camera starts.
void add_missing_sun(source::Scene& scene);

} // namespace daub::compile

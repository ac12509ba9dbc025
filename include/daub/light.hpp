#pragma once

#include <daub/vector.hpp>

namespace daub {

/// A white sun. A lit corner's brightness is ambient + (1 - ambient) x max(0, the cosine towards the sun).
struct Light {
    Vec3 direction{-1, -3, -2}; ///< The way the light travels, of any length.
    Fixed ambient = 0.3_fx;     ///< From 0 to 1.
};

} // namespace daub

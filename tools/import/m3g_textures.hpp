// M3G's texture units and functions, reduced to one image that multiplies the vertex colour.
#pragma once

#include "import/m3g_objects.hpp"

#include <span>

namespace daub::import::m3g {

struct Unit {
    const Texture2D* texture = nullptr;
    bool aligned =
        true; ///< It lies on the faces as the first unit does. If not, its mean texel stands for it.
};

/// What a chain of units does with the colour that enters it.
struct Effect {
    bool multiplies = true; ///< The result is that colour times something, so it can stay in the vertices.
    bool replaces_colour = false; ///< That colour, and so the lighting, plays no part.
    bool replaces_alpha = false;
};

Effect effect_of(std::span<const Unit> units);

/// The result of the chain for each texel of its largest aligned image, given an opaque `colour`.
source::Image combine(std::span<const Unit> units, const glm::dvec3& colour);

} // namespace daub::import::m3g

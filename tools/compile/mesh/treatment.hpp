// What each source material becomes, and which short cuts would change its look.
#pragma once

#include "compile/compile.hpp"
#include "compile/mesh/texels.hpp"
#include <daub/material.hpp>

namespace daub::compile {

struct Treatment {
    Finish finish;             ///< Not yet keyed, and with all its alpha in the corners.
    bool alpha_counts = false; ///< In its blend.
    double cutoff = 0;
    bool folds = true;        ///< Colour may move between its texture and its corners.
    bool keeps_image = false; ///< Its texture is the image and no more, for its coordinates or texels change.
    bool keeps_corners = false; ///< Light may differ between corners that share a normal.
    bool fades = false;         ///< A track drives its alpha.

    /// For texels under corners of this alpha.
    [[nodiscard]] AlphaUse alpha_use(double corner_alpha) const;
};

/// One for each of the scene's materials.
std::vector<Treatment> treatments_of(const source::Scene& scene, const Options& options);

} // namespace daub::compile

// Counts the pixels that differ visibly from Mesa's picture. Rounding, aliasing and a slip of one pixel
// pass; warp, holes and wrong order do not.
#pragma once

#include "oracle/view.hpp"

namespace daub::oracle {

/// The lowest and highest value of each channel that the right picture shows anywhere inside each pixel.
struct Bounds {
    source::Image low;
    source::Image high;
};

/// From each pixel's centre and a 4x4 grid inside it.
Bounds draw_bounds(const source::Scene& scene, const View& view);

struct Score {
    double wrong_percent = 0;
    source::Image marked; ///< The picture with its wrong pixels in magenta.
};

/// A pixel is wrong when a channel lies more than 20/255 outside the bounds of its 3x3 neighbourhood.
/// Throws std::runtime_error if the sizes differ.
Score score(const source::Image& picture, const Bounds& bounds);

/// How unevenly colour steps fall on odd and even columns or rows, over frames of one size: near 0 when
/// every pixel is sampled, 0.6 or more when one sample serves two pixels.
double doubling(const std::vector<source::Image>& frames);

} // namespace daub::oracle

// The picture that Daub should draw, made by Mesa, which shares no code with it.
#pragma once

#include "oracle/view.hpp"

namespace daub::oracle {

/// Draws with a Z-buffer, perspective correction and nearest texels. Blended faces follow the others, from
/// back to front and cut where they cross. At equal depth the later face wins. A lit vertex has the
/// brightness ambient + (1 - ambient) * max(0, N.L), multiplied into its sRGB colour. The back of a
/// double-sided face is lit with its normals reversed. Call it from one thread only. Throws
/// std::runtime_error if Mesa cannot draw at this size.
source::Image draw(const source::Scene& scene, const View& view);

} // namespace daub::oracle

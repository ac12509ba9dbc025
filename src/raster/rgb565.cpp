// Every RGB565 pixel loop is in this one object file, which a port can place in fast RAM.
#include "raster/fillers.hpp"

namespace daub {

constexpr PixelFormat rgb565{.fillers =
                                 {
                                     raster::flat_filler,
                                     raster::filler_of<raster::GouraudShader>,
                                     raster::filler_of<raster::TexturedShader>,
                                     raster::filler_of<raster::ShadedShader>,
                                     raster::filler_of<raster::TintedShader>,
                                 },
                             .flat_triangles = raster::fill_flat_triangles,
                             .clear = raster::fill_colour};

} // namespace daub

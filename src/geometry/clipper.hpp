#pragma once

#include "geometry/projection.hpp"

namespace daub::geometry {

/// Cuts polygons at the near and far planes and the guard band.
class Clipper {
public:
    /// Takes `polygon`'s values and `points` in clip space, and leaves in `polygon` what remains, on screen.
    /// False if nothing does.
    bool clip(const Projection& projection, const Window& window, const Ints* points,
              raster::Polygon& polygon);

private:
    /// While it is being cut, its point and depth are in clip space.
    using Vertex = raster::Corner;

    static void cross(const Vertex& inside, const Vertex& outside, std::int32_t inside_height,
                      std::int32_t outside_height, std::size_t value_count, Vertex& vertex);

    std::array<Vertex, raster::max_corners> buffer_; ///< It takes turns with the polygon's own.
};

} // namespace daub::geometry

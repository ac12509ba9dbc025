#pragma once

#include "geometry/projection.hpp"

namespace daub::geometry {

/// Cuts polygons at the near and far planes and the guard band.
class Clipper {
public:
    /// Whether a point needs no clipping.
    [[gnu::always_inline]] static bool accepts(const Projection& projection, const Ints& point,
                                               std::int32_t w) {
        const auto within = [](std::int32_t value, std::int32_t low, std::int32_t high) {
            return static_cast<std::uint32_t>(value - low) <= static_cast<std::uint32_t>(high - low);
        };
        return within(point.z, projection.near_z, projection.far_z) && within(point.x, -w, w) &&
               within(point.y, -w, w);
    }

    /// Takes `polygon`'s values and `points` in clip space, and leaves in `polygon` what remains, on screen.
    /// False if nothing does.
    bool clip(const Projection& projection, const Window& window, const Ints* points,
              raster::Polygon& polygon);

private:
    struct Vertex {
        Ints point;
        raster::Values values;
    };

    static Vertex crossing(const Vertex& inside, const Vertex& outside, std::int32_t inside_height,
                           std::int32_t outside_height, std::size_t value_count);

    std::array<std::array<Vertex, raster::max_corners>, 2> buffers_;
};

} // namespace daub::geometry

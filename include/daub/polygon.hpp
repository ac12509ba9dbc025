// Convex polygons painted straight onto a surface, with no camera and no working memory.
//
// Positions are in pixels from the surface's top left corner, so the first pixel's centre is (0.5, 0.5).
// They may lie anywhere, run either way round, and are rounded to sixteenths. A pixel is painted when its
// centre is inside, or on a top or left edge, so polygons that share an edge neither overlap nor leave a gap.
#pragma once

#include <daub/colour.hpp>
#include <daub/material.hpp>
#include <daub/surface.hpp>
#include <daub/texture.hpp>
#include <daub/vector.hpp>

#include <span>

namespace daub {

struct ScreenVertex {
    Vec2 position{};
    Vec2 uv{}; ///< (1, 1) is the texture's bottom right corner.
    Colour colour = white;
    std::uint8_t alpha = 255;
};

/// In one colour.
void fill_polygon(const Surface& surface, std::span<const Vec2> corners, Colour colour);

/// Blends the corners' colours over triangles that fan out from the first corner. Of the finish, only the
/// blend, alpha and key count. False, with nothing painted, if the surface's format lacks an effect that is
/// needed.
bool draw_polygon(const Surface& surface, std::span<const ScreenVertex> corners, const Finish& finish = {});

/// As above, times the texture. White corners are fastest on a 16-bit texture, and grey ones on a paletted
/// one. Also false if the polygon spans more than 64 repeats or 8192 texels.
bool draw_polygon(const Surface& surface, std::span<const ScreenVertex> corners, const Texture& texture,
                  const Finish& finish = {});

} // namespace daub

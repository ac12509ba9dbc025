// Paints pictures of any size through the loops for regular textures, which are the fastest and which need no
// effect named.
//
// A blit never reads outside its source, so a texture's height and its clamps do not matter. One whose width
// is not a power of two is read through a window: a regular texture one texel high, which is moved along its
// memory a few rows at a time.
#pragma once

#include "canvas/target.hpp"
#include "raster/plan.hpp"

namespace daub::canvas {

inline constexpr int window_texels = max_texture_side;

class Blitter {
public:
    explicit Blitter(const Canvas& canvas) : target_{canvas} {}

    /// Gives the effects that the format lacks. If there are any, nothing may be drawn. Both arguments must
    /// outlive the drawing.
    Effects prepare(const Texture& texture, const BlitStyle& style);

    /// `source` is inside the texture, and `clip` inside the visible area.
    void draw(const Rect& source, const Rect& place, const Area& clip);

    /// For a whole texture, unscaled, whose sides are powers of two. A repeat starts at (x, y), which is less
    /// than a repeat before `area`.
    void repeat(std::int32_t x, std::int32_t y, const Area& area);

    /// Draws a picture that is only alphas, in the colour of the texture, whose window_texels are all alike.
    void draw_alphas(const std::uint8_t* alphas, Size size, const Rect& place);

private:
    /// A value over the upright picture's pixels, modulo 2^32.
    struct Slope {
        std::int32_t origin;
        std::int32_t per_x;
        std::int32_t per_y;
    };

    /// Rows of `width` texels. `bits` is 0 if the texels stay where they are and only the alphas move.
    struct Sheet {
        const void* texels;
        const std::uint8_t* alphas;
        std::int32_t width;
        std::int32_t bits;
    };

    void draw_in_windows(const Sheet& sheet, const Rect& source, const Rect& place, const Area& area);
    void paint(const Area& area, const Slope& u, const Slope& v);

    Target target_;
    const Texture* texture_ = nullptr;
    const BlitStyle* style_ = nullptr;
    Texture regular_;
    raster::Polygon polygon_;
    raster::PlanesFor<5> planes_;
    raster::Plan plan_;
};

} // namespace daub::canvas

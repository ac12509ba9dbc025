// Blits and tiles.
#include "canvas/blitter.hpp"
#include "canvas/sprite.hpp"

namespace daub {
namespace {

using namespace canvas;

Rect source_of(const Texture& texture, const BlitStyle& style) {
    return style.source.value_or(Rect{0, 0, texture.shape.width, texture.shape.height});
}

bool is_inside(const Rect& source, const Texture& texture) {
    return texture.texels != nullptr && source.width >= 0 && source.height >= 0 &&
           Area{0, 0, texture.shape.width, texture.shape.height}.holds(area_of(source));
}

/// Where the tile starts that holds `pixel`, which is less than 2^31 past `origin`.
int tile_start(int pixel, int origin, int scroll, int length) {
    const auto period = static_cast<unsigned>(length);
    const int scrolled = scroll % length;
    const auto into = static_cast<unsigned>(pixel - origin) +
                      static_cast<unsigned>(scrolled < 0 ? scrolled + length : scrolled);
    return pixel - static_cast<int>(into % period);
}

/// Apart, so that a sprite needs no Blitter on the stack.
[[gnu::noinline]] Effects draw_any(const Canvas& canvas, const Texture& texture, const Rect& source,
                                   const Rect& place, const Area& area, const BlitStyle& style) {
    Blitter blitter{canvas};
    const Effects missing = blitter.prepare(texture, style);
    if (!any(missing)) {
        blitter.draw(source, place, area);
    }
    return missing;
}

} // namespace

bool Canvas::blit(const Texture& texture, int x, int y, const BlitStyle& style) {
    const Rect source = source_of(texture, style);
    return blit(texture, {x, y, source.width, source.height}, style);
}

bool Canvas::blit(const Texture& texture, const Rect& rect, const BlitStyle& style) {
    const Rect source = source_of(texture, style);
    if (!is_inside(source, texture)) {
        return false;
    }
    const Area area = area_of(rect) & visible_area(*this);
    if (area.empty() || source.width == 0 || source.height == 0) {
        return true;
    }
    if (is_sprite(*this, texture, source, rect, style)) {
        draw_sprite(*this, texture, source, rect, area, style);
        return true;
    }
    return note(draw_any(*this, texture, source, rect, area, style));
}

bool Canvas::tile(const Texture& texture, const Rect& rect, const Tiling& tiling, const BlitStyle& style) {
    const Rect source = source_of(texture, style);
    if (!is_inside(source, texture)) {
        return false;
    }
    const Area area = area_of(rect) & visible_area(*this);
    const Size size = tiling.size.value_or(Size{source.width, source.height});
    if (area.empty() || std::min({source.width, source.height, size.width, size.height}) <= 0) {
        return true;
    }
    Blitter blitter{*this};
    if (!note(blitter.prepare(texture, style))) {
        return false;
    }
    const int left = tile_start(area.left, rect.x, tiling.scroll_x, size.width);
    const int top = tile_start(area.top, rect.y, tiling.scroll_y, size.height);
    const TextureShape& shape = texture.shape;
    if (source == Rect{0, 0, shape.width, shape.height} && size == Size{shape.width, shape.height} &&
        ((size.width & (size.width - 1)) | (size.height & (size.height - 1))) == 0) {
        blitter.repeat(left, top, area);
        return true;
    }
    for (int y = top; y < area.bottom; y = far_edge(y, size.height)) {
        for (int x = left; x < area.right; x = far_edge(x, size.width)) {
            blitter.draw(source, {x, y, size.width, size.height}, area);
        }
    }
    return true;
}

} // namespace daub

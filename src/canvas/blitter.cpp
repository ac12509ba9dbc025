#include "canvas/blitter.hpp"

#include "canvas/axis.hpp"
#include "raster/paint.hpp"
#include "raster/shading.hpp"

namespace daub::canvas {
namespace {

raster::Colouring colouring_of(Colour tint) {
    if (tint == white) {
        return raster::Colouring::uniform;
    }
    return raster::is_grey(tint) ? raster::Colouring::grey : raster::Colouring::rgb;
}

} // namespace

Effects Blitter::prepare(const Texture& texture, const BlitStyle& style) {
    texture_ = &texture;
    style_ = &style;
    regular_ = texture;
    regular_.shape.width = static_cast<std::uint16_t>(1U << raster::side_bits(texture.shape.width));
    regular_.shape.height = static_cast<std::uint16_t>(1U << raster::side_bits(texture.shape.height));
    regular_.shape.clamps = regular_.shape.mipmaps = 0;

    const bool fades = texture.alphas != nullptr || style.alpha != 255;
    const raster::Recipe recipe{.texture = &regular_,
                                .colouring = colouring_of(style.tint),
                                .blend = style.blend.value_or(fades ? Blend::alpha : Blend::replace),
                                .alpha = style.alpha,
                                .keyed = style.keyed};
    const Effects missing = plan_.make(target_.band, {}, recipe, polygon_.paint);

    std::array<std::int32_t, 3> levels{raster::padding_value, raster::padding_value, raster::padding_value};
    if (plan_.slots().rgb != raster::Slots::none) {
        raster::set_tint(levels.data(), style.tint, raster::full_brightness);
    } else if (plan_.slots().shade != raster::Slots::none) {
        levels[0] = raster::level_value<5>(style.tint.green, raster::full_brightness);
    }
    planes_.mapping = raster::Mapping::affine;
    planes_.row = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        static_cast<raster::Gradient&>(planes_.room[2 + i]) = {levels[i], 0, 0};
    }
    return missing;
}

void Blitter::draw(const Rect& source, const Rect& place, const Area& clip) {
    const Area area = area_of(place) & clip;
    const TextureShape& shape = texture_->shape;
    if (area.empty()) {
        return;
    }
    if ((shape.width & (shape.width - 1)) != 0) {
        draw_in_windows({texture_->texels, texture_->alphas, shape.width, shape.bits}, source, place, area);
        return;
    }
    const Axis u{source.x,    source.width,   place.x,
                 place.width, style_->flip_x, u_bits - polygon_.paint.texture.width_bits};
    const Axis v{source.y, source.height, place.y, place.height, style_->flip_y, v_bits};
    // Where spans run down a wide texture, its rows would push each other out of the cache.
    const std::int32_t most_rows = target_.transposed && shape.width >= 128 ? 16 : max_picture_side;
    for (std::int32_t top = area.top; top < area.bottom; top += most_rows) {
        paint({area.left, top, area.right, raster::smaller(top + most_rows, area.bottom)},
              {u.origin, u.step, 0}, {v.origin, 0, v.step});
    }
}

void Blitter::repeat(std::int32_t x, std::int32_t y, const Area& area) {
    const TextureShape& shape = texture_->shape;
    const Axis u{0, shape.width, x, shape.width, style_->flip_x, u_bits - polygon_.paint.texture.width_bits};
    const Axis v{0, shape.height, y, shape.height, style_->flip_y, v_bits};
    paint(area, {u.origin, u.step, 0}, {v.origin, 0, v.step});
}

void Blitter::draw_alphas(const std::uint8_t* alphas, Size size, const Rect& place) {
    if (const Area area = area_of(place) & target_.visible; !area.empty()) {
        draw_in_windows({texture_->texels, alphas, size.width, 0}, {0, 0, size.width, size.height}, place,
                        area);
    }
}

void Blitter::draw_in_windows(const Sheet& sheet, const Rect& source, const Rect& place, const Area& area) {
    // A window starts on an even texel, for the sake of 4-bit ones, and so needs room for one more. When
    // scaling it holds one row, and is narrow so that u has more fraction.
    const bool scaled = source.width != place.width || source.height != place.height;
    const int width_bits =
        raster::side_bits(static_cast<std::uint32_t>(scaled ? sheet.width + 1 : window_texels));
    const std::int32_t rows = area.bottom - area.top;
    const std::int32_t most_rows =
        rows * sheet.width < window_texels ? rows : (window_texels - 1) / sheet.width;
    regular_.shape.width = static_cast<std::uint16_t>(1 << width_bits);
    regular_.shape.height = 1;

    const int bits = u_bits - width_bits;
    const Axis u{source.x, source.width, place.x, place.width, style_->flip_x, bits};
    const Axis v{source.y, source.height, place.y, place.height, style_->flip_y, v_bits};
    const std::int32_t per_y = scaled ? 0 : (v.step >> v_bits) * (sheet.width << bits);
    for (std::int32_t top = area.top, bottom = 0; top != area.bottom; top = bottom) {
        const std::int32_t row = v.at(top) >> v_bits;
        bottom = scaled ? top + 1 : raster::smaller(top + most_rows, area.bottom);
        while (scaled && bottom != area.bottom && v.at(bottom) >> v_bits == row) {
            ++bottom;
        }
        const std::int32_t first = raster::smaller(row, v.at(bottom - 1) >> v_bits) * sheet.width & ~1;
        regular_.texels = static_cast<const std::byte*>(sheet.texels) + (first * sheet.bits >> 3);
        regular_.alphas = sheet.alphas != nullptr ? sheet.alphas + first : nullptr;
        plan_.use_level(regular_, 0, polygon_.paint);
        paint({area.left, top, area.right, bottom},
              {u.origin + ((row * sheet.width - first) << bits) - per_y * top, u.step, per_y}, {});
    }
}

void Blitter::paint(const Area& area, const Slope& u, const Slope& v) {
    // Planes start at the area's first pixel in memory. From the band's corner, a steep v could overflow into
    // u.
    const std::int32_t x = target_.reverses_x ? area.right - 1 : area.left;
    const std::int32_t y = target_.reverses_y ? area.bottom - 1 : area.top;
    const auto set = [&](raster::Gradient& plane, const Slope& slope) {
        const std::int32_t per_x = target_.reverses_x ? -slope.per_x : slope.per_x;
        const std::int32_t per_y = target_.reverses_y ? -slope.per_y : slope.per_y;
        plane = {slope.origin + slope.per_x * x + slope.per_y * y, target_.transposed ? per_y : per_x,
                 target_.transposed ? per_x : per_y};
    };
    set(planes_.room[0], u);
    set(planes_.room[1], v);

    raster::paint_surface(target_.band.part(rect_of(target_.to_band(area))), polygon_, planes_);
}

} // namespace daub::canvas

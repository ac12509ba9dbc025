#include "geometry/effects/effect_colours.hpp"

#include "raster/shading.hpp"

namespace daub::geometry {
namespace {

using raster::Colouring;
using raster::full_brightness;
using raster::Slots;

template <int Bits>
[[gnu::always_inline]] inline std::int32_t value_of(std::int32_t channel) {
    return raster::level_value<Bits>(255, channel);
}

/// The colour of the first level's texel at some coordinates.
Colour texel_colour(const Texture& texture, Vec2 uv, const Surface& surface) {
    const TextureShape& shape = texture.shape;
    const auto along = [&](Fixed at, std::int32_t side, int clamp_bit) {
        const std::int32_t inside =
            (shape.clamps & clamp_bit) != 0 ? std::clamp<std::int32_t>(at.raw, 0, 0xFFFF) : at.raw & 0xFFFF;
        return static_cast<std::uint32_t>(inside * side >> 16);
    };
    const std::uint32_t index = along(uv.y, shape.height, 2) * shape.width + along(uv.x, shape.width, 1);
    const std::uint32_t stored =
        shape.bits == 16 ? raster::texel_at<16>(texture.texels, index)
                         : texture
                               .ramps[shape.bits == 8 ? raster::texel_at<8>(texture.texels, index)
                                                      : raster::texel_at<4>(texture.texels, index)]
                               .back();
    if (shape.encoding == Encoding::indexed8) {
        return surface.palette != nullptr ? surface.palette->colour(static_cast<std::uint8_t>(stored))
                                          : black;
    }
    return decode(static_cast<std::uint16_t>(stored), shape.encoding);
}

std::int32_t mean_of(std::int32_t sum, std::size_t count) {
    return multiply_high(sum * 2 + static_cast<std::int32_t>(count), small_reciprocals[count]);
}

Ints mean_of(const Ints& sum, std::size_t count) {
    return {mean_of(sum.x, count), mean_of(sum.y, count), mean_of(sum.z, count)};
}

} // namespace

EffectColours::EffectColours(Band& band)
    : band_{band}, settings_{band.pass.settings}, surface_{band.rasterizer.surface()},
      faces_{band.walker.faces()}, lights_{band.pass, surface_.format->lamplight} {
    faces_.set_retoucher({[](const void* self, raster::Polygon& polygon) {
                              static_cast<const EffectColours*>(self)->set_fog(polygon);
                          },
                          this});
}

void EffectColours::begin_object(const Object& object) {
    object_ = &object;
    material_index_ = ~std::uint32_t{0};
    lights_.begin_object(object);
    const auto depth_of = [&](Fixed distance) {
        return band_.pass.view.depth_of(distance) >> object.projection.coarseness;
    };
    flat_depth_ = settings_.flat_beyond ? depth_of(*settings_.flat_beyond) : INT64_MAX;
    if (settings_.fog) {
        fog_start_ = depth_of(settings_.fog->near_distance);
        const std::int64_t range =
            std::max<std::int64_t>(depth_of(settings_.fog->far_distance) - fog_start_, 1);
        fog_shift_ = bit_width(static_cast<std::uint64_t>(range)) + 2;
        fog_rate_ = quotient(raster::fog_range, range, fog_shift_);
        fog_curve_ = raster::fog_weights(settings_.fog->is_exponential);
    }
}

bool EffectColours::is_basic() const {
    const PixelFormat& format = *surface_.format;
    const TextureShape* const shape = look_.has_texture() ? &look_.texture.shape : nullptr;
    return !any(band_.pass.effects - Effects::doubled_texels) && !object_->is_late() &&
           (object_->style == nullptr || !changes_looks(*object_->style)) &&
           (shape == nullptr || shape->encoding == format.texel_encoding) &&
           !any(effects_of(look_.material, shape) - (format.effects & Effects::basic) - Effects::styles -
                (look_.sphere_map == nullptr ? Effects::sphere_map : Effects::none));
}

void EffectColours::load(std::uint32_t index) {
    using enum Effects;
    material_index_ = index;
    has_plan_ = false;
    look_.load(*object_, index);
    const Effects needs = band_.pass.effects | (object_->style != nullptr ? styles : none) |
                          (lights_.needs_lamps(look_) ? lamps : none) |
                          (look_.texture.shape.mipmaps != 0 ? mipmaps : none);
    const Effects missing = look_.is_shown ? needs - surface_.format->effects : none;
    band_.report.missing_effects |= missing;
    if (!look_.is_shown || any(missing)) {
        route_ = Route::not_at_all;
    } else if (is_basic()) {
        route_ = Route::basic;
    } else {
        route_ = Route::with_effects;
        lights_.load(look_);
    }
}

[[gnu::always_inline]] inline std::int32_t EffectColours::fog_coordinate(std::int32_t depth) const {
    constexpr std::int64_t most = std::int64_t{1} << 27;
    return static_cast<std::int32_t>(std::clamp((depth - fog_start_) * fog_rate_ >> fog_shift_, -most, most));
}

/// `indices` are those of the attributes. True if no coordinate reaches a clamp.
bool EffectColours::find_uvs(const std::uint16_t* indices, std::size_t count) {
    const std::span<Vec2> uvs = std::span{uvs_}.first(count);
    for (Vec2& uv : uvs) {
        uv = faces_.colours().attributes()[*indices++].uv;
    }
    const TextureShape& shape = look_.texture.shape;
    const bool moves = object_->style != nullptr && object_->style->uv != UvTransform{};
    if (!moves && shape.clamps == 0) [[likely]] {
        return true;
    }
    if (moves) {
        const UvTransform& by = object_->style->uv;
        for (Vec2& uv : uvs) {
            uv = by.u_axis * uv.x + by.v_axis * uv.y + by.offset;
        }
    }
    const raster::UvRange range{std::span<const Vec2>{uvs}};
    const Vec2 origin = range.origin(shape);
    for (Vec2& uv : uvs) {
        uv -= origin;
    }
    return ((shape.clamps & 1) == 0 || (range.low.x >= 0 && range.high.x <= 1)) &&
           ((shape.clamps & 2) == 0 || (range.low.y >= 0 && range.high.y <= 1));
}

/// Gives all corners the mean of their colours, times that of a texel from near each.
void EffectColours::take_mean_colour(std::size_t count) {
    const std::span<CornerLights::Corner> corners = std::span{corners_}.first(count);
    Ints colour{};
    for (const CornerLights::Corner& corner : corners) {
        const Toon* const toon = look_.toon;
        const std::int32_t step =
            toon == nullptr
                ? full_brightness
                : channels_of(
                      {corner.level * 255 > toon->threshold * full_brightness ? toon->high : toon->low})
                      .x;
        colour = colour + product(corner.colour, {step, step, step});
    }
    colour = mean_of(colour, count);
    if (look_.has_texture()) {
        Ints texels{};
        // Uneven shares, so that the samples do not all fall on the same part of a pattern.
        for (std::size_t i = 0; i != count; ++i) {
            const Vec2 near = lerp(uvs_[i], uvs_[i + 1 < count ? i + 1 : 0], 0.29_fx);
            const Vec2 uv = lerp(near, uvs_[i + 2 < count ? i + 2 : i + 2 - count],
                                 Fixed::from_raw(9000 + 4700 * static_cast<std::int32_t>(i)));
            texels = texels + channels_of(texel_colour(look_.texture, uv, surface_));
        }
        colour = product(colour, mean_of(texels, count));
    }
    for (CornerLights::Corner& corner : corners) {
        corner.colour = colour;
    }
}

/// Mixes the fog into each corner's colour.
void EffectColours::fold_fog(std::size_t count) {
    const Ints fog = channels_of(settings_.fog->colour);
    for (std::size_t i = 0; i != count; ++i) {
        const auto share = static_cast<std::int32_t>(
            raster::fog_weight(fog_curve_, fog_coordinate(faces_.polygon().corners[i].depth)) << 9);
        corners_[i].colour = corners_[i].colour + product(fog - corners_[i].colour, {share, share, share});
    }
}

Colouring EffectColours::colouring_of(const Variant& variant, std::size_t count) const {
    const Ints first = corners_[0].colour;
    std::uint32_t spread = 0;
    for (const CornerLights::Corner& corner : std::span{corners_}.subspan(1, count - 1)) {
        spread |= magnitude_bits(corner.colour - first);
    }
    if (!variant.textured) {
        // Within half a level of 5 bits.
        return spread < full_brightness >> 6 && !settings_.dither ? Colouring::uniform : Colouring::rgb;
    }
    // A lit look keeps one plan, however bright its faces are.
    const bool is_white = spread == 0 && first.x + first.y + first.z == 3 * full_brightness &&
                          (!look_.is_lit() || look_.toon != nullptr);
    if (is_white) {
        return Colouring::uniform;
    }
    // A grey shade dithers only its weight, which leaves the steps of a dark 16-bit texel unbroken.
    const bool dithers_texels = settings_.dither && look_.texture.ramps == nullptr;
    return lights_.is_grey() && !dithers_texels ? Colouring::grey : Colouring::rgb;
}

bool EffectColours::plan_for(const Variant& variant) {
    if (std::exchange(has_plan_, true) && variant == variant_) [[likely]] {
        return can_paint_;
    }
    variant_ = variant;
    level_ = 0;
    planned_ = variant.repeats ? look_.texture.with_wrap(Wrap::repeat, Wrap::repeat) : look_.texture;
    const Finish& finish = look_.material.finish;
    const raster::Recipe recipe{.texture = variant.textured ? &planned_ : nullptr,
                                .sphere_map = variant.shaded ? look_.sphere_map : nullptr,
                                .toon = variant.shaded ? look_.toon : nullptr,
                                .fog = variant.fogged ? &*settings_.fog : nullptr,
                                .colouring = variant.colouring,
                                .blend = finish.blend,
                                .alpha = finish.alpha,
                                .corner_alpha = look_.has_corner_alpha,
                                .keyed = finish.keyed,
                                .dither = settings_.dither,
                                .doubled = settings_.doubled_texels};
    const raster::Point origin{band_.pass.corner.x + band_.part.left, band_.pass.corner.y + band_.part.top};
    const Effects missing = plan_.make(surface_, origin, recipe, paint_);
    band_.report.missing_effects |= missing;
    return can_paint_ = !any(missing);
}

/// The mipmap whose texels come nearest to the size of a pixel. A face that needs clipping takes the first.
void EffectColours::choose_level(bool clipped) {
    const raster::Polygon& polygon = faces_.polygon();
    const auto third = static_cast<std::size_t>(polygon.count + 1) / 2;
    const auto texel = [&](std::size_t i) {
        return raster::Point{uvs_[i].x.raw * planned_.shape.width >> 12,
                             uvs_[i].y.raw * planned_.shape.height >> 12};
    };
    const std::size_t second = (third + 1) / 2;
    // Both in sixteenths.
    const std::int64_t texels = std::abs(raster::area_of(texel(0), texel(second), texel(third)));
    std::int64_t pixels =
        clipped ? texels
                : std::abs(raster::area_of(polygon.corners[0].point, polygon.corners[second].point,
                                           polygon.corners[third].point));
    int level = 0;
    for (; level < planned_.shape.mipmaps && 2 * pixels < texels; pixels *= 4) {
        ++level;
    }
    if (std::exchange(level_, level) != level) {
        plan_.use_level(planned_, level, paint_);
    }
}

/// Done again after clipping, since the coordinate of a corner far past the view is capped.
void EffectColours::set_fog(raster::Polygon& polygon) const {
    if (const std::uint8_t slot = plan_.slots().fog; slot != Slots::none) {
        for (raster::Corner& corner :
             std::span{polygon.corners}.first(static_cast<std::size_t>(polygon.count))) {
            corner.values[slot] = fog_coordinate(corner.depth);
        }
    }
}

/// `indices` are those of the attributes.
void EffectColours::set_values(const std::uint16_t* indices) {
    raster::Polygon& polygon = faces_.polygon();
    set_fog(polygon);
    const Slots slots = plan_.slots();
    const std::size_t padded_count = paint_.value_count;
    for (std::size_t i = 0; i != static_cast<std::size_t>(polygon.count); ++i) {
        std::int32_t* const values = polygon.corners[i].values.data();
        const CornerLights::Corner& corner = corners_[i];
        if (slots.uv != Slots::none) {
            plan_.uv_scale().set(values, uvs_[i]);
        }
        if (slots.sphere_uv != Slots::none) {
            plan_.sphere_scale().set(values + slots.sphere_uv, corner.sphere_uv);
        }
        if (slots.shade != Slots::none) {
            values[slots.shade] = value_of<5>(corner.colour.y);
        }
        if (slots.rgb != Slots::none) {
            values[slots.rgb] = value_of<5>(corner.colour.x);
            values[slots.rgb + 1] = value_of<6>(corner.colour.y);
            values[slots.rgb + 2] = value_of<5>(corner.colour.z);
        }
        if (slots.toon != Slots::none) {
            values[slots.toon] = value_of<5>(corner.level);
        }
        if (slots.alpha != Slots::none) {
            const std::uint8_t alpha =
                raster::product(faces_.colours().attributes()[indices[i]].alpha, look_.material.finish.alpha);
            values[slots.alpha] = raster::level_value<5>(alpha, full_brightness);
        }
        for (std::size_t slot = slots.count; slot < padded_count; ++slot) {
            values[slot] = raster::padding_value;
        }
    }
}

bool EffectColours::apply(const Face& face, const std::uint16_t* indices, bool clipped) {
    raster::Polygon& polygon = faces_.polygon();
    const auto count = static_cast<std::size_t>(polygon.count);
    const Finish& finish = look_.material.finish;
    const raster::DepthRange depths = polygon.depths();
    std::uint32_t least_fog = 0;
    std::uint32_t most_fog = 0;
    if (settings_.fog && finish.fogged) {
        least_fog = raster::fog_weight(fog_curve_, fog_coordinate(depths.nearest));
        most_fog = raster::fog_weight(fog_curve_, fog_coordinate(depths.farthest));
    }

    Variant variant{look_.has_texture(), true, most_fog != 0, true, Colouring::uniform};
    const bool has_holes = look_.has_texture() && (finish.keyed || look_.texture.alphas != nullptr);
    if (least_fog == raster::full_weight && !has_holes) {
        variant.textured = variant.shaded = false;
        std::fill_n(corners_.begin(), count, CornerLights::Corner{});
    } else {
        variant.repeats = !variant.textured || find_uvs(indices + count, count);
        lights_.light(face, indices, faces_, corners_);
        if (depths.nearest > flat_depth_ && !has_holes) {
            take_mean_colour(count);
            variant.textured = variant.shaded = false;
        }
    }
    const bool has_layers =
        variant.textured || (variant.shaded && (look_.toon != nullptr || look_.sphere_map != nullptr));
    if (variant.fogged && !has_layers && most_fog - least_fog <= 1) {
        fold_fog(count);
        variant.fogged = false;
    }
    variant.colouring = colouring_of(variant, count);
    if (!plan_for(variant)) {
        return false;
    }
    if (variant.textured && planned_.shape.mipmaps != 0) {
        choose_level(clipped);
    }

    // A texel from past a clamp is not the same as one from the other side.
    const bool seamless =
        face.is_seamless() && (!variant.textured || planned_.shape.clamps == look_.texture.shape.clamps);
    paint_.plain_affine = polygon.paint.plain_affine;
    paint_.seamless = seamless;
    const Ints& colour = corners_[0].colour;
    if (!variant.textured) {
        paint_.pixel = raster::encode_values(surface_, value_of<5>(colour.x), value_of<6>(colour.y),
                                             value_of<5>(colour.z));
    }
    polygon.paint = paint_;
    set_values(indices + count);
    return true;
}

} // namespace daub::geometry

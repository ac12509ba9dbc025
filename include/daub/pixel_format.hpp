// A pixel format is a display's encoding and the effects that a program draws on it.
#pragma once

#include <daub/colour.hpp>
#include <daub/effects.hpp>

#include <array>
#include <cstdint>
#include <type_traits>

namespace daub {

namespace raster {
struct Basics;
struct Filler;
class Plan;
} // namespace raster

namespace geometry {
struct EffectHooks;
extern const EffectHooks effect_hooks;
struct Lamplight;
extern const Lamplight lamplight;
} // namespace geometry

/// Its members are for the library's own use. Each is null if no effect needs it.
struct PixelFormat {
    using Planner = void (*)(raster::Plan& plan);

    Encoding encoding;
    Encoding texel_encoding; ///< What the fastest textures are in.
    Effects effects;
    const raster::Basics* basics;
    const raster::Filler* flat;
    const raster::Filler* gouraud;
    /// The second of each has doubled texels.
    std::array<const raster::Filler*, 2> direct;
    std::array<const raster::Filler*, 2> shaded;
    const geometry::EffectHooks* hooks;
    const geometry::Lamplight* lamplight;
    /// In the order in which they act on a pixel.
    std::array<Planner, 15> planners;
};

/// What one pixel of an encoding is stored in.
template <Encoding Display>
using PixelOf =
    std::conditional_t<Display == Encoding::indexed8, std::uint8_t,
                       std::conditional_t<Display == Encoding::xrgb8888, std::uint32_t, std::uint16_t>>;

template <class Pixel>
struct PixelFormatFor : PixelFormat {};

namespace detail {

/// Each encoding's loops are one object file, from which the linker drops those that nothing names.
template <Encoding Display>
struct Loops {
    static const raster::Basics basics;
    static const raster::Filler flat;
    static const raster::Filler gouraud;
    static const raster::Filler direct;
    static const raster::Filler shaded;
    static const raster::Filler doubled_direct;
    static const raster::Filler doubled_shaded;

    static void any_size(raster::Plan& plan);
    static void four_bit(raster::Plan& plan);
    static void texels(raster::Plan& plan);
    static void key(raster::Plan& plan);
    static void colours(raster::Plan& plan);
    static void tint(raster::Plan& plan);
    static void toon(raster::Plan& plan);
    static void sphere_map(raster::Plan& plan);
    static void fog(raster::Plan& plan);
    static void half(raster::Plan& plan);
    static void add(raster::Plan& plan);
    static void subtract(raster::Plan& plan);
    static void modulate(raster::Plan& plan);
    static void alpha(raster::Plan& plan);
    static void store(raster::Plan& plan);
};

template <Encoding Display, Effects Chosen>
consteval PixelFormat make_pixel_format() {
    using Own = Loops<Display>;
    using enum Effects;
    constexpr Effects staged = all - basic - doubled_texels;
    const auto with = [](Effects wanted, auto part) { return any(Chosen & wanted) ? part : nullptr; };
    return {
        Display,
        Display == Encoding::xrgb8888 ? Encoding::rgb565 : Display,
        Chosen,
        &Own::basics,
        &Own::flat,
        with(smooth_colours, &Own::gouraud),
        {with(direct_textures, &Own::direct),
         with(doubled_texels, with(direct_textures, &Own::doubled_direct))},
        {with(lit_textures, &Own::shaded), with(doubled_texels, with(lit_textures, &Own::doubled_shaded))},
        with(staged, &geometry::effect_hooks),
        with(lamps, &geometry::lamplight),
        {with(any_size, &Own::any_size), with(four_bit, &Own::four_bit), with(staged, &Own::texels),
         with(key, &Own::key), with(staged, &Own::colours), with(tinted_textures, &Own::tint),
         with(toon, &Own::toon), with(sphere_map, &Own::sphere_map), with(fog, &Own::fog),
         with(half, &Own::half), with(add, &Own::add), with(subtract, &Own::subtract),
         with(modulate, &Own::modulate), with(alpha, &Own::alpha), with(staged, &Own::store)}};
}

} // namespace detail

/// For example, pixel_format<Encoding::bgr555, Effects::lit_textures | Effects::fog>.
template <Encoding Display, Effects Chosen = Effects::all>
inline constexpr PixelFormatFor<PixelOf<Display>> pixel_format{detail::make_pixel_format<Display, Chosen>()};

// Each with all effects.
inline constexpr const auto& rgb565 = pixel_format<Encoding::rgb565>;
inline constexpr const auto& rgb565_swapped = pixel_format<Encoding::rgb565_swapped>;
inline constexpr const auto& bgr555 = pixel_format<Encoding::bgr555>;
inline constexpr const auto& indexed8 = pixel_format<Encoding::indexed8>;
inline constexpr const auto& xrgb8888 = pixel_format<Encoding::xrgb8888>;

} // namespace daub

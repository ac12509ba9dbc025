#pragma once

#include <cstdint>

namespace daub {

/// A set of things that a program can draw, besides polygons of one colour. Each costs code, and a program
/// links only those that its pixel format names.
enum class Effects : std::uint32_t {
    none = 0,
    smooth_colours = 1U << 0,  ///< Colour or light that changes across a face with no texture.
    direct_textures = 1U << 1, ///< 16-bit, unlit and white.
    lit_textures = 1U << 2,    ///< Paletted, in grey light or none.
    tinted_textures = 1U << 3, ///< In coloured light or tint, or 16-bit and lit.
    any_size = 1U << 4,        ///< Textures that clamp, or whose sides are not powers of two.
    four_bit = 1U << 5,
    mipmaps = 1U << 6,
    recoding = 1U << 7, ///< Textures that are not in the display's own encoding.
    key = 1U << 8,
    half = 1U << 9,
    add = 1U << 10,
    subtract = 1U << 11,
    alpha = 1U << 12,
    modulate = 1U << 13,
    toon = 1U << 14,
    sphere_map = 1U << 15,
    fog = 1U << 16,
    dither = 1U << 17,
    lamps = 1U << 18, ///< Also a material's ambient, emissive and specular terms.
    doubled_texels = 1U << 19,
    flat_distance = 1U << 20,
    styles = 1U << 21, ///< Drawing with a Style, and materials that belong to a pattern.

    /// What opaque, converted models need as a rule.
    basic = smooth_colours | direct_textures | lit_textures,
    all = (1U << 22) - 1,
};

constexpr Effects operator|(Effects a, Effects b) {
    return static_cast<Effects>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

constexpr Effects operator&(Effects a, Effects b) {
    return static_cast<Effects>(static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b));
}

/// Those of `a` that are not in `b`.
constexpr Effects operator-(Effects a, Effects b) {
    return static_cast<Effects>(static_cast<std::uint32_t>(a) & ~static_cast<std::uint32_t>(b));
}

constexpr Effects& operator|=(Effects& a, Effects b) {
    return a = a | b;
}

constexpr bool any(Effects effects) {
    return effects != Effects::none;
}

/// The name of the first effect in the set, as it is spelt above.
const char* name_of(Effects effects);

/// One line, with no full stop, that says that a pixel format lacks it.
const char* describe_missing(Effects effects);

} // namespace daub

#pragma once

#include <daub/colour.hpp>
#include <daub/effects.hpp>
#include <daub/texture.hpp>

#include <cstdint>

namespace daub {

enum class Lighting : std::uint8_t {
    none,
    flat,   ///< By the face's own normal.
    smooth, ///< By each corner's normal.
};

/// Where the colour that multiplies the texture and the light comes from.
enum class Tint : std::uint8_t {
    material,
    corner_grey, ///< Corners' colours are all grey, which is much faster on an indexed texture.
    corner_rgb,
    corner_rgba, ///< The corners' alphas count too.
};

/// How a face's colour C, of alpha A, meets the colour D that is behind it. Results saturate.
enum class Blend : std::uint8_t {
    replace,     ///< C, whatever A is.
    half,        ///< (C + D) / 2, mixed with D by A.
    add,         ///< D + C x A.
    subtract,    ///< D - C x A.
    alpha,       ///< C x A + D x (1 - A).
    modulate,    ///< C x D, mixed with D by A.
    modulate_x2, ///< 2 x C x D, mixed with D by A.
};

/// What a surface has besides its colour and texture.
struct Finish {
    Blend blend = Blend::replace;
    std::uint8_t alpha = 255;   ///< Multiplies the corners' and the texels'.
    bool keyed = false;         ///< Texels that equal the texture's key are not drawn.
    bool sphere_mapped = false; ///< The sphere map of the Style is added. The face must be lit.
    Colour emissive = black;    ///< Added to the light of a lit face.
    std::uint8_t shininess = 0; ///< The exponent of the highlight, up to 128.
    Colour specular = black;
    bool fogged = true;
    Colour ambient = white;   ///< What ambient lamps are multiplied by. Pure white stands for the tint.
    std::uint8_t pattern = 0; ///< Drawn only if this bit of Style::patterns is set; 0 is always drawn.

    /// Whether what is behind it shows.
    [[nodiscard]] constexpr bool is_see_through() const { return keyed || blend != Blend::replace; }

    friend constexpr bool operator==(const Finish&, const Finish&) = default;
};

inline constexpr std::uint16_t no_texture = 0xFFFF;

/// A pixel is texel x tint x brightness, in display colour.
struct Material {
    Colour colour = white;
    Lighting lighting = Lighting::flat;
    std::uint16_t texture = no_texture; ///< An index into the mesh's textures.
    Tint tint = Tint::material;
    std::uint8_t reserved = 0;
    Finish finish{};

    /// Whether faces of this material carry attributes at their corners.
    [[nodiscard]] constexpr bool has_attributes() const {
        return texture != no_texture || lighting == Lighting::smooth || tint != Tint::material;
    }

    friend constexpr bool operator==(const Material&, const Material&) = default;
};

/// What faces of a material need, with no Style and in a plain Pass. `texture` is null if it has none.
Effects effects_of(const Material& material, const TextureShape* texture, bool has_texel_alphas = false);

} // namespace daub

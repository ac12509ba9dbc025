#pragma once

#include <daub/colour.hpp>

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
};

inline constexpr std::uint16_t no_texture = 0xFFFF;

/// A pixel is texel x tint x brightness, in display colour.
struct Material {
    Colour colour = white;
    Lighting lighting = Lighting::flat;
    std::uint16_t texture = no_texture; ///< An index into the mesh's textures.
    Tint tint = Tint::material;
    std::uint8_t reserved = 0;

    /// Whether faces of this material carry attributes at their corners.
    [[nodiscard]] constexpr bool has_attributes() const {
        return texture != no_texture || lighting == Lighting::smooth || tint != Tint::material;
    }
};

} // namespace daub

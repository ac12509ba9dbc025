// Shapes that are given as plain arrays, for Renderer::draw.
#pragma once

#include <daub/angle.hpp>
#include <daub/look.hpp>

#include <cstdint>
#include <span>

namespace daub {

enum class Primitive : std::uint8_t {
    points,         ///< One pixel each. Points and lines take a colour only, and are never lit.
    lines,          ///< One pixel wide, from each two positions.
    line_strip,     ///< From each position to the next.
    triangles,      ///< From each three positions.
    triangle_strip, ///< From each position and the two before it.
    quads,          ///< From each four positions, which run round the outline.
};

/// Each of `normals`, `uvs`, `colours` and `alphas` has no entry, one for all, one for each position, or one
/// for each primitive. Where the last two counts are equal, they are for positions. The arrays are copied.
struct Primitives {
    Primitive kind = Primitive::triangles;
    std::span<const Vec3> positions{};
    /// If there are any, they choose the corners, and take the place of "positions" in Primitive.
    std::span<const std::uint16_t> indices{};
    std::span<const Vec3> normals{}; ///< For smooth lighting; of any length.
    std::span<const Vec2> uvs{};
    std::span<const Colour> colours{};
    std::span<const std::uint8_t> alphas{};
};

/// What a sprite's size is measured in.
enum class SpriteSize : std::uint8_t {
    world,         ///< Units of the transform's space, so that it shrinks with distance.
    pixels,        ///< Pixels at any distance. With no angle, its edges fall between pixels.
    near_pixels,   ///< Pixels at the near plane, shrinking with distance.
    world_at_near, ///< Units as they would look at the near plane, at any distance.
};

/// A rectangle that faces the screen, all at the depth of its centre. It is never lit.
struct Sprite {
    Vec3 position{};
    Vec2 size{1, 1};
    Angle angle{};       ///< Counter-clockwise.
    Vec2 top_left{0, 0}; ///< Texture coordinates.
    Vec2 bottom_right{1, 1};
    Colour colour = white;
    std::uint8_t alpha = 255;
};

struct Sprites {
    std::span<const Sprite> sprites{}; ///< Copied.
    SpriteSize size = SpriteSize::world;
};

} // namespace daub

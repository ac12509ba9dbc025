// Which pixel loop a material needs, and how much texture one polygon may span.
#pragma once

#include "raster/polygon.hpp"

namespace daub::raster {

constexpr bool is_grey(Colour colour) {
    return colour.red == colour.green && colour.green == colour.blue;
}

/// Over 255, rounded to nearest.
constexpr std::uint8_t product(std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>((a * b + 128) * 257 >> 16);
}

constexpr Colour product(Colour a, Colour b) {
    return {product(a.red, b.red), product(a.green, b.green), product(a.blue, b.blue)};
}

/// The effect that has the loop for a textured material in white light.
inline Effects cheapest_loop(const Material& material, bool paletted) {
    const bool uniform = material.tint == Tint::material;
    if (!paletted) {
        return uniform && material.colour == white && material.lighting == Lighting::none
                   ? Effects::direct_textures
                   : Effects::tinted_textures;
    }
    const bool grey = uniform ? is_grey(material.colour) : material.tint == Tint::corner_grey;
    return grey ? Effects::lit_textures : Effects::tinted_textures;
}

/// For corners that each have a `colour` and an `alpha`. Tint::material if all have the given colour and are
/// opaque.
template <class Vertex>
Tint cheapest_tint(std::span<const Vertex> vertices, Colour colour) {
    bool same = true;
    Tint tint = Tint::corner_grey;
    for (const Vertex& vertex : vertices) {
        if (vertex.alpha != 255) {
            return Tint::corner_rgba;
        }
        same = same && vertex.colour == colour;
        tint = is_grey(vertex.colour) ? tint : Tint::corner_rgb;
    }
    return same ? Tint::material : tint;
}

/// The raw steps of u or v that one polygon may span along a side: 64 repeats, or about 8192 texels if that
/// is less.
constexpr std::int64_t longest_uv_span(std::uint32_t side) {
    return std::int64_t{1} << (Fixed::fraction_bits +
                               std::min(6, 13 - side_bits(std::max<std::uint32_t>(side, 1))));
}

/// The least and greatest texture coordinates of some corners, which each are or have a `uv`.
struct UvRange {
    template <class Vertex>
    explicit UvRange(std::span<const Vertex> vertices) : low{uv_of(vertices[0])}, high{low} {
        for (const Vertex& vertex : vertices) {
            const Vec2 uv = uv_of(vertex);
            low = {std::min(low.x, uv.x), std::min(low.y, uv.y)};
            high = {std::max(high.x, uv.x), std::max(high.y, uv.y)};
        }
    }

    static Vec2 uv_of(Vec2 uv) { return uv; }
    static Vec2 uv_of(const auto& vertex) { return vertex.uv; }

    /// Whether it is no longer than `polygons` polygons may span, either way.
    [[nodiscard]] bool fits(const TextureShape& texture, int polygons = 1) const {
        return std::int64_t{high.x.raw} - low.x.raw <= polygons * longest_uv_span(texture.width) &&
               std::int64_t{high.y.raw} - low.y.raw <= polygons * longest_uv_span(texture.height);
    }

    /// The whole repeats to take off, so that coordinates start near 0.
    [[nodiscard]] Vec2 origin(const TextureShape& texture) const {
        const auto along = [](Fixed least, Fixed most, bool clamps) {
            // What lies wholly past a clamp has to stay there.
            return clamps ? std::max(floor(least) - 1, 0) + std::min(floor(most) + 1, 0) : floor(least);
        };
        return {along(low.x, high.x, (texture.clamps & 1) != 0),
                along(low.y, high.y, (texture.clamps & 2) != 0)};
    }

    /// The same for a mesh. Coordinates stay as they are where they can, since a Style may turn or scale
    /// them.
    [[nodiscard]] Vec2 stored_origin(const TextureShape& texture) const {
        const auto is_near = [](Fixed least, Fixed most, std::uint32_t side) {
            return least.raw >= -longest_uv_span(side) && most.raw <= longest_uv_span(side);
        };
        const Vec2 whole = origin(texture);
        return {is_near(low.x, high.x, texture.width) ? 0 : whole.x,
                is_near(low.y, high.y, texture.height) ? 0 : whole.y};
    }

    Vec2 low;
    Vec2 high;
};

} // namespace daub::raster

// Which pixel loop a material needs, and how much texture one polygon may span.
#pragma once

#include "raster/polygon.hpp"

namespace daub::raster {

/// `texture` is read only if the material has one.
inline Shading cheapest_shading(const Material& material, const Texture& texture) {
    if (material.texture == no_texture) {
        return material.has_attributes() ? Shading::gouraud : Shading::flat;
    }
    const bool uniform = material.tint == Tint::material;
    const Colour colour = material.colour;
    if (texture.ramps == nullptr) {
        return uniform && colour == white && material.lighting == Lighting::none ? Shading::textured
                                                                                 : Shading::tinted;
    }
    const bool grey = uniform ? colour.red == colour.green && colour.green == colour.blue
                              : material.tint == Tint::corner_grey;
    return grey ? Shading::shaded : Shading::tinted;
}

/// For corners that each have a `colour`.
template <class Vertex>
Tint cheapest_corner_tint(std::span<const Vertex> vertices) {
    const auto is_grey = [](const Vertex& vertex) {
        return vertex.colour.red == vertex.colour.green && vertex.colour.green == vertex.colour.blue;
    };
    return std::ranges::all_of(vertices, is_grey) ? Tint::corner_grey : Tint::corner_rgb;
}

/// The raw steps of u or v that one polygon may span along a side of 2^side_bits texels: 64 repeats, or
/// 8192 texels if that is less.
constexpr std::int64_t longest_uv_span(int side_bits) {
    return std::int64_t{1} << (Fixed::fraction_bits + std::min(6, 13 - side_bits));
}

/// The least and greatest texture coordinates of some corners, which each have a `uv`.
struct UvRange {
    template <class Vertex>
    explicit UvRange(std::span<const Vertex> vertices) : low{vertices[0].uv}, high{low} {
        for (const Vertex& vertex : vertices) {
            low = {std::min(low.x, vertex.uv.x), std::min(low.y, vertex.uv.y)};
            high = {std::max(high.x, vertex.uv.x), std::max(high.y, vertex.uv.y)};
        }
    }

    /// Whether it is no longer than `polygons` polygons may span, either way.
    [[nodiscard]] bool fits(const Texture& texture, int polygons = 1) const {
        return std::int64_t{high.x.raw} - low.x.raw <= polygons * longest_uv_span(texture.width_bits) &&
               std::int64_t{high.y.raw} - low.y.raw <= polygons * longest_uv_span(texture.height_bits);
    }

    /// The whole repeats to take off, so that coordinates start near 0.
    [[nodiscard]] Vec2 origin() const { return {floor(low.x), floor(low.y)}; }

    Vec2 low;
    Vec2 high;
};

} // namespace daub::raster

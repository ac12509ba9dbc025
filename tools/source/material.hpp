// Images and the looks of faces.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace daub::source {

/// sRGB texels with alpha, top row first.
struct Image {
    std::string name;
    int width = 0;
    int height = 0;
    std::vector<std::array<std::uint8_t, 4>> texels;
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// How a face's colour C, of alpha A, meets the colour D that is behind it.
enum class Blend : std::uint8_t {
    replace,     ///< C, whatever A is.
    half,        ///< (C + D) / 2
    add,         ///< D + C x A
    subtract,    ///< D - C x A
    alpha,       ///< C x A + D x (1 - A)
    modulate,    ///< C x D
    modulate_x2, ///< 2 x C x D
};

/// Scales texture coordinates, turns them about (0, 0) from +u towards +v, then moves them.
struct UvTransform {
    glm::dvec2 offset{0};
    double rotation = 0; ///< In radians.
    glm::dvec2 scale{1};
};

/// Which corner's depth stands for a face, where faces are ordered by depth alone.
enum class DepthKey : std::uint8_t { mean, nearest, farthest };

/// Colours are sRGB in 0..1. The diffuse colour and the alpha are in the vertices.
struct Material {
    std::string name;
    std::optional<std::size_t> image;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool lit = true;
    bool double_sided = false;
    Blend blend = Blend::replace;
    std::optional<double> alpha_cutoff; ///< Where texel alpha x vertex alpha is below it, nothing is drawn.
    bool sphere_mapped = false;
    bool fogged = true;
    std::optional<glm::dvec3> ambient; ///< What ambient light is multiplied by, if not the diffuse colour.
    glm::dvec3 emissive{0};
    glm::dvec3 specular{0};
    double shininess = 0; ///< From 0 to 128.
    int pattern = 0;      ///< Drawn only if this bit of the pattern mask is set; 0 is always drawn. Up to 31.
    int layer = 0;        ///< From -63 to 63. Lower layers are drawn first. Only a hint.
    DepthKey depth_key = DepthKey::mean;
    /// Multiplies the vertices' colour and alpha. It is 1 unless a track drives it.
    glm::dvec4 tint{1};
    /// Present only if a track drives it. A transform that never changes is already in the vertices.
    std::optional<UvTransform> uv_transform{};
};

} // namespace daub::source

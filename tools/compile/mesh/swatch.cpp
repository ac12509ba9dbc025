#include "compile/mesh/swatch.hpp"

#include <algorithm>
#include <cmath>

namespace daub::compile {
namespace {

/// One step of RGB565's red or blue, out of 255, and a little for rounding.
constexpr double tolerance = 8.000001;

/// A triangle longer than this many texels is taken to be textured, which bounds the work.
constexpr double longest_swatch = 512;

int wrapped_from_outside(double coordinate, int size, source::Wrap wrap) {
    const double texel = std::floor(coordinate * size);
    if (wrap == source::Wrap::clamp) {
        return static_cast<int>(std::clamp<double>(texel, 0, size - 1));
    }
    const int period = wrap == source::Wrap::mirror ? 2 * size : size;
    const int place =
        std::clamp(static_cast<int>(texel - period * std::floor(texel / period)), 0, period - 1);
    return place < size ? place : period - 1 - place;
}

inline int wrapped(double coordinate, int size, source::Wrap wrap) {
    const double texel = coordinate * size;
    return texel >= 0 && texel < size ? static_cast<int>(texel)
                                      : wrapped_from_outside(coordinate, size, wrap);
}

inline const std::array<std::uint8_t, 4>& bytes_at(const source::Image& image,
                                                   const source::Material& material, const glm::dvec2& uv) {
    const int at = wrapped(uv.y, image.height, material.wrap_v) * image.width +
                   wrapped(uv.x, image.width, material.wrap_u);
    return image.texels[static_cast<std::size_t>(at)];
}

} // namespace

glm::dvec4 texel_at(const source::Image& image, const source::Material& material, const glm::dvec2& uv) {
    const auto& texel = bytes_at(image, material, uv);
    return glm::dvec4{texel[0], texel[1], texel[2], texel[3]} / 255.0;
}

std::optional<source::Triangle> without_texture(const source::Triangle& triangle,
                                                const source::Material& material, const source::Image& image,
                                                bool has_alpha) {
    const glm::dmat3x2 uvs{triangle.corners[0].uv, triangle.corners[1].uv, triangle.corners[2].uv};
    // Drawn slightly in, since a corner may sit exactly on the swatch's border.
    const auto uv_at = [&](const glm::dvec3& weights) {
        return uvs * glm::mix(weights, glm::dvec3{1.0 / 3}, 1e-3);
    };
    const auto sample = [&](const glm::dvec3& weights) { return texel_at(image, material, uv_at(weights)); };
    const glm::dmat3 colours{sample({1, 0, 0}), sample({0, 1, 0}), sample({0, 0, 1})};
    const std::uint8_t alpha = bytes_at(image, material, uv_at({1, 0, 0}))[3];

    // Lines from the first corner to the far side, sampled more than once a texel.
    const auto texels = [&](int from, int to) {
        return glm::length((uvs[to] - uvs[from]) * glm::dvec2{image.width, image.height});
    };
    const double length = std::max(texels(0, 1), texels(0, 2));
    if (length > longest_swatch) {
        return std::nullopt;
    }
    const int steps = 2 + static_cast<int>(length * 1.5);
    for (int step = 1; step <= steps; ++step) {
        const double out = static_cast<double>(step) / steps;
        const int lines = 2 + static_cast<int>(texels(1, 2) * out * 1.5);
        const glm::dvec3 first{1 - out, out, 0};
        const glm::dvec3 across = glm::dvec3{0, -out, out} / static_cast<double>(lines);
        const glm::dvec2 uv_step = uv_at(first + across) - uv_at(first);
        const glm::dvec3 colour_step = colours * across * 255.0;
        glm::dvec2 uv = uv_at(first);
        glm::dvec3 colour = colours * first * 255.0;
        for (int line = 0; line <= lines; ++line, uv += uv_step, colour += colour_step) {
            const auto& [red, green, blue, own_alpha] = bytes_at(image, material, uv);
            if (std::max({std::abs(red - colour.x), std::abs(green - colour.y), std::abs(blue - colour.z)}) >
                    tolerance ||
                (has_alpha && own_alpha != alpha)) {
                return std::nullopt;
            }
        }
    }
    source::Triangle plain = triangle;
    for (std::size_t i = 0; i < plain.corners.size(); ++i) {
        plain.corners[i].colour *= colours[static_cast<int>(i)];
        plain.corners[i].alpha *= has_alpha ? alpha / 255.0 : 1;
        plain.corners[i].uv = {};
    }
    return plain;
}

} // namespace daub::compile

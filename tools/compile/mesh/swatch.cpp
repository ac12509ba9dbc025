#include "compile/mesh/swatch.hpp"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <cmath>

namespace daub::compile {
namespace {

/// One step of RGB565's red or blue.
constexpr double tolerance = 8.0 / 255;

/// A triangle longer than this many texels is taken to be textured, which bounds the work.
constexpr double longest_swatch = 512;

int wrapped(double coordinate, int size, source::Wrap wrap) {
    const double texel = std::floor(coordinate * size);
    if (wrap == source::Wrap::clamp) {
        return static_cast<int>(std::clamp<double>(texel, 0, size - 1));
    }
    const int period = wrap == source::Wrap::mirror ? 2 * size : size;
    const int place =
        std::clamp(static_cast<int>(texel - period * std::floor(texel / period)), 0, period - 1);
    return place < size ? place : period - 1 - place;
}

} // namespace

glm::dvec4 texel_at(const source::Image& image, const source::Material& material, const glm::dvec2& uv) {
    const int at = wrapped(uv.y, image.height, material.wrap_v) * image.width +
                   wrapped(uv.x, image.width, material.wrap_u);
    const auto& texel = image.texels[static_cast<std::size_t>(at)];
    return glm::dvec4{texel[0], texel[1], texel[2], texel[3]} / 255.0;
}

std::optional<source::Triangle> without_texture(const source::Triangle& triangle,
                                                const source::Material& material, const source::Image& image,
                                                bool has_alpha) {
    const glm::dmat3x2 uvs{triangle.corners[0].uv, triangle.corners[1].uv, triangle.corners[2].uv};
    const auto sample = [&](const glm::dvec3& weights) {
        // Drawn slightly in, since a corner may sit exactly on the swatch's border.
        return texel_at(image, material, uvs * glm::mix(weights, glm::dvec3{1.0 / 3}, 1e-3));
    };
    const glm::dmat3 colours{sample({1, 0, 0}), sample({0, 1, 0}), sample({0, 0, 1})};
    const double alpha = sample({1, 0, 0}).w;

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
        for (int line = 0; line <= lines; ++line) {
            const double along = static_cast<double>(line) / lines;
            const glm::dvec3 weights{1 - out, out * (1 - along), out * along};
            const glm::dvec4 texel = sample(weights);
            if (glm::compMax(glm::abs(glm::dvec3{texel} - colours * weights)) > tolerance ||
                (has_alpha && texel.w != alpha)) {
                return std::nullopt;
            }
        }
    }
    source::Triangle plain = triangle;
    for (std::size_t i = 0; i < plain.corners.size(); ++i) {
        plain.corners[i].colour *= colours[static_cast<int>(i)];
        plain.corners[i].alpha *= has_alpha ? alpha : 1;
        plain.corners[i].uv = {};
    }
    return plain;
}

} // namespace daub::compile

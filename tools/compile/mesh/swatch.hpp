#pragma once

#include "source/scene.hpp"

#include <optional>

namespace daub::compile {

/// Many models use their texture only as a palette. If the image under the triangle is one colour or an
/// even gradient, this gives the triangle with that colour multiplied into its corners. If `has_alpha`, the
/// image must have one alpha there, which goes into them too.
std::optional<source::Triangle> without_texture(const source::Triangle& triangle,
                                                const source::Material& material, const source::Image& image,
                                                bool has_alpha);

/// The nearest texel by the material's wrap modes, from 0 to 1.
glm::dvec4 texel_at(const source::Image& image, const source::Material& material, const glm::dvec2& uv);

} // namespace daub::compile

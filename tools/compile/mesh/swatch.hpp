#pragma once

#include "source/scene.hpp"

#include <optional>

namespace daub::compile {

/// Many models use their texture only as a palette. If the image under the triangle is one colour or an
/// even gradient, this gives the triangle with that colour multiplied into its corners.
std::optional<source::Triangle> without_texture(const source::Triangle& triangle,
                                                const source::Material& material, const source::Image& image);

} // namespace daub::compile

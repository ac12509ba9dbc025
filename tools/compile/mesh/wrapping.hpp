// Wrap modes and odd sizes. Where a few cuts turn them into a texture that repeats with sides of powers of
// two, they are made, since that is the fastest to draw.
#pragma once

#include "compile/mesh.hpp"
#include "compile/mesh/polygon.hpp"
#include "compile/mesh/texels.hpp"

namespace daub::compile {

enum class Cutting : std::uint8_t { allowed, never };

class Wrapping {
public:
    /// For polygons of a material whose image is stored in `texels`. With `keeps_image`, their coordinates
    /// may go anywhere later. Throws std::runtime_error if the image repeats absurdly often.
    Wrapping(const Polygons& polygons, const source::Material& material, const glm::ivec2& texels,
             int max_side, Cutting cutting, bool keeps_image);

    [[nodiscard]] const std::array<Layout, 2>& layouts() const { return layouts_; }

    /// Turns coordinates on the image into those on the texture.
    void apply(Polygons& polygons) const;

private:
    std::array<source::Wrap, 2> wraps_;
    std::array<Layout, 2> layouts_;
};

/// Cuts polygons until none has more texture across it than the rasterizer takes.
void limit_texture_spans(Polygons& polygons, std::span<const TextureData> textures);

/// The most repeats, in u and v, that may lie across one face.
glm::dvec2 longest_span(const TextureData& texture);

} // namespace daub::compile

#pragma once

#include "compile/mesh/polygon.hpp"

namespace daub::compile {

/// The cells of an image: the parts that joined or overlapping triangles show. An image that is tiled has
/// none.
class Atlas {
public:
    Atlas(const source::Image& image, std::span<const source::Triangle* const> triangles);

    /// As Texels::cells.
    [[nodiscard]] std::span<const std::uint32_t> cells() const { return cells_; }

    /// Draws the rim of a triangle's cell in to whole texels of a smaller texture, so that it shows none
    /// that a neighbour shares.
    void inset(source::Triangle& triangle, const glm::ivec2& texels) const;

private:
    [[nodiscard]] std::size_t texel_under(const source::Triangle& triangle) const;

    glm::ivec2 size_;
    std::vector<std::uint32_t> cells_;
    std::vector<Bounds> bounds_; ///< Of each cell's texture coordinates.
};

} // namespace daub::compile

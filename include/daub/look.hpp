#pragma once

#include <daub/material.hpp>
#include <daub/texture.hpp>

#include <optional>

namespace daub {

/// A face's material. The texels must outlive the mesh.
struct Look {
    Colour colour = white;
    Lighting lighting = Lighting::flat;
    std::optional<Texture> texture = std::nullopt;
    /// A promise that a texel from just past a face's edge does no harm, as with tiles. Such faces are
    /// faster.
    bool seamless = false;
    bool double_sided =
        false; ///< Otherwise only the side from which the corners run counter-clockwise shows.
    Finish finish{};
};

} // namespace daub

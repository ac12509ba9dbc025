#pragma once

#include <daub/colour.hpp>

#include <optional>
#include <span>
#include <vector>

namespace daub::compile {

struct Paletted {
    std::vector<Colour> palette; ///< At most 256.
    std::vector<std::uint8_t> indices;
};

/// Nothing if more than one texel in a thousand would change visibly.
std::optional<Paletted> with_palette(std::span<const Colour> texels);

} // namespace daub::compile

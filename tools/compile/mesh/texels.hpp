// From an image to the texels of a texture's levels, before they are encoded.
#pragma once

#include "source/material.hpp"
#include <daub/colour.hpp>

#include <span>
#include <tuple>

namespace daub::compile {

/// What an image's alphas mean.
struct AlphaUse {
    bool blends = false;
    int cutoff = 0; ///< Texels below it are clear.

    [[nodiscard]] std::uint8_t operator()(std::uint8_t alpha) const {
        if (alpha < cutoff) {
            return 0;
        }
        return blends ? alpha : 255;
    }
};

/// How one side of a texture holds that of its image.
struct Layout {
    int texels = 0;        ///< That the image is scaled to.
    bool mirrored = false; ///< Its mirror image follows.
    bool padded = false;   ///< Its last texel is repeated up to a power of two.
    bool clamped = false;

    [[nodiscard]] int size() const;

    [[nodiscard]] auto fields() const { return std::tuple{texels, mirrored, padded, clamped}; }
};

struct Texels {
    source::Image image;
    /// Empty, or the cell of an atlas that each texel belongs to. Faces show none of cell 0.
    std::vector<std::uint32_t> cells;
    bool mixes_cells = false; ///< Whether unlike cells met in one texel.
};

/// Each texel is the mean of those of one cell that it covers, weighted by their alphas, times the tint.
Texels resample(const source::Image& image, std::span<const std::uint32_t> cells,
                const std::array<Layout, 2>& layouts, AlphaUse alpha = {true, 0}, Colour tint = white);

} // namespace daub::compile

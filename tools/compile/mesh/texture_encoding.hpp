#pragma once

#include "compile/mesh.hpp"
#include "compile/mesh/texels.hpp"

namespace daub::compile {

enum class Opacity : std::uint8_t {
    opaque,
    keyed,  ///< Each texel is clear or opaque.
    graded, ///< Each texel has an alpha.
};

/// Stores a texture's levels as the options ask. If `shaded`, it is paletted unless that would show.
/// `palette` is null but for indexed8.
TextureData encode_texture(std::span<const Texels> levels, Opacity opacity, bool shaded,
                           const Options& options, const PaletteData* palette);

/// What textures for a display are stored in.
constexpr Encoding texel_encoding(Encoding display) {
    return display == Encoding::xrgb8888 ? Encoding::rgb565 : display;
}

} // namespace daub::compile

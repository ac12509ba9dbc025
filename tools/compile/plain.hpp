// Assets that hold one image, font or palette, and no scene.
#pragma once

#include "compile/mesh.hpp"
#include <daub/asset.hpp>

namespace daub::compile {

/// Its texture keeps the image's size and alphas as far as the options allow. Its key is that of its clear
/// texels, or else one that no texel has, so it can always be drawn keyed.
std::vector<std::byte> compile_image(const source::Image& image, const Options& options = {});

/// From the bytes that daub::Font opens.
std::vector<std::byte> compile_font(std::vector<std::byte> font);

std::vector<std::byte> compile_palette(const PaletteData& palette);

enum class AssetKind : std::uint8_t { scene, image, font, palette };

AssetKind kind_of(Asset asset);

/// The 256 colours of an indexed8 asset, even if its palette is stored in another. Otherwise none.
std::span<const std::uint16_t> palette_colours(Asset asset);

} // namespace daub::compile

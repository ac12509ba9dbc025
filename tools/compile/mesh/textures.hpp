#pragma once

#include "compile/mesh/atlas.hpp"
#include "compile/mesh/texture_encoding.hpp"

#include <bitset>
#include <map>

namespace daub::compile {

/// How an image is to be stored.
struct TextureRequest {
    std::size_t image = 0;
    std::uint32_t tint = 0xFFFFFF;   ///< Multiplied into every texel.
    std::array<Layout, 2> layouts{}; ///< With no texels, a side is the image's own as far as it fits.
    AlphaUse alpha{};
    bool shaded = false;     ///< Paletted, unless 256 colours would visibly change it.
    bool from_atlas = false; ///< Only the scene's triangles show it, as they are now.

    [[nodiscard]] auto fields() const {
        return std::tuple{image,        tint,   layouts[0].fields(), layouts[1].fields(), alpha.blends,
                          alpha.cutoff, shaded, from_atlas};
    }
    bool operator<(const TextureRequest& other) const { return fields() < other.fields(); }
};

/// Makes each texture once.
class TextureBank {
public:
    TextureBank(const source::Scene& scene, const Options& options);

    std::uint16_t add(TextureRequest request);

    /// The size to store an image in, for triangles to show. One that has to shrink gets powers of two.
    glm::ivec2 fitted_size(std::size_t image);

    /// Whether texels of that size would mix unlike ones of the image.
    bool blurs(std::size_t image, const glm::ivec2& size);

    Opacity opacity(std::size_t image, AlphaUse use);

    /// True only if every texel that a triangle shows is opaque, at the image's own size.
    bool is_solid(std::size_t image, AlphaUse use, const source::Triangle& triangle);

    const Atlas& atlas(std::size_t image);

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] const std::vector<TextureData>& textures() const { return textures_; }

    [[nodiscard]] Meshes finish(std::vector<MeshData> meshes) const;

private:
    /// Each part is worked out when it is first needed.
    struct Facts {
        std::vector<const source::Triangle*> triangles;
        std::optional<Atlas> atlas;
        std::optional<glm::ivec2> lossless_size;
        std::bitset<256> alphas;
        /// By the least alpha that is opaque: how many texels above and to the left of each corner are not.
        std::map<int, std::vector<int>> holes;
    };

    glm::ivec2 lossless_size(std::size_t image);

    std::span<const source::Image> images_;
    const Options& options_;
    std::optional<PaletteData> palette_;
    std::vector<Facts> facts_;
    std::map<TextureRequest, std::uint16_t> known_;
    std::vector<TextureData> textures_;
};

} // namespace daub::compile

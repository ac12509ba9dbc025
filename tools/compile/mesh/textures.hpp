#pragma once

#include "compile/mesh.hpp"

#include <map>
#include <tuple>

namespace daub::compile {

/// How an image is to be stored.
struct TextureRequest {
    std::size_t image = 0;
    std::uint32_t tint = 0xFFFFFF; ///< Multiplied into every texel.
    bool mirror_u = false;         ///< Followed by its mirror image, so that it is twice as wide.
    bool mirror_v = false;
    bool pad_u = false; ///< Widened to a power of two by repeating its last column, and not by stretching.
    bool pad_v = false;
    bool shaded = false; ///< Indexed, unless 256 colours would visibly change it.

    [[nodiscard]] auto fields() const {
        return std::tie(image, tint, mirror_u, mirror_v, pad_u, pad_v, shaded);
    }
    bool operator<(const TextureRequest& other) const { return fields() < other.fields(); }
};

/// Makes each texture once.
class TextureBank {
public:
    explicit TextureBank(std::span<const source::Image> images) : images_{images} {}

    std::uint16_t add(const TextureRequest& request);

    [[nodiscard]] const std::vector<TextureData>& textures() const { return textures_; }

private:
    std::span<const source::Image> images_;
    std::map<TextureRequest, std::uint16_t> known_;
    std::vector<TextureData> textures_;
};

} // namespace daub::compile

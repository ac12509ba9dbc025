#include "compile/mesh/textures.hpp"

#include "compile/mesh/palette.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace daub::compile {
namespace {

/// Which of an image's texels, along one side, make up each texel of a texture whose side is a power of two.
class Side {
public:
    Side(int image_size, bool mirrored, bool padded)
        : image_size_{image_size}, half_{std::min<int>(
                                       static_cast<int>(std::bit_ceil(static_cast<unsigned>(image_size))),
                                       mirrored ? max_texture_side / 2 : max_texture_side)},
          size_{mirrored ? 2 * half_ : half_}, padded_{padded} {
        // A small image is enlarged further, so that its texels stay nearly equal in size.
        constexpr int fine_enough = 256;
        while (!padded && image_size != half_ && half_ < 4 * image_size && half_ < fine_enough) {
            half_ *= 2;
            size_ *= 2;
        }
    }

    [[nodiscard]] int size() const { return size_; }

    /// From the first up to the second.
    [[nodiscard]] std::pair<int, int> sources(int texel) const {
        if (padded_) {
            const int own = std::min(texel, image_size_ - 1);
            return {own, own + 1};
        }
        texel = texel < half_ ? texel : size_ - 1 - texel;
        if (image_size_ > half_) {
            return {texel * image_size_ / half_, (texel + 1) * image_size_ / half_};
        }
        const int nearest = (2 * texel + 1) * image_size_ / (2 * half_);
        return {nearest, nearest + 1};
    }

private:
    int image_size_;
    int half_;
    int size_;
    bool padded_;
};

std::vector<Colour> resample(const source::Image& image, const Side& across, const Side& down, Colour tint) {
    std::vector<Colour> texels;
    for (int y = 0; y < down.size(); ++y) {
        const auto [top, bottom] = down.sources(y);
        for (int x = 0; x < across.size(); ++x) {
            const auto [left, right] = across.sources(x);
            glm::dvec3 sum{};
            for (int row = top; row < bottom; ++row) {
                for (int at = row * image.width + left; at < row * image.width + right; ++at) {
                    const auto& texel = image.texels[static_cast<std::size_t>(at)];
                    sum += glm::dvec3{texel[0], texel[1], texel[2]};
                }
            }
            const glm::u8vec3 mean{glm::round(sum * glm::dvec3{tint.red, tint.green, tint.blue} /
                                              (255.0 * (bottom - top) * (right - left)))};
            texels.push_back({mean.x, mean.y, mean.z});
        }
    }
    return texels;
}

} // namespace

std::uint16_t TextureBank::add(const TextureRequest& request) {
    if (const auto found = known_.find(request); found != known_.end()) {
        return found->second;
    }
    if (textures_.size() == no_texture) {
        throw std::runtime_error{"the scene needs more than 65535 textures"};
    }
    const source::Image& image = images_[request.image];
    const Side across{image.width, request.mirror_u, request.pad_u};
    const Side down{image.height, request.mirror_v, request.pad_v};
    const std::vector<Colour> texels = resample(image, across, down, Colour::hex(request.tint));

    TextureData& texture = textures_.emplace_back();
    texture.shape.width = static_cast<std::uint16_t>(across.size());
    texture.shape.height = static_cast<std::uint16_t>(down.size());
    if (std::optional<Paletted> paletted = request.shaded ? with_palette(texels) : std::nullopt) {
        texture.indexed = std::move(paletted->indices);
        std::ranges::transform(paletted->palette, std::back_inserter(texture.ramps),
                               [](Colour colour) { return shade_ramp(colour); });
        texture.shape.bits = 8;
        texture.shape.ramp_count = static_cast<std::uint16_t>(texture.ramps.size());
    } else {
        std::ranges::transform(texels, std::back_inserter(texture.direct), &Colour::to_rgb565);
    }
    return known_[request] = static_cast<std::uint16_t>(textures_.size() - 1);
}

} // namespace daub::compile

#include "compile/mesh/texels.hpp"

#include "compile/palette/quantise.hpp"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <bit>

namespace daub::compile {
namespace {

/// Cells whose colours are closer than this may share a texel.
constexpr double unlike = 24;

/// The image's texels that make up one of the texture's, from the first up to the second.
std::pair<int, int> sources(const Layout& layout, int image_side, int texel) {
    if (texel >= layout.texels) {
        texel = layout.mirrored ? 2 * layout.texels - 1 - texel : layout.texels - 1;
    }
    if (image_side > layout.texels) {
        return {texel * image_side / layout.texels, (texel + 1) * image_side / layout.texels};
    }
    const int nearest = (2 * texel + 1) * image_side / (2 * layout.texels);
    return {nearest, nearest + 1};
}

/// The texels of one cell under a texel of the texture.
struct Share {
    std::uint32_t cell = 0;
    int count = 0;
    double alpha = 0;
    Sample colour;

    void add(const std::array<std::uint8_t, 4>& texel, std::uint8_t own_alpha) {
        ++count;
        alpha += own_alpha;
        // Clear texels have a say only where there are no others.
        colour.add({texel[0], texel[1], texel[2]}, std::max(own_alpha / 255.0, 1e-9));
    }
};

Share& share_of(std::vector<Share>& shares, std::uint32_t cell) {
    const auto found = std::ranges::find(shares, cell, &Share::cell);
    return found != shares.end() ? *found : shares.emplace_back(Share{cell, 0, 0, {}});
}

void append(std::span<const Share> shares, Colour tint, Texels& result) {
    const Share& chief = *std::ranges::max_element(
        shares, {}, [](const Share& share) { return share.cell != 0 ? share.count : 0; });
    const Colour colour = nearest_colour(chief.colour.sum * channels(tint) / (255 * chief.colour.weight));
    result.image.texels.push_back({colour.red, colour.green, colour.blue,
                                   static_cast<std::uint8_t>(std::lround(chief.alpha / chief.count))});
    result.cells.push_back(chief.cell);
    for (const Share& other : shares) {
        if (other.cell != 0 && &other != &chief &&
            glm::compMax(glm::abs(other.colour.mean() - chief.colour.mean())) > unlike) {
            result.mixes_cells = true;
        }
    }
}

} // namespace

int Layout::size() const {
    if (padded) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(texels)));
    }
    return mirrored ? 2 * texels : texels;
}

Texels resample(const source::Image& image, std::span<const std::uint32_t> cells,
                const std::array<Layout, 2>& layouts, AlphaUse alpha, Colour tint) {
    Texels result{{image.name, layouts[0].size(), layouts[1].size(), {}}, {}};
    std::vector<Share> shares;
    for (int y = 0; y < result.image.height; ++y) {
        const auto [top, bottom] = sources(layouts[1], image.height, y);
        for (int x = 0; x < result.image.width; ++x) {
            const auto [left, right] = sources(layouts[0], image.width, x);
            shares.clear();
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < right; ++column) {
                    const int place = row * image.width + column;
                    const auto at = static_cast<std::size_t>(place);
                    share_of(shares, cells.empty() ? 0 : cells[at])
                        .add(image.texels[at], alpha(image.texels[at][3]));
                }
            }
            append(shares, tint, result);
        }
    }
    return result;
}

} // namespace daub::compile

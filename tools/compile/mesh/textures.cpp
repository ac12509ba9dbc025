#include "compile/mesh/textures.hpp"

#include "compile/palette/survey.hpp"

#include <glm/gtx/component_wise.hpp>

#include <bit>
#include <stdexcept>

namespace daub::compile {
namespace {

const std::array<std::uint8_t, 4>& texel_of(const source::Image& image, int x, int y) {
    const int place = y * image.width + x;
    return image.texels[static_cast<std::size_t>(place)];
}

/// Whether it is made of squares of one colour with sides of this power of two.
bool has_blocks(const source::Image& image, int side) {
    if (image.width % side != 0 || image.height % side != 0) {
        return false;
    }
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (texel_of(image, x, y) != texel_of(image, x & -side, y & -side)) {
                return false;
            }
        }
    }
    return true;
}

std::vector<int> count_holes(const source::Image& image, int least_opaque) {
    const auto stride = static_cast<std::size_t>(image.width) + 1;
    std::vector<int> sums(stride);
    for (int y = 0; y < image.height; ++y) {
        sums.push_back(0);
        for (int x = 0, in_row = 0; x < image.width; ++x) {
            in_row += texel_of(image, x, y)[3] < least_opaque ? 1 : 0;
            sums.push_back(in_row + sums[sums.size() - stride]);
        }
    }
    return sums;
}

/// Mipmaps stop before two cells of an atlas would run together.
void add_mipmaps(std::vector<Texels>& levels) {
    while (levels.back().image.texels.size() > 1) {
        const Texels& last = levels.back();
        Texels next =
            resample(last.image, last.cells,
                     {Layout{std::max(last.image.width / 2, 1)}, {std::max(last.image.height / 2, 1)}});
        if (next.mixes_cells) {
            return;
        }
        levels.push_back(std::move(next));
    }
}

std::optional<PaletteData> palette_for(const source::Scene& scene, const Options& options) {
    if (options.encoding != Encoding::indexed8) {
        return std::nullopt;
    }
    if (!options.palette.empty()) {
        return PaletteData{options.palette};
    }
    Survey survey{options};
    survey.add(scene);
    return survey.palette();
}

} // namespace

TextureBank::TextureBank(const source::Scene& scene, const Options& options)
    : images_{scene.images}, options_{options}, palette_{palette_for(scene, options)},
      facts_(images_.size()) {
    for (const source::Mesh& mesh : scene.meshes) {
        for (const source::Triangle& triangle : mesh.triangles) {
            if (const std::optional<std::size_t> image = scene.materials[triangle.material].image) {
                facts_[*image].triangles.push_back(&triangle);
            }
        }
    }
}

/// Pixel art is often saved enlarged, to defeat filtering.
glm::ivec2 TextureBank::lossless_size(std::size_t image) {
    constexpr int small_enough = 256;
    std::optional<glm::ivec2>& known = facts_[image].lossless_size;
    if (!known) {
        const glm::ivec2 size{images_[image].width, images_[image].height};
        int block = 1;
        while (!options_.swappable && glm::compMax(size) / block > small_enough &&
               has_blocks(images_[image], 2 * block)) {
            block *= 2;
        }
        known = size / block;
    }
    return *known;
}

glm::ivec2 TextureBank::fitted_size(std::size_t image) {
    const glm::ivec2 size = lossless_size(image);
    if (glm::compMax(size) <= options_.max_texture) {
        return size;
    }
    const auto longer = static_cast<int>(std::bit_floor(static_cast<unsigned>(options_.max_texture)));
    const auto side = [&](int own) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(own * longer / glm::compMax(size))));
    };
    return {side(size.x), side(size.y)};
}

bool TextureBank::blurs(std::size_t image, const glm::ivec2& size) {
    return size != lossless_size(image);
}

Opacity TextureBank::opacity(std::size_t image, AlphaUse use) {
    std::bitset<256>& alphas = facts_[image].alphas;
    if (alphas.none()) {
        for (const auto& texel : images_[image].texels) {
            alphas.set(texel[3]);
        }
    }
    Opacity opacity = Opacity::opaque;
    for (std::size_t alpha = 0; alpha < alphas.size(); ++alpha) {
        if (const std::uint8_t shown = use(static_cast<std::uint8_t>(alpha)); alphas[alpha] && shown != 255) {
            opacity = std::max(opacity, shown == 0 ? Opacity::keyed : Opacity::graded);
        }
    }
    return opacity;
}

bool TextureBank::is_solid(std::size_t image, AlphaUse use, const source::Triangle& triangle) {
    const glm::dvec2 size{images_[image].width, images_[image].height};
    Bounds uvs;
    for (const source::Vertex& corner : triangle.corners) {
        uvs.add({corner.uv, 0});
    }
    // An edge exactly between two texels shows only the inner one.
    constexpr double rounding = 1e-3;
    const glm::dvec2 low = glm::floor(glm::dvec2{uvs.low} * size + rounding);
    const glm::dvec2 high = glm::ceil(glm::dvec2{uvs.high} * size - rounding);
    if (glm::compMax(size) > max_texture_side || glm::compMin(low) < 0 || glm::compMin(size - high) < 0 ||
        glm::compMin(high - low) < 1) {
        return false;
    }
    const int least_opaque = std::max(use.blends ? 255 : 0, use.cutoff);
    std::vector<int>& sums = facts_[image].holes[least_opaque];
    if (sums.empty()) {
        sums = count_holes(images_[image], least_opaque);
    }
    const auto sum = [&](double x, double y) { return sums[static_cast<std::size_t>(y * (size.x + 1) + x)]; };
    return sum(high.x, high.y) - sum(low.x, high.y) == sum(high.x, low.y) - sum(low.x, low.y);
}

const Atlas& TextureBank::atlas(std::size_t image) {
    Facts& facts = facts_[image];
    return facts.atlas ? *facts.atlas : facts.atlas.emplace(images_[image], facts.triangles);
}

std::uint16_t TextureBank::add(TextureRequest request) {
    const source::Image& image = images_[request.image];
    std::array<Layout, 2>& layouts = request.layouts;
    if (layouts[0].texels == 0) {
        const int longer = std::max({image.width, image.height, options_.max_texture});
        layouts[0].texels = std::max((image.width * options_.max_texture + longer / 2) / longer, 1);
        layouts[1].texels = std::max((image.height * options_.max_texture + longer / 2) / longer, 1);
    }
    const Opacity kind = opacity(request.image, request.alpha);
    request.alpha = kind == Opacity::opaque ? AlphaUse{} : request.alpha;
    request.shaded = request.shaded && !palette_ && !options_.colours && !options_.swappable;
    request.from_atlas = request.from_atlas &&
                         (options_.mipmaps || blurs(request.image, {layouts[0].texels, layouts[1].texels}));
    if (const auto found = known_.find(request); found != known_.end()) {
        return found->second;
    }
    if (textures_.size() == no_texture) {
        throw std::runtime_error{"the scene needs more than 65535 textures"};
    }
    std::vector<Texels> levels;
    levels.push_back(
        resample(image, request.from_atlas ? atlas(request.image).cells() : std::span<const std::uint32_t>{},
                 layouts, request.alpha, Colour::hex(request.tint)));
    if (options_.mipmaps) {
        add_mipmaps(levels);
    }
    textures_.push_back(
        encode_texture(levels, kind, request.shaded, options_, palette_ ? &*palette_ : nullptr));
    textures_.back().shape.clamps =
        static_cast<std::uint8_t>((layouts[0].clamped ? 1 : 0) | (layouts[1].clamped ? 2 : 0));
    return known_[request] = static_cast<std::uint16_t>(textures_.size() - 1);
}

Meshes TextureBank::finish(std::vector<MeshData> meshes) const {
    return {std::move(meshes), textures_, texel_encoding(options_.encoding), palette_};
}

} // namespace daub::compile

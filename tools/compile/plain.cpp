#include "compile/plain.hpp"

#include "asset/resources.hpp"
#include "compile/mesh/textures.hpp"
#include "compile/resources.hpp"

namespace daub::compile {
namespace {

/// Every asset has a camera. A scene has lights too, by which kind_of tells it apart.
std::vector<std::byte> write_plain(const Meshes& resources, std::optional<Colour> background = std::nullopt) {
    File file;
    format::Header header;
    header.surroundings.background = background.value_or(black);
    header.surroundings.flags = background ? format::Surroundings::has_background : 0;
    format::NodeRecord node;
    node.kind = Node::Kind::camera;
    header.nodes = file.append(std::array{node});
    header.cameras = file.append(
        std::array{format::CameraRecord{.half_height = 1, .near_distance = 1, .far_distance = 2}});
    write_resources(file, resources, header);
    return file.finish(header);
}

std::uint16_t unused_key(const TextureData& texture) {
    if (texture.direct.empty()) {
        return texture.shape.ramp_count;
    }
    std::vector<bool> used(1U << 16);
    for (const std::uint16_t texel : texture.direct) {
        used[texel] = true;
    }
    return static_cast<std::uint16_t>(std::find(used.begin(), used.end(), false) - used.begin());
}

} // namespace

std::vector<std::byte> compile_image(const source::Image& image, const Options& options) {
    source::Scene scene;
    scene.images = {image};
    // As a sprite's, its colours count towards a palette.
    scene.materials.emplace_back().image = 0;
    scene.nodes.emplace_back().sprite.emplace();
    TextureBank bank{scene, options};
    const AlphaUse alpha{.blends = true};
    bank.add({.alpha = alpha});
    Meshes resources = bank.finish({});
    if (bank.opacity(0, alpha) != Opacity::keyed) {
        resources.textures[0].shape.key = unused_key(resources.textures[0]);
    }
    return write_plain(resources, options.background);
}

std::vector<std::byte> compile_font(std::vector<std::byte> font) {
    return write_plain({.meshes = {}, .textures = {}, .font = std::move(font)}, Options{}.background);
}

std::vector<std::byte> compile_palette(const PaletteData& palette) {
    return write_plain({{}, {}, Encoding::indexed8, palette});
}

AssetKind kind_of(Asset asset) {
    const format::Header& file = asset.header();
    if (file.fonts.count != 0) {
        return AssetKind::font;
    }
    if (file.nodes.count != 1 || file.surroundings.sun != format::no_index) {
        return AssetKind::scene;
    }
    if (file.textures.count != 0) {
        return AssetKind::image;
    }
    return asset.palette() ? AssetKind::palette : AssetKind::scene;
}

std::span<const std::uint16_t> palette_colours(Asset asset) {
    const format::Header& file = asset.header();
    return file.palettes.count != 0 ? file[file[file.palettes][0].colours] : std::span<const std::uint16_t>{};
}

} // namespace daub::compile

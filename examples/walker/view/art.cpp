#include "walker/view/art.hpp"

#include "assets/sky.hpp"
#include "assets/sprites.hpp"
#include "assets/tiles.hpp"
#include "shell/game.hpp"

namespace walker {
namespace {

using daub::Colour;
using daub::Texture;

constexpr int tile_width = 64;
constexpr int wall_rows = 64;
constexpr int flat_rows = 32;
constexpr int tile_sheet_rows =
    first_flat_tile * wall_rows + (tile_names.size() - first_flat_tile) * flat_rows;

/// How much of a colour is left at each shade, in 256ths: 1 - (1 - t)^power, so the fog sets in gently.
constexpr std::array<int, daub::shade_levels> clearness(int power) {
    std::array<int, daub::shade_levels> curve{};
    for (int level = 0; int& share : curve) {
        int fogged = 1 << 16;
        for (int factor = 0; factor < power; ++factor) {
            fogged = fogged * (daub::shade_levels - 1 - level) / (daub::shade_levels - 1);
        }
        share = 256 - (fogged >> 8);
        ++level;
    }
    return curve;
}

/// The art keeps channels this high for what glows, which shows further into the dark.
constexpr int glowing = 246;
constexpr std::array<int, daub::shade_levels> glow_curve = clearness(5);
constexpr std::array<int, daub::shade_levels> plain_curve = [] {
    std::array<int, daub::shade_levels> curve = clearness(1);
    std::ranges::transform(curve, clearness(2), curve.begin(), [](int a, int b) { return (a + b) / 2; });
    return curve;
}();

void fade(const Texture& sheet, Colour fog, const daub::Palette* palette, std::span<daub::ShadeRamp> ramps) {
    constexpr bool is_indexed = shell::encoding == daub::Encoding::indexed8;
    const daub::Encoding encoding = sheet.shape.encoding;
    for (std::size_t index = 0; index < sheet.shape.ramp_count; ++index) {
        const std::uint16_t brightest = sheet.ramps[index].back();
        const Colour own = is_indexed ? palette->colour(static_cast<std::uint8_t>(brightest))
                                      : daub::decode(brightest, encoding);
        const auto& curve = std::max({own.red, own.green, own.blue}) >= glowing ? glow_curve : plain_curve;
        std::ranges::transform(curve, ramps[index].begin(), [&](int share) {
            const auto mix = [share](int from, int to) {
                return static_cast<std::uint8_t>(from + ((to - from) * share >> 8));
            };
            const Colour shade{mix(fog.red, own.red), mix(fog.green, own.green), mix(fog.blue, own.blue)};
            return is_indexed ? std::uint16_t{palette->index_of(shade)} : daub::encode(shade, encoding);
        });
    }
}

} // namespace

Art::Art(shell::Device& device) {
    const auto open = [&](std::span<const std::byte> bytes) {
        const std::optional<daub::Asset> asset = device.open(bytes);
        return asset ? asset->texture(0) : Texture{};
    };
    tile_sheet_ = open(assets::tiles_bytes());
    sprite_sheet_ = open(assets::sprites_bytes());
    surfaces[sky] = open(assets::sky_bytes());
    if (tile_sheet_.shape.width != tile_width || tile_sheet_.shape.height != tile_sheet_rows ||
        tile_sheet_.shape.mipmaps == 0 || tile_sheet_.shape.bits != 8 || sprite_sheet_.shape.bits != 8) {
        device.fail(
            "the sheets must have 8-bit texels, and tiles.png mipmaps and a picture for each of tile_names");
        return;
    }
    sprites = sprite_sheet_;
    sprites.ramps = sprite_ramps_.data();

    // The sheet is one tile wide, so each tile's texels lie together and can be a texture that repeats. Its
    // first mipmap follows it, and is cut up in the same way.
    const auto* texels = static_cast<const std::uint8_t*>(tile_sheet_.texels);
    for (int index = 0; index < sky; ++index) {
        const int level = index / halved;
        const int rows = index % halved < first_flat_tile ? wall_rows : flat_rows;
        Texture& texture = surfaces[static_cast<std::size_t>(index)];
        texture = {.texels = texels,
                   .ramps = tile_ramps_.data(),
                   .shape = {.width = static_cast<std::uint16_t>(tile_width >> level),
                             .height = static_cast<std::uint16_t>(rows >> level),
                             .ramp_count = tile_sheet_.shape.ramp_count,
                             .bits = 8,
                             .encoding = tile_sheet_.shape.encoding}};
        texels += texture.shape.texel_count();
    }
    surfaces[sky] = surfaces[sky].with_wrap(daub::Wrap::repeat, daub::Wrap::repeat);
}

void Art::set_fog(Colour fog, const daub::Palette* palette) {
    if (fog_ != fog) {
        fog_ = fog;
        fade(tile_sheet_, fog, palette, tile_ramps_);
        fade(sprite_sheet_, fog, palette, sprite_ramps_);
    }
}

} // namespace walker

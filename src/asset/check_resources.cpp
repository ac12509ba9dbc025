#include "asset/checker.hpp"
#include "asset/resources.hpp"

namespace daub::format {
namespace {

using enum AssetError;

/// `origin` is the record's own offset in the file.
void check_texture(Checker& checker, const Header& file, const TextureRecord& record, std::uint64_t origin) {
    const TextureShape& shape = record.shape;
    const bool paletted = record.ramps != 0;
    const int longer = std::max(shape.width, shape.height);
    if (!checker.require(
            std::min(shape.width, shape.height) >= 1 && longer <= max_texture_side &&
                shape.mipmaps < std::bit_width(static_cast<unsigned>(longer)) && shape.clamps <= 3 &&
                shape.encoding == file.encoding &&
                (paletted ? shape.bits == 4 || shape.bits == 8 : shape.bits == 16 && shape.ramp_count == 0),
            bad_texture) ||
        !checker.claim_bytes(origin + record.texels, shape.texel_bytes())) {
        return;
    }
    if (record.alphas != 0) {
        checker.claim_bytes(origin + record.alphas, shape.texel_count());
    }
    if (paletted) {
        // Textures may share their ramps, which are not read here.
        const Array<std::uint8_t> texels{static_cast<std::uint32_t>(origin + record.texels),
                                         static_cast<std::uint32_t>(shape.texel_bytes())};
        checker.require(checker.holds(origin + record.ramps, shape.ramp_count * sizeof(ShadeRamp)),
                        bad_array);
        checker.require(Texture::highest_index(file[texels], shape.bits) < shape.ramp_count, bad_texture);
    }
}

void check_palette(Checker& checker, const PaletteRecord& record) {
    const auto whole_or_empty = [&](auto array, std::size_t bytes) {
        checker.require(array.count == 0 || checker.claim(array).size_bytes() == bytes, bad_array);
    };
    checker.require(record.colours.count != 0 && (record.nearest.count == 0 || record.shades.count != 0),
                    bad_array);
    whole_or_empty(record.colours, sizeof(*Palette::colours));
    whole_or_empty(record.nearest, sizeof(*Palette::nearest));
    whole_or_empty(record.shades, sizeof(*Palette::shades));
    whole_or_empty(record.fog, sizeof(Palette::FogTable));
    for (const Array<std::uint8_t> table : {record.half, record.add, record.subtract}) {
        whole_or_empty(table, sizeof(Palette::BlendTable));
    }
}

} // namespace

[[gnu::cold]] std::span<const TextureRecord> check_resources(Checker& checker, const Header& file) {
    checker.require(file.encoding < Encoding::xrgb8888, bad_enum);
    checker.require(file.palettes.count == (file.encoding == Encoding::indexed8 ? 1 : 0), bad_array);
    for (const PaletteRecord& palette : checker.claim(file.palettes)) {
        check_palette(checker, palette);
    }
    for (const FontRecord& font : checker.claim(file.fonts)) {
        checker.claim(font.bytes);
    }
    checker.require(file.details.count == 0 || file.details.count == file.meshes.count, bad_array);
    std::uint32_t mesh = 0;
    for (const DetailRecord& detail : checker.claim(file.details)) {
        checker.require(detail.coarser == no_index ||
                            (detail.coarser > mesh && detail.coarser < file.meshes.count),
                        bad_index);
        checker.require(detail.error >= 0, bad_number);
        ++mesh;
    }
    const std::span<const TextureRecord> textures = checker.claim(file.textures);
    std::uint64_t origin = file.textures.offset;
    for (const TextureRecord& texture : textures) {
        check_texture(checker, file, texture, origin);
        origin += sizeof(texture);
    }
    return textures;
}

} // namespace daub::format

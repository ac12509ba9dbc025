#include "asset/checker.hpp"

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

} // namespace

std::span<const TextureRecord> check_resources(Checker& checker, const Header& file) {
    checker.require(file.encoding < Encoding::xrgb8888, bad_enum);
    const std::span<const TextureRecord> textures = checker.claim(file.textures);
    std::uint64_t origin = file.textures.offset;
    for (const TextureRecord& texture : textures) {
        check_texture(checker, file, texture, origin);
        origin += sizeof(texture);
    }
    return textures;
}

} // namespace daub::format

#include "asset/checker.hpp"

#include <algorithm>

namespace daub {
namespace {

using namespace format;
using enum AssetError;

AssetError check_header(std::span<const std::byte> bytes) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignment != 0) {
        return misaligned;
    }
    for (std::size_t i = 0; i < std::min(bytes.size(), magic.size()); ++i) {
        if (std::to_integer<char>(bytes[i]) != magic[i]) {
            return wrong_magic;
        }
    }
    if (bytes.size() < sizeof(Header)) {
        return truncated;
    }
    const auto& file = *reinterpret_cast<const Header*>(bytes.data());
    if (file.version != version) {
        return file.version > version ? newer_version : older_version;
    }
    return file.file_bytes < sizeof(Header) || file.file_bytes > bytes.size() ? truncated : none;
}

} // namespace

[[gnu::cold]] OpenedAsset Asset::open(std::span<const std::byte> bytes) {
    if (const AssetError error = check_header(bytes); error != none) {
        return {nullptr, error};
    }
    const auto& file = *reinterpret_cast<const Header*>(bytes.data());
    Checker checker{file};
    const std::span<const TextureRecord> textures = check_resources(checker, file);
    for (const MeshRecord& mesh : checker.claim(file.meshes)) {
        check_mesh(checker, mesh, textures);
    }
    if (checker.error() == none) {
        check_scene(checker, file);
    }
    return {checker.error() == none ? &file : nullptr, checker.error()};
}

[[gnu::cold]] OpenedAsset Asset::open(std::span<const std::byte> bytes, const PixelFormat& pixel_format) {
    OpenedAsset opened = open(bytes);
    if (opened) {
        const bool is_foreign =
            opened->texture_count() != 0 && opened->encoding() != pixel_format.texel_encoding;
        opened.missing_ =
            (opened->effects() | (is_foreign ? Effects::recoding : Effects::none)) - pixel_format.effects;
        if (is_foreign && opened->encoding() == Encoding::indexed8) {
            opened.error_ = needs_indexed8;
        } else if (any(opened.missing_)) {
            opened.error_ = missing_effect;
        }
    }
    return opened;
}

} // namespace daub

// Converted scenes (.daub), read in place from ROM or RAM.
#pragma once

#include <daub/animation.hpp>
#include <daub/colour.hpp>
#include <daub/font.hpp>
#include <daub/mesh.hpp>
#include <daub/palette.hpp>
#include <daub/pixel_format.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace daub {

enum class AssetError : std::uint8_t {
    none,
    misaligned,
    wrong_magic,
    truncated,
    older_version,
    newer_version,
    bad_array,
    bad_index,
    bad_enum,
    bad_number,
    bad_face,
    bad_tree,
    bad_texture,
    bad_track,
    bad_skin,
    missing_effect,
    needs_indexed8,
};

/// One line that names the cause, with no full stop.
const char* describe(AssetError error);

class OpenedAsset;

/// A view of validated bytes, which must outlive it and stay as they are. It is the size of a pointer.
/// An index must be less than the matching count.
class Asset {
public:
    /// Checks everything that drawing will rely on, in time linear in the size. The address must be a
    /// multiple of 4, and is best one of 32. Bytes after the asset's end are ignored.
    static OpenedAsset open(std::span<const std::byte> bytes);

    /// Also refuses an asset that this format cannot draw.
    static OpenedAsset open(std::span<const std::byte> bytes, const PixelFormat& pixel_format);

    /// What drawing a Model of it needs, with its clips playing.
    [[nodiscard]] Effects effects() const;
    /// Of its textures.
    [[nodiscard]] Encoding encoding() const;

    [[nodiscard]] std::size_t mesh_count() const;
    [[nodiscard]] Mesh mesh(std::size_t index) const;

    [[nodiscard]] std::size_t texture_count() const;
    [[nodiscard]] Texture texture(std::size_t index) const;

    /// Of an asset that was converted for indexed8, unless it was told to use that of another.
    [[nodiscard]] std::optional<Palette> palette() const;

    /// Of an asset that was converted from a font. It is checked here, so keep the result.
    [[nodiscard]] std::optional<Font> font() const;

    [[nodiscard]] std::size_t clip_count() const;
    /// Past the count, a clip with no tracks.
    [[nodiscard]] Clip clip(std::size_t index) const;
    /// The first of that name.
    [[nodiscard]] std::optional<Clip> find_clip(std::string_view name) const;

    [[nodiscard]] std::optional<Colour> background() const;

    /// One unit of the asset is 2 to this power of the source file's units.
    [[nodiscard]] int unit_exponent() const;

    /// For the library's own use.
    [[nodiscard]] const format::Header& header() const { return *header_; }

private:
    friend class OpenedAsset;
    constexpr explicit Asset(const format::Header* header) : header_{header} {}

    const format::Header* header_;
};

/// An asset, or why there is none.
class [[nodiscard]] OpenedAsset {
public:
    constexpr explicit operator bool() const { return error_ == AssetError::none; }
    constexpr Asset operator*() const { return asset_; }
    constexpr const Asset* operator->() const { return &asset_; }

    [[nodiscard]] constexpr AssetError error() const { return error_; }
    /// What a pixel format lacked.
    [[nodiscard]] constexpr Effects missing_effects() const { return missing_; }
    /// For a missing effect, it names the first.
    [[nodiscard]] const char* message() const;

private:
    friend class Asset;
    constexpr OpenedAsset(const format::Header* header, AssetError error) : asset_{header}, error_{error} {}

    Asset asset_;
    AssetError error_;
    Effects missing_ = Effects::none;
};

} // namespace daub

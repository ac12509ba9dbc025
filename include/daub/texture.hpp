#pragma once

#include <daub/colour.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace daub {

inline constexpr int shade_levels = 32;
inline constexpr int max_texture_side = 1024;

/// One palette colour, at even steps from black up to itself.
using ShadeRamp = std::array<std::uint16_t, shade_levels>;

/// For any encoding but indexed8, whose ramps come from its Palette.
constexpr ShadeRamp shade_ramp(Colour colour, Encoding encoding = Encoding::rgb565) {
    ShadeRamp ramp{};
    for (std::size_t level = 0; level < ramp.size(); ++level) {
        const auto dim = [level](std::uint8_t channel) {
            return static_cast<std::uint8_t>((channel * level + shade_levels / 2) / (shade_levels - 1));
        };
        ramp[level] = encode(Colour{dim(colour.red), dim(colour.green), dim(colour.blue)}, encoding);
    }
    return ramp;
}

enum class Wrap : std::uint8_t { repeat, clamp };

/// All that describes a texture but where it lies.
///
/// Texels run from the top row down with no padding, and a 4-bit pair has its first in the low half of the
/// byte. Each mipmap follows the level before, with half its sides, rounded down but at least 1, and starts
/// on an even texel.
struct TextureShape {
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::uint16_t key = 0;                ///< The palette index or 16-bit texel that keyed faces leave out.
    std::uint16_t ramp_count = 0;         ///< 0 for 16-bit texels.
    std::uint8_t bits = 16;               ///< Of a texel: 4 or 8 to choose a ramp, or 16 for a colour.
    std::uint8_t mipmaps = 0;             ///< Levels after the first.
    Encoding encoding = Encoding::rgb565; ///< Of 16-bit texels, or of the ramps.
    std::uint8_t clamps = 0;              ///< Bit 0 across, and bit 1 down.

    /// In all the levels.
    [[nodiscard]] constexpr std::size_t texel_count() const {
        return first_texel(mipmaps) + level_texels(mipmaps);
    }
    [[nodiscard]] constexpr std::size_t texel_bytes() const { return (texel_count() * bits + 7) / 8; }

    [[nodiscard]] constexpr int level_width(int level) const { return std::max(width >> level, 1); }
    [[nodiscard]] constexpr int level_height(int level) const { return std::max(height >> level, 1); }

    [[nodiscard]] constexpr std::size_t first_texel(int level) const {
        std::size_t first = 0;
        for (int earlier = 0; earlier < level; ++earlier) {
            first += (level_texels(earlier) + 1) & ~std::size_t{1};
        }
        return first;
    }

    /// Whether it repeats both ways with sides that are powers of two, as the fastest loops need.
    [[nodiscard]] constexpr bool is_regular() const {
        return ((width & (width - 1)) | (height & (height - 1)) | clamps) == 0;
    }

    friend constexpr bool operator==(const TextureShape&, const TextureShape&) = default;

private:
    [[nodiscard]] constexpr std::size_t level_texels(int level) const {
        return static_cast<std::size_t>(level_width(level)) * static_cast<std::size_t>(level_height(level));
    }
};

/// A view of texels that are sampled nearest. Each side is from 1 to max_texture_side. 16-bit textures are
/// the fastest to draw unlit, and paletted ones to draw lit. The functions that make one return nothing if a
/// side is not allowed, a length does not match or a texel has no ramp.
struct Texture {
    const void* texels = nullptr;
    const ShadeRamp* ramps = nullptr;     ///< Null for 16-bit texels.
    const std::uint8_t* alphas = nullptr; ///< Null, or one for each texel, for faces that blend.
    TextureShape shape;

    static constexpr std::optional<Texture> direct(std::span<const std::uint16_t> texels, std::size_t width,
                                                   Encoding encoding = Encoding::rgb565) {
        return shaped({texels.data(), nullptr, nullptr, {.encoding = encoding}}, texels.size(), width);
    }

    /// Texels that choose among `ramps`.
    static constexpr std::optional<Texture> indexed(std::span<const std::uint8_t> texels, std::size_t width,
                                                    std::span<const ShadeRamp> ramps,
                                                    Encoding encoding = Encoding::rgb565) {
        return paletted(texels, width, ramps, encoding, 8);
    }

    /// The same with two texels in each byte. The count of texels is even.
    static constexpr std::optional<Texture> indexed4(std::span<const std::uint8_t> pairs, std::size_t width,
                                                     std::span<const ShadeRamp> ramps,
                                                     Encoding encoding = Encoding::rgb565) {
        return paletted(pairs, width, ramps, encoding, 4);
    }

    [[nodiscard]] constexpr Texture with_wrap(Wrap across, Wrap down) const {
        Texture texture = *this;
        texture.shape.clamps =
            static_cast<std::uint8_t>((across == Wrap::clamp ? 1 : 0) | (down == Wrap::clamp ? 2 : 0));
        return texture;
    }

    [[nodiscard]] constexpr Texture with_key(std::uint16_t key) const {
        Texture texture = *this;
        texture.shape.key = key;
        return texture;
    }

    /// A palette swap: the same texels, with at least as many ramps in the same encoding.
    [[nodiscard]] constexpr std::optional<Texture> with_ramps(std::span<const ShadeRamp> others) const {
        return ramps != nullptr && others.size() >= shape.ramp_count
                   ? std::optional{Texture{texels, others.data(), alphas, shape}}
                   : std::nullopt;
    }

    /// 0 is clear and 255 opaque.
    [[nodiscard]] constexpr std::optional<Texture> with_alphas(std::span<const std::uint8_t> each) const {
        return each.size() == shape.texel_count() ? std::optional{Texture{texels, ramps, each.data(), shape}}
                                                  : std::nullopt;
    }

    /// What copy_to needs, at most.
    [[nodiscard]] constexpr std::size_t copy_bytes() const {
        return 4 + shape.ramp_count * sizeof(ShadeRamp) + shape.texel_bytes() +
               (alphas != nullptr ? shape.texel_count() : 0);
    }

    /// A copy of the texels, ramps and alphas in `memory`, such as fast RAM. Nothing if it does not fit.
    [[nodiscard]] std::optional<Texture> copy_to(std::span<std::byte> memory) const;

    /// The same for the ramps alone, which take 64 bytes each and are read for every pixel.
    [[nodiscard]] std::optional<Texture> copy_ramps_to(std::span<ShadeRamp> memory) const;

    friend constexpr bool operator==(const Texture&, const Texture&) = default;

private:
    static constexpr std::optional<Texture> paletted(std::span<const std::uint8_t> bytes, std::size_t width,
                                                     std::span<const ShadeRamp> ramps, Encoding encoding,
                                                     std::uint8_t bits) {
        const int highest = highest_index(bytes, bits);
        if (static_cast<std::size_t>(highest) >= ramps.size()) {
            return std::nullopt;
        }
        return shaped(
            {bytes.data(),
             ramps.data(),
             nullptr,
             {.ramp_count = static_cast<std::uint16_t>(highest + 1), .bits = bits, .encoding = encoding}},
            bytes.size() * (bits == 4 ? 2 : 1), width);
    }

    static constexpr std::optional<Texture> shaped(Texture texture, std::size_t count, std::size_t width) {
        if (width == 0 || width > max_texture_side || count == 0 || count % width != 0 ||
            count / width > max_texture_side) {
            return std::nullopt;
        }
        texture.shape.width = static_cast<std::uint16_t>(width);
        texture.shape.height = static_cast<std::uint16_t>(count / width);
        return texture;
    }

public:
    /// Of 4-bit or 8-bit texels.
    static constexpr int highest_index(std::span<const std::uint8_t> bytes, int bits) {
        int highest = 0;
        for (const int byte : bytes) {
            highest = std::max(highest, bits == 4 ? std::max(byte >> 4, byte & 15) : byte);
        }
        return highest;
    }
};

} // namespace daub

#pragma once

#include <daub/colour.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace daub {

inline constexpr int shade_levels = 32;
inline constexpr int max_texture_side = 1024;

/// One palette colour in RGB565, at even steps from black up to itself.
using ShadeRamp = std::array<std::uint16_t, shade_levels>;

constexpr ShadeRamp shade_ramp(Colour colour) {
    ShadeRamp ramp{};
    for (std::size_t level = 0; level < ramp.size(); ++level) {
        const auto dim = [level](std::uint8_t channel) {
            return static_cast<std::uint8_t>((channel * level + shade_levels / 2) / (shade_levels - 1));
        };
        ramp[level] = Colour{dim(colour.red), dim(colour.green), dim(colour.blue)}.to_rgb565();
    }
    return ramp;
}

/// A view of texels, top row first, that repeats in both directions and is sampled nearest.
/// Each side is a power of two up to max_texture_side. Direct textures are the fastest to draw unlit,
/// and indexed ones to draw lit.
struct Texture {
    const void* texels = nullptr;
    const ShadeRamp* ramps = nullptr; ///< Null for a direct texture.
    std::uint8_t width_bits = 0;
    std::uint8_t height_bits = 0;

    /// RGB565 texels. Nothing if the sides are not allowed.
    static constexpr std::optional<Texture> direct(std::span<const std::uint16_t> texels, std::size_t width) {
        return shaped(texels.data(), texels.size(), width, nullptr);
    }

    /// Texels that choose among `ramps`. Nothing if the sides are not allowed or a texel has no ramp.
    static constexpr std::optional<Texture> indexed(std::span<const std::uint8_t> texels, std::size_t width,
                                                    std::span<const ShadeRamp> ramps) {
        for (const std::uint8_t texel : texels) {
            if (texel >= ramps.size()) {
                return std::nullopt;
            }
        }
        return shaped(texels.data(), texels.size(), width, ramps.data());
    }

private:
    static constexpr std::optional<Texture> shaped(const void* texels, std::size_t count, std::size_t width,
                                                   const ShadeRamp* ramps) {
        if (!std::has_single_bit(count) || !std::has_single_bit(width) || width > count) {
            return std::nullopt;
        }
        const std::size_t height = count >> std::countr_zero(width);
        if (width > max_texture_side || height > max_texture_side) {
            return std::nullopt;
        }
        return Texture{texels, ramps, static_cast<std::uint8_t>(std::countr_zero(width)),
                       static_cast<std::uint8_t>(std::countr_zero(height))};
    }
};

} // namespace daub

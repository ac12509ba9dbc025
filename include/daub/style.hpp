#pragma once

#include <daub/material.hpp>
#include <daub/vector.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace daub {

/// Light in two steps. Where its level, from 0 to 255, is above the threshold it becomes `high`, and
/// elsewhere `low`. The edge runs through faces.
struct Toon {
    std::uint8_t threshold = 128;
    std::uint8_t high = 255;
    std::uint8_t low = 96;
};

/// Texture coordinates become u_axis x u + v_axis x v + offset. A mesh keeps coordinates that lie more than
/// 64 repeats or 8192 texels from 0 only to within whole repeats, so those can be moved but not turned or
/// scaled.
struct UvTransform {
    Vec2 offset{};
    Vec2 u_axis{1, 0};
    Vec2 v_axis{0, 1};

    friend constexpr bool operator==(const UvTransform&, const UvTransform&) = default;
};

/// Changes how one mesh looks for one draw. It is copied, but what its spans and pointers show must stay as
/// it is until the frame has been painted.
struct Style {
    Colour tint = white;
    /// Multiplies every material's. Below 255, faces that would replace are alpha-blended.
    std::uint8_t alpha = 255;
    std::optional<Blend> blend{}; ///< In place of every material's.
    UvTransform uv{};
    /// In place of the mesh's textures of the same index, where an entry has texels. For a palette swap, give
    /// the mesh's own texture with_ramps.
    std::span<const Texture> textures{};
    /// The colours and finishes of the mesh's materials of the same index come from these.
    std::span<const Material> materials{};
    /// A picture of a mirror ball, added to faces whose finish asks for it.
    const Texture* sphere_map = nullptr;
    std::optional<Toon> toon{}; ///< For lit faces.
    std::uint32_t patterns = 0; ///< See Finish::pattern.
    std::uint32_t scope = ~0U;  ///< See Lamp::scope.
};

} // namespace daub

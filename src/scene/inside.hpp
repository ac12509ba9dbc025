// What the parts of the retained layer know of a node, and a program does not.
#pragma once

#include <daub/nodes.hpp>

#include <algorithm>

namespace daub::scene {

/// A product of lengths, rounded up. Fixed::max() stands for no bound, and stays.
inline Fixed stretched(Fixed length, Fixed factor) {
    if (factor == 1 || length == Fixed::max()) {
        return length;
    }
    return detail::saturate((std::int64_t{length.raw} * factor.raw >> Fixed::fraction_bits) + 1);
}

inline Fixed saturated_sum(Fixed a, Fixed b) {
    return detail::saturate(std::int64_t{a.raw} + b.raw);
}

/// Never below the length, and at most a quarter above it.
inline Fixed length_bound(const Vec3& v) {
    const std::uint32_t x = detail::magnitude(v.x.raw);
    const std::uint32_t y = detail::magnitude(v.y.raw);
    const std::uint32_t z = detail::magnitude(v.z.raw);
    return detail::saturate((std::int64_t{x} + y + z + std::max({x, y, z}) + 1) / 2);
}

inline Fixed largest_magnitude(const Vec3& v) {
    return std::max({abs(v.x), abs(v.y), abs(v.z)});
}

struct Inside {
    static bool holds_shapes(const Node& node) { return (node.flags_ & Node::holds_shapes) != 0; }
    static bool holds_lights(const Node& node) { return (node.flags_ & Node::holds_lights) != 0; }
    static bool holds_aligned(const Node& node) { return (node.flags_ & Node::holds_aligned) != 0; }

    // Of the world transform.
    static bool is_scaled(const Node& node) { return (world_flags(node) & Node::scaled) != 0; }
    static bool is_mirrored(const Node& node) { return (world_flags(node) & Node::mirrored) != 0; }

    static void reshape(Node& node, Fixed reach) { node.reshape(reach); }

    /// Round all that is at or under the node. Nothing if that is unbounded.
    static std::optional<Sphere> world_extent(const Node& node);

    /// Round the vertices that a bone moves. The posed mesh lies within the hull of these.
    static Sphere bone_extent(const DeformedNode& node, std::size_t index) {
        const Node& bone = *node.bones()[index];
        const Vec3 origin = bone.world().origin;
        return {origin, stretched(node.deformation().reaches[index], bone.stretch_)};
    }

private:
    static unsigned world_flags(const Node& node) {
        static_cast<void>(node.world());
        return node.flags_;
    }

    static void refresh_extents(const Node& top);
    static void measure(const Node& node);
    static Sphere in_parent(const Node& node);
};

/// How a mesh node is drawn, before the tints and alphas of the tree.
Style style_of(const MeshNode& node);

/// How many pixels one unit of a sprite's size covers, at a distance along the view.
Fixed sprite_pixels(SpriteSize size, const Camera& camera, Size picture, Fixed distance);

/// From +x towards +y.
inline Vec2 turned(Vec2 v, Angle angle) {
    const Fixed s = sin(angle);
    const Fixed c = cos(angle);
    return {v.x * c - v.y * s, v.x * s + v.y * c};
}

} // namespace daub::scene

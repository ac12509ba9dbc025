// What lies along a ray or within a shape, in a tree of nodes. Everything is in the world's space.
// Nodes that are not pickable are passed over with all below them. Visibility plays no part.
#pragma once

#include <daub/nodes.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace daub {

struct Ray {
    Vec3 origin{};
    Vec3 direction{0, 0, -1}; ///< Of any length but 0.
    Fixed reach = Fixed::max();
};

/// From the near plane to the far one, through a point in pixels from the picture's top left corner.
Ray ray_through(const Camera& camera, Size picture, Vec2 pixel);

struct Hit {
    Node* node = nullptr;
    Fixed distance = 0; ///< From the ray's origin.
    Vec3 point{};
    Vec3 normal{}; ///< Of unit length: the face's own, or its corners' if it is smoothly lit.
    Vec2 uv{};
    std::uint32_t face = 0; ///< An index into the mesh's faces.
    /// There was no room to pose this deformed mesh, so the box round its bones stood for it.
    bool approximate = false;
};

struct PickOptions {
    std::uint32_t scope = ~0U;
    /// Room for the greatest DeformedNode::pose_bytes, and 3 more if it is not on a multiple of 4.
    std::span<std::byte> scratch{};
};

/// The nearest front face of a mesh at or under `top`.
std::optional<Hit> pick(Node& top, const Ray& ray, const PickOptions& options = {});

/// The same along ray_through, with sprites too, but for their keyed and clear texels.
std::optional<Hit> pick(Node& top, const Camera& camera, Size picture, Vec2 pixel,
                        const PickOptions& options = {});

/// Round the meshes at or under `top`, pickable or not. Nothing if there are none.
std::optional<Box> world_bounds(const Node& top);

/// The first mesh at or under `top` whose bounds the shape overlaps, or null. To find them all, pass each
/// result back as `after`.
MeshNode* find_overlap(Node& top, const Sphere& sphere, std::uint32_t scope = ~0U,
                       const Node* after = nullptr);
MeshNode* find_overlap(Node& top, const OrientedBox& box, std::uint32_t scope = ~0U,
                       const Node* after = nullptr);

} // namespace daub

#include "scene/search.hpp"

#include <daub/picking.hpp>

namespace daub {
namespace {

template <class Shape>
MeshNode* find_mesh(Node& top, const Shape& shape, const Box& round_shape, std::uint32_t scope,
                    const Node* after) {
    Node* const found = scene::search(
        top, after != nullptr ? after->next(top) : &top, scope,
        [&](const Sphere& extent) {
            // A mesh's box can stick out of its sphere, by less than this.
            return overlaps(round_shape, Sphere{extent.centre, scene::stretched(extent.radius, 1.75_fx)});
        },
        [&](const Node& node) {
            const auto* const mesh = node.as<MeshNode>();
            if (mesh == nullptr || mesh->mesh().face_count == 0) {
                return false;
            }
            const OrientedBox bounds = scene::bounds_of(*mesh);
            return overlaps(box_round(bounds), round_shape) && overlaps(bounds, shape);
        });
    return static_cast<MeshNode*>(found);
}

Box box_round(const Sphere& sphere) {
    return {sphere.centre, {sphere.radius, sphere.radius, sphere.radius}};
}

} // namespace

OrientedBox scene::bounds_of(const MeshNode& node) {
    const auto* const deformed = node.as<DeformedNode>();
    if (deformed == nullptr || deformed->bones().empty()) {
        return {node.mesh().bounds, node.world()};
    }
    Box bounds = box_round(Inside::bone_extent(*deformed, 0));
    for (std::size_t bone = 1; bone < deformed->bones().size(); ++bone) {
        bounds = box_round(bounds, box_round(Inside::bone_extent(*deformed, bone)));
    }
    return {bounds, {}};
}

std::optional<Box> world_bounds(const Node& top) {
    std::optional<Box> bounds;
    for (const Node* node = &top; node != nullptr; node = node->next(top)) {
        if (const auto* const mesh = node->as<MeshNode>(); mesh != nullptr && mesh->mesh().face_count != 0) {
            const Box own = box_round(scene::bounds_of(*mesh));
            bounds = bounds ? box_round(*bounds, own) : own;
        }
    }
    return bounds;
}

MeshNode* find_overlap(Node& top, const Sphere& sphere, std::uint32_t scope, const Node* after) {
    return find_mesh(top, sphere, box_round(sphere), scope, after);
}

MeshNode* find_overlap(Node& top, const OrientedBox& box, std::uint32_t scope, const Node* after) {
    return find_mesh(top, box, box_round(box), scope, after);
}

} // namespace daub

#include "scene/align.hpp"

#include "scene/inside.hpp"
#include "scene/rotation.hpp"

namespace daub {
namespace {

using scene::Inside;

/// A unit vector in the parent's space, or zero if there is no aim.
Vec3 direction_of(const Aim& aim, const Node& node, const Transform& camera_pose,
                  const Transform& to_parent) {
    if (aim.target == Aim::Target::none) {
        return {};
    }
    const Transform& reference = aim.node != nullptr ? aim.node->world() : camera_pose;
    Vec3 towards = reference.z_axis;
    if (aim.target == Aim::Target::origin) {
        const Node* const parent = node.parent();
        towards = reference.origin -
                  (parent != nullptr ? parent->world() * node.translation() : node.translation());
    } else if (aim.target != Aim::Target::z_axis) {
        towards = aim.target == Aim::Target::x_axis ? reference.x_axis : reference.y_axis;
    }
    return normalized(to_parent.rotate(normalized(towards)));
}

/// The shortest turn of +Z onto a unit vector; about Y if they are opposite.
Quaternion turn_of_z(const Vec3& to) {
    if (to.z >= 0) {
        return normalized(Quaternion{-to.y, to.x, 0, 1 + to.z});
    }
    // The same, scaled so that nothing cancels near -Z.
    const Vec2 across{to.x, to.y};
    const Vec2 way = (across != Vec2{} ? normalized(across) : Vec2{1, 0}) * (1 - to.z);
    return normalized(Quaternion{-way.y, way.x, 0, length(across)});
}

Quaternion turn_of_y(const Vec3& to) {
    const Quaternion turn = turn_of_z({to.z, to.x, to.y});
    return {turn.y, turn.z, turn.x, turn.w};
}

Transform world_to_parent(const Node& node) {
    if (node.parent() == nullptr) {
        return {};
    }
    Transform axes = node.parent()->world();
    axes.origin = {};
    return Inside::is_scaled(*node.parent()) ? inverse(axes).value_or(Transform{}) : rigid_inverse(axes);
}

} // namespace

void scene::align_one(Node& node, const Transform& camera_pose) {
    const Alignment* const alignment = node.alignment();
    if (alignment == nullptr) {
        return;
    }
    const Transform to_parent = world_to_parent(node);
    const Vec3 z = direction_of(alignment->z, node, camera_pose, to_parent);
    Vec3 y = direction_of(alignment->y, node, camera_pose, to_parent);
    if (alignment->upright && y == Vec3{}) {
        y = {0, 1, 0};
    }
    if (const Vec3 side = cross(y, z); largest_magnitude(side).raw > 8) {
        const Vec3 x = normalized(side);
        node.set_rotation(
            rotation_of(alignment->upright ? Transform{x, y, cross(x, y)} : Transform{x, cross(z, x), z}));
    } else if (z != Vec3{} && !alignment->upright) {
        node.set_rotation(turn_of_z(z));
    } else if (y != Vec3{}) {
        node.set_rotation(turn_of_y(y));
    }
}

void align(Node& top, const Transform& camera_pose) {
    for (Node* node = &top; node != nullptr;) {
        scene::align_one(*node, camera_pose);
        node = Inside::holds_aligned(*node) ? node->next(top) : node->next_outside(top);
    }
}

} // namespace daub

// What picking and the search for overlaps share.
#pragma once

#include "scene/inside.hpp"

namespace daub::scene {

/// A mesh's own bounds or, if it deforms, the box round its bones.
OrientedBox bounds_of(const MeshNode& node);

/// The first pickable node in scope, from `node` on, that `accept` takes. A branch is entered only if
/// `may_reach` takes its extent.
template <class MayReach, class Accept>
Node* search(Node& top, Node* node, std::uint32_t scope, MayReach may_reach, Accept accept) {
    while (node != nullptr) {
        bool enter = node->pickable && Inside::holds_shapes(*node);
        if (enter && node != &top && node->first_child() != nullptr) {
            const std::optional<Sphere> extent = Inside::world_extent(*node);
            enter = !extent || may_reach(*extent);
        }
        if (enter && (node->scope & scope) != 0 && accept(*node)) {
            break;
        }
        node = enter ? node->next(top) : node->next_outside(top);
    }
    return node;
}

} // namespace daub::scene

#pragma once

#include "compile/mesh.hpp"
#include "compile/mesh/polygon.hpp"

namespace daub::compile {

/// A daub::Branch and all below it, other than bounds.
struct Tree {
    Branch::Kind kind = Branch::Kind::ordered;
    Plane plane;
    std::vector<Tree> children; ///< Two, or none in a leaf.
    Polygons polygons;

    template <class Visit>
    void for_each_leaf(Visit visit) {
        if (children.empty()) {
            visit(*this);
        }
        for (Tree& child : children) {
            child.for_each_leaf(visit);
        }
    }
};

/// Takes the share of the work that is done.
using Progress = std::function<void(double)>;

enum class Ordering : std::uint8_t {
    exact,
    cheapest, ///< Depth keys may serve where they save many cuts and no fault shows.
};

/// Finds an order that is right for every eye, cutting as few polygons as it can. With none, it is one leaf.
Tree build_tree(Polygons polygons, std::span<const TextureData> textures, Ordering ordering,
                const Progress& progress);

} // namespace daub::compile

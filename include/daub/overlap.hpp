// Overlap tests for game code. Shapes that touch overlap.
#pragma once

#include <daub/mesh.hpp>
#include <daub/transform.hpp>

namespace daub {

struct Sphere {
    Vec3 centre{};
    Fixed radius = 0;
};

/// A box in some space of its own, such as a mesh's bounds and its node's world transform.
struct OrientedBox {
    Box box;
    Transform to_world;
};

bool overlaps(const Sphere& a, const Sphere& b);
bool overlaps(const Box& a, const Box& b);
bool overlaps(const Box& box, const Sphere& sphere);
bool overlaps(const OrientedBox& a, const OrientedBox& b);

/// The box's axes must be square to each other.
bool overlaps(const OrientedBox& box, const Sphere& sphere);

/// The least axis-aligned box that holds the shapes.
Box box_round(const OrientedBox& box);
Box box_round(const Box& a, const Box& b);

} // namespace daub

// What is common to meshes that are built and those that are made of primitives.
#pragma once

#include "geometry/view.hpp"
#include <daub/mesh.hpp>

#include <span>

namespace daub::geometry {

/// As in Attributes.
using SmallNormal = std::array<std::int8_t, 3>;

SmallNormal small_normal(const Longs& direction);

/// From a unit in Q30.
Normal face_normal(const Ints& unit_normal);

/// Of a counter-clockwise triangle.
Normal face_normal(const Vec3& a, const Vec3& b, const Vec3& c);

template <class Component>
std::array<Component, 3> opposite(const std::array<Component, 3>& normal) {
    return {static_cast<Component>(-normal[0]), static_cast<Component>(-normal[1]),
            static_cast<Component>(-normal[2])};
}

/// Sets the mesh's bounds and radius from at least one position.
void measure(std::span<const Vec3> positions, Mesh& mesh);

/// Adds one of the mesh's materials to its effects, encodings and has_opaque_faces.
void count_material(const Material& material, Mesh& mesh);

} // namespace daub::geometry

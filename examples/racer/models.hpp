// Cars, roadside things and lengths of road.
//
// A built mesh sorts its faces by depth, which is always right if it is convex, while the order between
// meshes is exact. So a model here is a few convex parts, each drawn on its own.
#pragma once

#include "racer/course.hpp"
#include <daub/daub.hpp>

namespace racer {

/// A mesh with its storage.
template <std::size_t Faces, std::size_t Looks = 2>
struct Part {
    daub::MeshBuffer<Faces, Looks> builder;
    daub::Mesh mesh;

    /// Replaces the mesh with what `add(builder)` makes.
    void build(auto add) {
        builder.clear();
        add(builder);
        mesh = builder.mesh();
    }
};

using Segment = Part<14, 3>;

/// The road and the land beside it. The segment starts at z = 0.
void build_segment(Segment& part, std::uint32_t segment);

/// Each stands on the origin and faces -Z.
struct Models {
    Models();

    /// Whether every shape found room in its buffer.
    [[nodiscard]] bool complete() const;

    std::array<Part<6>, 4> bodies; ///< The first has the player's colour.
    std::array<Part<6>, 4> cabins;
    Part<24> wheel; ///< About the Y axis.
    std::array<daub::Transform, 4> wheel_poses;
    Part<4> trunk;
    Part<12> crown;
    Part<6> house;
    Part<6> roof;
};

} // namespace racer

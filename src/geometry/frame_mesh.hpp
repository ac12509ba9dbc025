#pragma once

#include "geometry/mesh_parts.hpp"
#include "geometry/primitives.hpp"

namespace daub::geometry {

/// A mesh of one material that is written into a frame's memory. Its faces are never culled.
class FrameMesh {
public:
    struct Counts {
        std::size_t faces;
        std::size_t corners; ///< Over all faces.
        std::size_t attributes;
    };

    /// `tint` is what the corners need. `texture` may be null.
    FrameMesh(const Submission& submission, Lighting lighting, Tint tint, const Texture* texture);

    [[nodiscard]] bool has_attributes() const { return material_.has_attributes(); }

    /// False, with the loss counted, if there is no room or the counts are too high.
    bool reserve(const Counts& most, std::size_t positions);

    /// Room for as many as were reserved.
    [[nodiscard]] Vec3* positions() { return positions_; }

    /// Gives the index of the first. The look's colour is multiplied in, and whole repeats are taken off.
    /// False if they span too much of the texture.
    bool add_attributes(std::span<Attributes> corners, std::uint16_t& first);

    /// Counter-clockwise as it will be seen.
    void add_face(std::span<const std::uint16_t> positions, std::span<const std::uint16_t> attributes,
                  const Normal& normal = {});

    /// Measures and places the first positions. Null if they are out of view.
    Object* place(std::size_t position_count, const Transform& to_world);

    /// After place, with the faces that have been added.
    void queue();

private:
    const Submission& submission_;
    const Texture* texture_;
    Material material_;
    Mesh mesh_;
    Vec3* positions_ = nullptr;
    Attributes* attributes_ = nullptr;
    std::uint16_t* indices_ = nullptr;
    Face* faces_ = nullptr;
    Counts used_{};
    UnsetObject object_;
};

} // namespace daub::geometry

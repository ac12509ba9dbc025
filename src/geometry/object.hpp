#pragma once

#include "geometry/projection.hpp"
#include <daub/renderer.hpp>

namespace daub::geometry {

/// The eye in a mesh's own space, for telling which side of a plane it is on.
struct Eye {
    Ints position;
    int shift; ///< The position is this many bits too small; 31 makes it a direction.

    template <class Plane>
    [[gnu::always_inline]] [[nodiscard]] bool in_front_of(const Plane& plane) const {
        return isa::dot_word_halves(position.x, position.y, position.z, plane.normal) > plane.offset >> shift;
    }
};

/// The light in a mesh's own space.
struct Sun {
    Ints direction; ///< View::to_sun; in the world's own axes if the mesh is distorted.
    std::int32_t ambient;
    bool distorted; ///< By uneven scale or shear, so that normals have to be carried into the world.
    std::array<Normal, 3> normal_axes;

    /// For a normal in which 1 is 2^15.
    [[gnu::always_inline]] [[nodiscard]] std::int32_t brightness(Ints normal) const {
        if (distorted) [[unlikely]] {
            normal = to_world(normal);
        }
        const std::int32_t lit =
            (normal.x * direction.x + normal.y * direction.y + normal.z * direction.z) >> 15;
        return std::min(ambient + std::max<std::int32_t>(lit, 0), raster::full_brightness);
    }

    [[nodiscard]] Ints to_world(Ints normal) const;
};

/// A mesh's bounds in the world. Lengths are in Q14 and measured from the eye.
struct Volume {
    Ints centre;
    std::int32_t radius;
    std::array<Ints, 3> axes; ///< The transform's, in Q16.
};

/// A queued mesh.
struct Object {
    raster::Rect rect;   ///< In the whole picture.
    std::int32_t near_z; ///< In view units, and within the view.
    std::int32_t far_z;
    DrawOptions options;
    bool mirrored;
    /// Painted front to back through the coverage, rather than back to front over everything.
    bool backdrop;
    Eye eye;
    Projection projection;
    Mesh mesh;
    Sun sun;
    Volume volume;
};

enum class Placing : std::uint8_t { in_view, out_of_view, out_of_range };

/// Fills in `object` if the mesh is in view.
Placing place(const View& view, const Window& picture, const Mesh& mesh, const Transform& to_world,
              const DrawOptions& options, Object& object);

} // namespace daub::geometry

// Which side of one face's plane another lies on, and where on the screen two planes cross.
#pragma once

#include "geometry/object.hpp"
#include "raster/rasterizer.hpp"

namespace daub::geometry {

/// A plane in clip space. Heights above it are dot_high(normal, point) + offset.
struct ClipPlane {
    Ints normal;         ///< 29 bits; points to the side that the eye is on.
    std::int32_t offset; ///< For points in view units.
};

/// A face's corners in clip space, in its mesh's units. Few faces need them, so they are found on demand.
class ClipCorners {
public:
    void set(const Object& object, const Vec3* positions, const std::uint16_t* indices, int count) {
        object_ = &object;
        positions_ = positions;
        indices_ = indices;
        count_ = count;
    }

    /// In the order of the polygon on screen.
    std::span<const Ints> points();

    /// Raised by the object's depth bias.
    ClipPlane plane(const View& view);

private:
    const Object* object_;
    const Vec3* positions_;
    const std::uint16_t* indices_; ///< Null once the points have been found.
    int count_;
    std::array<Ints, max_face_corners> points_;
};

enum class Side : std::uint8_t { in_front, behind, across };

/// A plane in the units of one object.
struct Divider {
    /// For a face of `owner` that comes as near as `near_z`.
    static Divider of(const View& view, const ClipPlane& plane, const Object& owner, std::int32_t near_z,
                      const Object& object);

    /// The bounds are of dot_high(normal, point).
    [[nodiscard]] Side side_of(std::int32_t lowest, std::int32_t highest) const;
    [[nodiscard]] Side side_of(const ClipBox& box) const;
    [[nodiscard]] Side side_of(std::span<const Ints> points) const;

    Ints normal;
    std::int32_t offset;
    std::int32_t slack; ///< Heights up to this lie in the plane.
    Side in_plane;
};

/// The straight line of the screen on which two planes cross, in the units of a raster::Row.
struct Crossing {
    /// Starting on the window's row `top`.
    static Crossing of(const View& view, const Window& window, const ClipPlane& occluder,
                       const ClipPlane& face, std::int32_t top);

    /// Where the face lies from the occluder throughout a rectangle that starts on the line's row.
    [[nodiscard]] Side side_in(const raster::Rect& rect) const;

    /// Cuts rows, from the line's own on, to the part on the occluder's side.
    void trim(const raster::Rows& rows) const;

    std::int32_t top;
    std::int64_t x;
    std::int64_t step;
    bool occluder_on_right; ///< Of the line; that is where it is the nearer.
};

/// Depths that differ by less than this may be the same but for rounding.
inline std::int32_t depth_slack(std::int32_t z) {
    return (std::abs(z) >> 12) + 64;
}

} // namespace daub::geometry

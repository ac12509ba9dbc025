#pragma once

#include "geometry/triple.hpp"
#include <daub/mesh.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace daub::geometry {

/// A corner of a face that is being built.
struct BuiltCorner {
    Vec3 position;
    Vec2 uv;
    Colour colour;
    std::array<std::int8_t, 3> normal; ///< As in Attributes; zero stands for the face's own.
    std::uint8_t alpha;
};

/// Measures a polygon of 3 to max_face_corners corners, as accurately at any size. They must outlive it.
class FaceShape {
public:
    using Triangle = std::array<std::uint8_t, 3>;

    struct Triangles {
        std::array<Triangle, max_face_corners - 2> corners;
        std::size_t count;
    };

    explicit FaceShape(std::span<const BuiltCorner> corners);

    /// If it has none, nothing else may be asked.
    [[nodiscard]] bool has_area() const { return unit_.x != 0 || unit_.y != 0 || unit_.z != 0; }

    /// A face with only its normal and offset set.
    [[nodiscard]] Face plane() const;

    /// Whether it is flat and convex, and any light leaves its corners' values on a plane.
    [[nodiscard]] bool can_stay_whole() const;

    /// Triangles that cover it and have no corners but its own. A convex quad is cut from its first corner.
    [[nodiscard]] Triangles triangles() const;

private:
    /// Twice the area of three corners as seen along the normal's main axis; positive if they turn as the
    /// polygon does.
    [[nodiscard]] std::int64_t area(std::size_t a, std::size_t b, std::size_t c) const;

    [[nodiscard]] bool is_flat() const;
    [[nodiscard]] bool is_convex() const;
    [[nodiscard]] bool is_linear() const;

    std::span<const BuiltCorner> corners_;
    std::array<Ints, max_face_corners> offsets_; ///< From the first corner, cut down to at most 29 bits.
    std::int32_t size_ = 0;                      ///< Within a factor of two of their largest component.
    Ints unit_{};                                ///< Q30.
    std::int32_t Ints::*across_ = &Ints::x;
    std::int32_t Ints::*up_ = &Ints::y;
};

} // namespace daub::geometry

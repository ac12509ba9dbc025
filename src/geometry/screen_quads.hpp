#pragma once

#include "geometry/frame_mesh.hpp"

namespace daub::geometry {

/// Makes points, lines and sprites as quads in the camera's own space, where x is right, y up and z behind.
class ScreenQuads {
public:
    /// In 2^-16 of a pixel, right and up.
    struct Offset {
        std::int64_t x;
        std::int64_t y;
    };

    ScreenQuads(const QueuedPass& pass, const Transform& to_world, FrameMesh& mesh);

    bool reserve(std::size_t quads, std::size_t attributes) {
        return mesh_.reserve({quads, 4 * quads, attributes}, 4 * quads);
    }

    /// Each takes the index of its first attributes: one for a point, and for a sprite four that
    /// run counter-clockwise from its bottom left.
    void add_point(const Vec3& position, std::uint16_t attributes);
    /// `ends` are the line's attributes, which are cut with it.
    void add_line(const Vec3& from, const Vec3& to, std::array<Attributes, 2> ends, bool has_last_pixel);
    void add_sprite(const Sprite& sprite, SpriteSize size, std::uint16_t attributes);

    /// `never_cross` promises that each quad has one depth.
    void queue(bool never_cross);

private:
    [[nodiscard]] Vec3 in_camera(const Vec3& position) const;
    [[nodiscard]] bool is_in_range(const Vec3& point) const;
    /// A pixel's side at a depth, in 2^-32 of a unit.
    [[nodiscard]] std::int64_t pixel_size(Fixed depth) const;
    /// From the picture's bottom left corner.
    [[nodiscard]] Offset on_screen(const Vec3& point) const;
    [[nodiscard]] Vec3 moved(const Vec3& point, const Offset& offset) const;
    void add_rectangle(const Vec3& centre, Vec2 size, const std::array<std::uint16_t, 4>& attributes);
    void add_quad(const std::array<Vec3, 4>& corners, const std::array<std::uint16_t, 4>& attributes);

    const QueuedPass& pass_;
    const Transform& to_world_;
    FrameMesh& mesh_;
    Fixed scale_;
    Fixed near_;
    std::int64_t pixel_at_one_; ///< pixel_size at a depth of 1.
    std::uint16_t position_count_ = 0;
};

} // namespace daub::geometry

#pragma once

#include "geometry/veil.hpp"

namespace daub::geometry {

/// What is left of a veil's face after its cuts, in the clip space of its object.
class VeilOutline {
public:
    VeilOutline(const View& view, const Veil& veil);

    /// Where this lies from the plane of another.
    [[nodiscard]] Side side_of(const VeilOutline& other) const;

    /// On the screen, by more than the rounding of a shared edge.
    [[nodiscard]] bool overlaps(const VeilOutline& other) const {
        return !has_edge_before(other) && !other.has_edge_before(*this);
    }

private:
    [[nodiscard]] std::span<const Ints> points() const { return std::span{points_}.first(count_); }
    [[nodiscard]] Ints sight_line(const Ints& point) const;
    void keep_side(const Divider& divider, bool in_front);
    [[nodiscard]] bool has_edge_before(const VeilOutline& other) const;

    const View& view_;
    const Veil& veil_;
    ClipPlane plane_;
    std::size_t count_;
    std::array<Ints, max_face_corners + Veil::most_cuts> points_;
};

} // namespace daub::geometry

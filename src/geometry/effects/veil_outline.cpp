#include "geometry/effects/veil_outline.hpp"

namespace daub::geometry {

VeilOutline::VeilOutline(const View& view, const Veil& veil) : view_{view}, veil_{veil} {
    ClipCorners corners;
    veil.find_corners(corners);
    plane_ = corners.plane(view);
    count_ = corners.points().size();
    std::ranges::copy(corners.points(), points_.begin());
    for (std::size_t i = 0; i != veil.cut_count; ++i) {
        const Veil& cutter = *veil.cutters[i];
        cutter.find_corners(corners);
        keep_side(Divider::of(view, corners.plane(view), *cutter.object, cutter.near_z, *veil.object),
                  veil.is_in_front_of_cutter(i));
    }
}

void VeilOutline::keep_side(const Divider& divider, bool in_front) {
    const auto height = [&](const Ints& point) {
        const std::int64_t above = std::int64_t{dot_high(divider.normal, point)} + divider.offset;
        return in_front ? above : -above;
    };
    const auto old = points_;
    const std::size_t old_count = std::exchange(count_, 0);
    // Only a face that is not convex could gain more than one corner.
    const auto add = [&](const Ints& point) {
        if (count_ != points_.size()) {
            points_[count_++] = point;
        }
    };
    for (std::size_t i = 0; i != old_count; ++i) {
        const Ints& from = old[i];
        const Ints& to = old[i + 1 != old_count ? i + 1 : 0];
        const std::int64_t start = height(from);
        const std::int64_t end = height(to);
        if (start >= 0) {
            add(from);
        }
        if ((start ^ end) < 0) {
            const auto share =
                static_cast<std::int32_t>(quotient(std::abs(start), std::abs(start - end), 29));
            add(from + narrow((times(to, share) - times(from, share)) >> 29));
        }
    }
}

Side VeilOutline::side_of(const VeilOutline& other) const {
    Divider divider =
        Divider::of(view_, other.plane_, *other.veil_.object, other.veil_.near_z, *veil_.object);
    if (veil_.object == other.veil_.object) {
        divider.in_plane = veil_.face > other.veil_.face ? Side::in_front : Side::behind;
    }
    return divider.side_of(points());
}

/// Of any length, and halved so that products of two cannot overflow.
Ints VeilOutline::sight_line(const Ints& point) const {
    return Ints{point.x, point.y, veil_.object->projection.w(point)} >> 1;
}

/// Whether all of another lies outside one of the edges, as the eye sees them.
bool VeilOutline::has_edge_before(const VeilOutline& other) const {
    for (std::size_t i = 0; i != count_; ++i) {
        const Ints outwards =
            with_bits(cross(sight_line(points_[i]), sight_line(points_[i + 1 != count_ ? i + 1 : 0])), 29);
        const auto is_outside = [&](const Ints& point) {
            const Ints line = other.sight_line(point);
            return dot_high(outwards, line) > -2 - (std::abs(line.z) >> 19);
        };
        // An edge that has shrunk to a few units points anywhere.
        const Ints way = points_[i + 1 != count_ ? i + 1 : 0] - points_[i];
        if (magnitude_bits(way) > 64 && std::ranges::all_of(other.points(), is_outside)) {
            return true;
        }
    }
    return count_ < 3;
}

} // namespace daub::geometry

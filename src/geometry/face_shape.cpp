#include "geometry/face_shape.hpp"

#include "geometry/mesh_parts.hpp"

#include <algorithm>
#include <numeric>

namespace daub::geometry {
namespace {

constexpr int weight_bits = 24;

/// A corner's place among three others: the shares of the second and third.
struct Blend {
    std::array<const BuiltCorner*, 3> of;
    std::int64_t second;
    std::int64_t third;

    /// Whether the three corners' values predict this one's, to within `rounding` and 2^-12 of their spread.
    template <class Value>
    [[nodiscard]] bool predicts(const BuiltCorner& corner, std::int64_t rounding, Value value) const {
        const std::int64_t first = value(*of[0]);
        const std::int64_t to_second = value(*of[1]) - first;
        const std::int64_t to_third = value(*of[2]) - first;
        const std::int64_t error =
            to_second * second + to_third * third - ((value(corner) - first) << weight_bits);
        const std::int64_t spread = std::max(std::abs(to_second), std::abs(to_third));
        return std::abs(error) <= (rounding << weight_bits) + (spread << (weight_bits - 12));
    }
};

bool shaded_alike(const BuiltCorner& a, const BuiltCorner& b) {
    return a.colour == b.colour && a.normal == b.normal;
}

} // namespace

FaceShape::FaceShape(std::span<const BuiltCorner> corners) : corners_{corners} {
    const auto from_first = [&](const BuiltCorner& corner) {
        return widen(raw(corner.position)) - widen(raw(corners[0].position));
    };
    std::uint64_t largest = 0;
    for (const BuiltCorner& corner : corners) {
        largest |= magnitude_bits(from_first(corner));
    }
    const int excess = std::max(bit_width(largest) - 29, 0);
    size_ = static_cast<std::int32_t>(largest >> excess);

    Longs sum{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        offsets_[i] = narrow(from_first(corners[i]) >> excess);
        if (i >= 2) {
            sum = sum + cross(offsets_[i - 1], offsets_[i]);
        }
    }
    const auto [x, y, z] = unit_ = unit(sum);

    std::int32_t towards_viewer = z;
    if (std::abs(x) > std::max(std::abs(y), std::abs(z))) {
        across_ = &Ints::y, up_ = &Ints::z, towards_viewer = x;
    } else if (std::abs(y) > std::abs(z)) {
        across_ = &Ints::z, up_ = &Ints::x, towards_viewer = y;
    }
    if (towards_viewer < 0) {
        std::swap(across_, up_);
    }
}

Face FaceShape::plane() const {
    Face face{.normal = face_normal(unit_)};
    // The rounded normal tilts the plane a little. Halfway between the corners, that matters least.
    std::int32_t lowest = plane_height(face.normal, corners_[0].position);
    std::int32_t highest = lowest;
    for (const BuiltCorner& corner : corners_.subspan(1)) {
        const std::int32_t height = plane_height(face.normal, corner.position);
        lowest = std::min(lowest, height);
        highest = std::max(highest, height);
    }
    face.offset = std::midpoint(lowest, highest);
    return face;
}

std::int64_t FaceShape::area(std::size_t a, std::size_t b, std::size_t c) const {
    const Ints to_b = offsets_[b] - offsets_[a];
    const Ints to_c = offsets_[c] - offsets_[a];
    return std::int64_t{to_b.*across_} * to_c.*up_ - std::int64_t{to_b.*up_} * to_c.*across_;
}

bool FaceShape::can_stay_whole() const {
    return corners_.size() == 3 || (is_flat() && is_convex() && is_linear());
}

bool FaceShape::is_flat() const {
    // Room for the rounding of positions that have been through a transform.
    const std::int64_t tolerance = std::int64_t{2 + (size_ >> 14)} << 30;
    return std::ranges::all_of(std::span{offsets_}.first(corners_.size()),
                               [&](const Ints& offset) { return std::abs(dot(offset, unit_)) <= tolerance; });
}

bool FaceShape::is_convex() const {
    // Every corner is tried against every edge, because a star also turns the same way throughout.
    const std::size_t count = corners_.size();
    for (std::size_t from = count - 1, to = 0; to < count; from = to++) {
        for (std::size_t other = 0; other < count; ++other) {
            if (other != from && other != to && area(from, to, other) < 0) {
                return false;
            }
        }
    }
    return true;
}

bool FaceShape::is_linear() const {
    // Light is no linear function of normals. It is sure to give a plane only if there are just two
    // kinds of corner, on two parallel lines, as round a cylinder.
    const BuiltCorner& first = corners_[0];
    const bool curved = std::ranges::any_of(
        corners_, [&](const BuiltCorner& corner) { return corner.normal != first.normal; });
    const auto is_other = [&](const BuiltCorner& corner) { return !shaded_alike(corner, first); };
    const auto other = std::ranges::find_if(corners_, is_other);
    if (curved && std::ranges::any_of(corners_, [&](const BuiltCorner& corner) {
            return is_other(corner) && !shaded_alike(corner, *other);
        })) {
        return false;
    }

    std::size_t b = 1;
    std::size_t c = 2;
    std::int64_t whole = 0;
    for (std::size_t i = 1; i < corners_.size(); ++i) {
        for (std::size_t j = i + 1; j < corners_.size(); ++j) {
            if (const std::int64_t size = area(0, i, j); size > whole) {
                whole = size, b = i, c = j;
            }
        }
    }
    for (std::size_t i = 1; i < corners_.size(); ++i) {
        if (i == b || i == c) {
            continue;
        }
        const Blend blend{{&first, &corners_[b], &corners_[c]},
                          quotient(area(0, i, c), whole, weight_bits),
                          quotient(area(0, b, i), whole, weight_bits)};
        const BuiltCorner& corner = corners_[i];
        if (!blend.predicts(corner, 2, [](const BuiltCorner& at) { return at.uv.x.raw; }) ||
            !blend.predicts(corner, 2, [](const BuiltCorner& at) { return at.uv.y.raw; }) ||
            !blend.predicts(corner, 1, [](const BuiltCorner& at) { return at.colour.red; }) ||
            !blend.predicts(corner, 1, [](const BuiltCorner& at) { return at.colour.green; }) ||
            !blend.predicts(corner, 1, [](const BuiltCorner& at) { return at.colour.blue; }) ||
            !blend.predicts(corner, 1, [](const BuiltCorner& at) { return at.alpha; }) ||
            (curved &&
             !blend.predicts(corner, 1, [&](const BuiltCorner& at) { return is_other(at) ? 255 : 0; }))) {
            return false;
        }
    }
    return true;
}

FaceShape::Triangles FaceShape::triangles() const {
    std::array<std::uint8_t, max_face_corners> ring{};
    std::iota(ring.begin(), ring.end(), std::uint8_t{0});
    std::size_t left = corners_.size();
    const auto around = [&](std::size_t before) {
        const auto at = [&](std::size_t i) { return ring[i < left ? i : i - left]; };
        return Triangle{at(before), at(before + 1), at(before + 2)};
    };
    const auto is_ear = [&](const Triangle& ear) {
        const auto intrudes = [&](std::uint8_t corner) {
            return std::ranges::find(ear, corner) == ear.end() && area(ear[0], ear[1], corner) >= 0 &&
                   area(ear[1], ear[2], corner) >= 0 && area(ear[2], ear[0], corner) >= 0;
        };
        return area(ear[0], ear[1], ear[2]) > 0 &&
               std::ranges::none_of(std::span{ring}.first(left), intrudes);
    };

    Triangles triangles{};
    for (; left >= 3; --left) {
        // A polygon that crosses itself may have no ear, and then loses any corner.
        std::size_t before = 0;
        while (before + 1 < left && !is_ear(around(before))) {
            ++before;
        }
        triangles.corners[triangles.count++] = around(before);
        for (std::size_t i = before + 1 < left ? before + 1 : 0; i + 1 < left; ++i) {
            ring[i] = ring[i + 1];
        }
    }
    return triangles;
}

} // namespace daub::geometry

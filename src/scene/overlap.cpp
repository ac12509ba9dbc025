#include <daub/overlap.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace daub {
namespace {

constexpr std::array<Fixed Vec3::*, 3> parts{&Vec3::x, &Vec3::y, &Vec3::z};

std::int64_t apart(Fixed a, Fixed b) {
    return std::abs(std::int64_t{a.raw} - b.raw);
}

/// Whether a vector is no longer than `radius`, exactly. Each is below 2^32.
bool is_within(const std::array<std::int64_t, 3>& v, std::int64_t radius) {
    if (radius < 0) {
        return false;
    }
    std::uint64_t spare = static_cast<std::uint64_t>(radius) * static_cast<std::uint64_t>(radius);
    return std::ranges::all_of(v, [&](std::int64_t part) {
        const std::uint64_t square = static_cast<std::uint64_t>(part) * static_cast<std::uint64_t>(part);
        const bool fits = part <= radius && square <= spare;
        spare -= square;
        return fits;
    });
}

/// In Q32, along a direction of about unit length.
std::int64_t along(const Vec3& direction, const Vec3& v) {
    return std::int64_t{direction.x.raw} * v.x.raw + std::int64_t{direction.y.raw} * v.y.raw +
           std::int64_t{direction.z.raw} * v.z.raw;
}

/// A box in the world.
struct Solid {
    explicit Solid(const OrientedBox& box)
        : centre{box.to_world * box.box.centre}, halves{box.to_world.x_axis * box.box.half.x,
                                                        box.to_world.y_axis * box.box.half.y,
                                                        box.to_world.z_axis * box.box.half.z} {}

    [[nodiscard]] std::int64_t reach(const Vec3& direction) const {
        return std::abs(along(direction, halves[0])) + std::abs(along(direction, halves[1])) +
               std::abs(along(direction, halves[2]));
    }

    Vec3 centre;
    std::array<Vec3, 3> halves;
};

std::array<Vec3, 3> directions_of(const Transform& transform) {
    return {normalized(transform.x_axis), normalized(transform.y_axis), normalized(transform.z_axis)};
}

} // namespace

bool overlaps(const Sphere& a, const Sphere& b) {
    return is_within(
        {apart(a.centre.x, b.centre.x), apart(a.centre.y, b.centre.y), apart(a.centre.z, b.centre.z)},
        std::int64_t{a.radius.raw} + b.radius.raw);
}

bool overlaps(const Box& a, const Box& b) {
    return std::ranges::all_of(parts, [&](Fixed Vec3::*part) {
        return apart(a.centre.*part, b.centre.*part) <= std::int64_t{(a.half.*part).raw} + (b.half.*part).raw;
    });
}

bool overlaps(const Box& box, const Sphere& sphere) {
    std::array<std::int64_t, 3> outside{};
    std::ranges::transform(parts, outside.begin(), [&](Fixed Vec3::*part) {
        return std::max<std::int64_t>(apart(box.centre.*part, sphere.centre.*part) - (box.half.*part).raw, 0);
    });
    return is_within(outside, sphere.radius.raw);
}

bool overlaps(const OrientedBox& a, const OrientedBox& b) {
    // If two boxes are apart, a plane along two of their six edge directions lies between them.
    const Solid first{a};
    const Solid second{b};
    std::array<Vec3, 6> edges{};
    std::ranges::copy(directions_of(a.to_world), edges.begin());
    std::ranges::copy(directions_of(b.to_world), edges.begin() + 3);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Vec3 across = cross(edges[i], edges[j]);
            if (std::abs(along(across, first.centre) - along(across, second.centre)) >
                first.reach(across) + second.reach(across)) {
                return false;
            }
        }
    }
    return true;
}

bool overlaps(const OrientedBox& box, const Sphere& sphere) {
    const Solid solid{box};
    const std::array<Vec3, 3> directions = directions_of(box.to_world);
    std::array<std::int64_t, 3> outside{};
    for (std::size_t i = 0; i < 3; ++i) {
        // An axis that is scaled to nothing has no direction of its own.
        const Vec3 axis =
            directions[i] != Vec3{} ? directions[i] : cross(directions[(i + 1) % 3], directions[(i + 2) % 3]);
        const std::int64_t beyond = std::abs(along(axis, sphere.centre) - along(axis, solid.centre)) -
                                    std::abs(along(axis, solid.halves[i]));
        outside[i] = std::max<std::int64_t>(beyond >> Fixed::fraction_bits, 0);
    }
    return is_within(outside, sphere.radius.raw);
}

Box box_round(const OrientedBox& box) {
    const Solid solid{box};
    const auto half = [&](const Vec3& axis) {
        return detail::saturate(solid.reach(axis) >> Fixed::fraction_bits);
    };
    return {solid.centre, {half({1, 0, 0}), half({0, 1, 0}), half({0, 0, 1})}};
}

Box box_round(const Box& a, const Box& b) {
    Box both;
    for (Fixed Vec3::*const part : parts) {
        const auto end = [&](const Box& box, int side) {
            return (box.centre.*part).raw + std::int64_t{side} * (box.half.*part).raw;
        };
        const std::int64_t low = std::min(end(a, -1), end(b, -1));
        const std::int64_t high = std::max(end(a, 1), end(b, 1));
        both.centre.*part = detail::saturate((low + high) >> 1);
        both.half.*part = detail::saturate((high - low + 1) >> 1);
    }
    return both;
}

} // namespace daub

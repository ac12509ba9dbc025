// The spheres by which whole branches are culled. Each is in its node's own space, so it lasts while the
// branch moves as one.
#include "math/reciprocal.hpp"
#include "scene/inside.hpp"

namespace daub::scene {
namespace {

constexpr Sphere nothing{{}, -1};
constexpr Sphere everything{{}, Fixed::max()};

/// Covers the rounding of transforms and of posed vertices.
Fixed with_margin(Fixed radius, const Vec3& centre) {
    return saturated_sum(radius,
                         Fixed::from_raw((radius.raw >> 10) + (largest_magnitude(centre).raw >> 12) + 16));
}

Sphere sphere_round(const Sphere& a, const Sphere& b) {
    if (a.radius < 0 || b.radius < 0) {
        return a.radius < 0 ? b : a;
    }
    const auto difference = [](Fixed from, Fixed to) {
        return detail::saturate(std::int64_t{to.raw} - from.raw);
    };
    const Vec3 between{difference(a.centre.x, b.centre.x), difference(a.centre.y, b.centre.y),
                       difference(a.centre.z, b.centre.z)};
    const auto& [small, large] = a.radius < b.radius ? std::pair{a, b} : std::pair{b, a};
    if (saturated_sum(length_bound(between), small.radius) <= large.radius) {
        return large;
    }
    const Fixed apart = length(between);
    const std::int64_t radius = (std::int64_t{apart.raw} + a.radius.raw + b.radius.raw) / 2;
    if (apart == Fixed::max() || radius >= INT32_MAX) {
        return everything;
    }
    if (radius <= large.radius.raw) {
        return large;
    }
    const Fixed share = detail::saturate(quotient(radius - a.radius.raw, apart.raw, Fixed::fraction_bits));
    return {lerp(a.centre, b.centre, share), detail::saturate(radius + (apart.raw >> 15) + 2)};
}

} // namespace

Sphere Inside::in_parent(const Node& node) {
    const Sphere& own = node.extent_;
    if (own.radius < 0) {
        return own;
    }
    const Fixed stretch = largest_magnitude(node.scale_);
    const Fixed swept = stretched(saturated_sum(own.radius, length_bound(own.centre)), stretch);
    if (saturated_sum(swept, largest_magnitude(node.translation_)) == Fixed::max()) {
        return everything;
    }
    if ((node.flags_ & Node::turns) != 0 || own.centre == Vec3{}) {
        return {node.translation_, with_margin(swept, {})};
    }
    const Vec3 offset = node.transform().rotate(own.centre);
    return {node.translation_ + offset, with_margin(stretched(own.radius, stretch), offset)};
}

void Inside::measure(const Node& node) {
    Sphere extent = node.reach_ > 0 ? Sphere{{}, node.reach_} : nothing;
    if (node.kind() == Node::Kind::mesh) {
        const Mesh& mesh = static_cast<const MeshNode&>(node).mesh();
        extent = sphere_round(extent, {mesh.bounds.centre, mesh.radius});
    }
    bool leaks = node.kind() == Node::Kind::deformed;
    for (const Node* child = node.first_child_; child != nullptr; child = child->next_sibling_) {
        extent = sphere_round(extent, in_parent(*child));
        leaks = leaks || (child->flags_ & Node::leaks) != 0;
    }
    node.extent_ = extent;
    // A model holds the bones of its skins, and they carry the skins' reach.
    const unsigned flag = leaks && node.kind() != Node::Kind::model ? Node::leaks : 0;
    node.flags_ =
        static_cast<std::uint16_t>((node.flags_ & ~unsigned{Node::extent_stale | Node::leaks}) | flag);
}

void Inside::refresh_extents(const Node& top) {
    const auto first_stale = [](const Node* node) {
        while (node != nullptr && (node->flags_ & Node::extent_stale) == 0) {
            node = node->next_sibling_;
        }
        return node;
    };
    const Node* node = &top;
    for (const Node* below = top.first_child_; (top.flags_ & Node::extent_stale) != 0;) {
        if (const Node* const stale = first_stale(below)) {
            node = stale;
            below = node->first_child_;
        } else {
            measure(*node);
            below = node->next_sibling_;
            node = node->parent_;
        }
    }
}

std::optional<Sphere> Inside::world_extent(const Node& node) {
    refresh_extents(node);
    if ((node.flags_ & Node::leaks) != 0) {
        return std::nullopt;
    }
    const Transform& world = node.world();
    const Sphere& own = node.extent_;
    const Fixed radius = std::max(own.radius, Fixed{});
    const Fixed swept = stretched(saturated_sum(radius, length_bound(own.centre)), node.stretch_);
    if (saturated_sum(swept, largest_magnitude(world.origin)) == Fixed::max()) {
        return std::nullopt;
    }
    const Vec3 offset = world.rotate(own.centre);
    return Sphere{world.origin + offset, with_margin(stretched(radius, node.stretch_), offset)};
}

} // namespace daub::scene

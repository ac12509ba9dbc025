// Corners are moved to a space in which the ray runs down -Z from the origin. Whether it passes inside a
// triangle is then the signs of three exact products, so it cannot slip between neighbours.
#include <daub/picking.hpp>

#include "math/q30.hpp"
#include "math/reciprocal.hpp"
#include "scene/search.hpp"

#include <array>
#include <memory>

namespace daub {
namespace {

using scene::Inside;

/// Twice the area of the triangle that two corners make with the ray, in Q32. Counter-clockwise is positive.
std::int64_t area(const Vec3& a, const Vec3& b) {
    return static_cast<std::int64_t>(detail::product(a.x, b.y) - detail::product(a.y, b.x));
}

/// The shares of a triangle's corners in a point, in Q30.
struct Shares {
    std::array<std::int32_t, 3> of;

    [[nodiscard]] Fixed mix(Fixed a, Fixed b, Fixed c) const {
        return detail::saturate(a.raw + (((std::int64_t{b.raw} - a.raw) * of[1] +
                                          (std::int64_t{c.raw} - a.raw) * of[2] + (1 << 29)) >>
                                         30));
    }
    [[nodiscard]] Vec3 mix(const Vec3& a, const Vec3& b, const Vec3& c) const {
        return {mix(a.x, b.x, c.x), mix(a.y, b.y, c.y), mix(a.z, b.z, c.z)};
    }
};

/// Nothing unless the ray meets the side from which the corners run counter-clockwise.
std::optional<Shares> crossing(const Vec3& a, const Vec3& b, const Vec3& c, bool mirrored) {
    std::array<std::int64_t, 3> areas{area(b, c), area(c, a), area(a, b)};
    for (std::int64_t& each : areas) {
        each = mirrored ? -each : each;
        if (each < 0) {
            return std::nullopt;
        }
    }
    const int excess = std::max(math::width(areas) - 60, 0);
    const std::int64_t total = (areas[0] >> excess) + (areas[1] >> excess) + (areas[2] >> excess);
    if (total == 0) {
        return std::nullopt;
    }
    Shares shares{};
    std::ranges::transform(areas, shares.of.begin(), [&](std::int64_t each) {
        return static_cast<std::int32_t>(quotient(each >> excess, total, 30));
    });
    return shares;
}

Vec3 unit_cross(const Vec3& a, const Vec3& b) {
    const auto [x, y, z] = math::unit_q30<3>(
        {area({a.y, a.z, 0}, {b.y, b.z, 0}), area({a.z, a.x, 0}, {b.z, b.x, 0}), area(a, b)});
    return {math::from_q30(x), math::from_q30(y), math::from_q30(z)};
}

/// Whether a keyed or blended look leaves out the texel.
bool is_clear(const Look& look, Vec2 uv) {
    if (!look.texture) {
        return false;
    }
    if (uv.x < 0 || uv.x >= 1 || uv.y < 0 || uv.y >= 1) {
        return true;
    }
    const auto& [texels, ramps, alphas, shape] = *look.texture;
    const auto row = static_cast<std::size_t>(floor(uv.y * shape.height));
    const std::size_t index = row * shape.width + static_cast<std::size_t>(floor(uv.x * shape.width));
    const auto* const bytes = static_cast<const std::uint8_t*>(texels);
    unsigned texel = 0;
    if (shape.bits == 16) {
        texel = static_cast<const std::uint16_t*>(texels)[index];
    } else {
        texel = shape.bits == 8 ? bytes[index] : bytes[index / 2] >> (index % 2 * 4) & 15U;
    }
    return (look.finish.keyed && texel == shape.key) ||
           (look.finish.blend != Blend::replace && alphas != nullptr && alphas[index] == 0);
}

class Picker {
public:
    Picker(const Ray& ray, const PickOptions& options)
        : options_{options}, origin_{ray.origin}, direction_{normalized(ray.direction)},
          to_ray_{rigid_inverse(Transform::look_at({}, ray.direction))}, reach_{ray.reach} {}

    template <class TrySprite>
    std::optional<Hit> run(Node& top, TrySprite try_sprite) {
        if (direction_ == Vec3{}) {
            return std::nullopt;
        }
        scene::search(
            top, &top, options_.scope,
            [&](const Sphere& extent) {
                return may_cross({{extent.centre, {}}, {}}, extent.radius);
            },
            [&](Node& node) {
                if (auto* const mesh = node.as<MeshNode>()) {
                    try_node(*mesh);
                } else if (auto* const sprite = node.as<SpriteNode>()) {
                    try_sprite(*sprite);
                }
                return false;
            });
        return hit_;
    }

    /// Null if it is behind the origin or beyond what has been hit. Of equals, the later shows.
    Hit* offer(Node& node, Fixed distance) {
        if (distance < 0 || distance > reach_) {
            return nullptr;
        }
        reach_ = distance;
        return &hit_.emplace(Hit{&node, distance, origin_ + direction_ * distance, -direction_});
    }

private:
    /// One mesh, as the ray sees it.
    struct Target {
        MeshNode& node;
        const Mesh& mesh;
        const Transform& to_world;
        Transform to_ray;
        bool mirrored;
        Style style;
    };

    [[nodiscard]] Transform in_ray_space(Transform to_world) const {
        to_world.origin -= origin_;
        return to_ray_ * to_world;
    }

    [[nodiscard]] bool may_cross(const Box& seen, Fixed margin) const {
        const Fixed slack = scene::saturated_sum(margin, Fixed::from_raw((abs(seen.centre.z).raw >> 13) + 8));
        const Fixed half = Fixed::from_raw(reach_.raw / 2);
        return overlaps(seen, Box{{0, 0, -half}, {slack, slack, scene::saturated_sum(half, slack)}});
    }

    [[nodiscard]] bool may_cross(const OrientedBox& box, Fixed margin = 0) const {
        return may_cross(box_round({box.box, in_ray_space(box.to_world)}), margin);
    }

    void try_node(MeshNode& node) {
        const OrientedBox bounds = scene::bounds_of(node);
        if (node.mesh().face_count == 0 || !may_cross(bounds)) {
            return;
        }
        const auto* const deformed = node.as<DeformedNode>();
        if (deformed == nullptr) {
            try_mesh(node, node.mesh(), node.world());
            return;
        }
        void* room = options_.scratch.data();
        std::size_t bytes = options_.scratch.size();
        if (std::align(alignof(Vec3), deformed->pose_bytes(), room, bytes) != nullptr) {
            const PosedMesh posed = deformed->posed(room);
            try_mesh(node, posed.mesh, posed.to_world);
        } else {
            try_box(node, bounds.box);
        }
    }

    void try_box(Node& node, const Box& box) {
        Fixed enters = 0;
        Fixed leaves = Fixed::max();
        for (Fixed Vec3::*const part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            const Fixed middle = box.centre.*part - origin_.*part;
            const Fixed first = (middle - box.half.*part) / direction_.*part;
            const Fixed second = (middle + box.half.*part) / direction_.*part;
            enters = std::max(enters, std::min(first, second));
            leaves = std::min(leaves, std::max(first, second));
        }
        if (Hit* const hit = enters <= leaves && enters != Fixed::max() ? offer(node, enters) : nullptr) {
            hit->approximate = true;
        }
    }

    void try_mesh(MeshNode& node, const Mesh& mesh, const Transform& to_world) {
        const Target target{
            node, mesh, to_world, in_ray_space(to_world), Inside::is_mirrored(node), scene::style_of(node)};
        if (mesh.tree == nullptr && mesh.see_through_tree == nullptr) {
            try_faces(target, {.offset = static_cast<std::int32_t>(mesh.face_count)});
        }
        for (const Branch* const tree : {mesh.tree, mesh.see_through_tree}) {
            if (tree != nullptr) {
                try_tree(target, tree);
            }
        }
    }

    /// Parents come first, so a branch ends when its leaves outnumber its forks.
    void try_tree(const Target& target, const Branch* branch) {
        int missed_at = 0;
        for (int open = 1; open > 0; ++branch) {
            if (branch->kind == Branch::Kind::split || branch->kind == Branch::Kind::stack) {
                ++open;
            } else if (branch->kind == Branch::Kind::bound) {
                if (missed_at == 0 &&
                    !may_cross(box_round({target.mesh.boxes[branch->link], target.to_ray}), 0)) {
                    missed_at = open;
                }
            } else {
                if (missed_at == 0) {
                    try_faces(target, *branch);
                }
                missed_at = --open < missed_at ? 0 : missed_at;
            }
        }
    }

    void try_faces(const Target& target, const Branch& leaf) {
        const Mesh& mesh = target.mesh;
        for (std::uint32_t index = leaf.link; index != leaf.link + static_cast<std::uint32_t>(leaf.offset);
             ++index) {
            const Face& face = mesh.faces[index];
            const unsigned pattern = material_of(target, face).finish.pattern;
            if (pattern != 0 && (target.style.patterns >> (pattern & 31U) & 1U) == 0) {
                continue;
            }
            const std::uint16_t* const indices = mesh.indices + face.first_index();
            const auto seen = [&](int corner) {
                return target.to_ray * mesh.positions[leaf.first_position() + indices[corner]];
            };
            const Vec3 first = seen(0);
            Vec3 previous = seen(1);
            for (int corner = 2; corner < face.corner_count(); ++corner) {
                const Vec3 next = seen(corner);
                const std::optional<Shares> shares = crossing(first, previous, next, target.mirrored);
                if (Hit* const hit =
                        shares ? offer(target.node, -shares->mix(first.z, previous.z, next.z)) : nullptr) {
                    hit->face = index;
                    describe(target, leaf, {0, corner - 1, corner}, *shares, *hit);
                }
                previous = next;
            }
        }
    }

    static const Material& material_of(const Target& target, const Face& face) {
        return face.material < target.style.materials.size() ? target.style.materials[face.material]
                                                             : target.mesh.materials[face.material];
    }

    [[gnu::noinline]] static void describe(const Target& target, const Branch& leaf,
                                           const std::array<int, 3>& corners, const Shares& shares,
                                           Hit& hit) {
        const Mesh& mesh = target.mesh;
        const Face& face = mesh.faces[hit.face];
        const Material& material = mesh.materials[face.material];
        const std::uint16_t* const indices = mesh.indices + face.first_index();
        std::array<Vec3, 3> positions{};
        std::array<Vec3, 3> normals{};
        std::array<Vec3, 3> uvs{};
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t position = leaf.first_position() + indices[corners[i]];
            positions[i] = mesh.positions[position];
            if (material.has_attributes()) {
                const Attributes& own =
                    mesh.attributes[leaf.first_attributes() + indices[face.corner_count() + corners[i]]];
                const std::int8_t* const normal =
                    mesh.normals != nullptr ? mesh.normals[position].data() : own.normal.data();
                normals[i] = {normal[0], normal[1], normal[2]};
                uvs[i] = {own.uv.x, own.uv.y, 0};
            }
        }
        const Vec3 uv = shares.mix(uvs[0], uvs[1], uvs[2]);
        const UvTransform& map = target.style.uv;
        hit.uv = map.u_axis * uv.x + map.v_axis * uv.y + map.offset;

        const Vec3 smooth =
            material.lighting == Lighting::smooth ? shares.mix(normals[0], normals[1], normals[2]) : Vec3{};
        const Vec3 normal = smooth != Vec3{}
                                ? normalized(smooth)
                                : unit_cross(positions[1] - positions[0], positions[2] - positions[0]);
        // Two directions along the surface stay along it under any transform.
        const Transform along = Transform::look_at({}, -normal);
        const Vec3 turned =
            unit_cross(target.to_world.rotate(along.x_axis), target.to_world.rotate(along.y_axis));
        hit.normal = target.mirrored ? -turned : turned;
    }

    const PickOptions& options_;
    Vec3 origin_;
    Vec3 direction_;
    Transform to_ray_;
    Fixed reach_;
    std::optional<Hit> hit_;
};

} // namespace

Ray ray_through(const Camera& camera, Size picture, Vec2 pixel) {
    // Taken from the camera's own origin and from far off, the direction keeps all its bits.
    constexpr int ahead = 16;
    Camera centred = camera;
    centred.pose.origin = {};
    const Vec3 towards = camera.is_parallel ? normalized(-camera.pose.z_axis) * ahead
                                            : unproject(centred, picture, {pixel.x, pixel.y, ahead});
    const std::int64_t depth = std::int64_t{camera.far_distance.raw} - camera.near_distance.raw;
    return {unproject(camera, picture, {pixel.x, pixel.y, camera.near_distance}), normalized(towards),
            detail::saturate(depth * (length(towards).raw / ahead) >> Fixed::fraction_bits)};
}

std::optional<Hit> pick(Node& top, const Ray& ray, const PickOptions& options) {
    return Picker{ray, options}.run(top, [](SpriteNode&) {});
}

std::optional<Hit> pick(Node& top, const Camera& camera, Size picture, Vec2 pixel,
                        const PickOptions& options) {
    const Ray ray = ray_through(camera, picture, pixel);
    Picker picker{ray, options};
    return picker.run(top, [&](SpriteNode& node) {
        const Sprite sprite = node.placed();
        const std::optional<Vec3> seen = project(camera, picture, sprite.position);
        if (!seen) {
            return;
        }
        const Vec2 offset = scene::turned(pixel - Vec2{seen->x, seen->y}, sprite.angle) /
                            scene::sprite_pixels(node.size(), camera, picture, seen->z);
        const Vec2 share{offset.x / sprite.size.x, offset.y / sprite.size.y};
        if (std::max(abs(share.x), abs(share.y)) >= 0.5_fx) {
            return;
        }
        const Vec2 uv{lerp(sprite.top_left.x, sprite.bottom_right.x, share.x + 0.5_fx),
                      lerp(sprite.top_left.y, sprite.bottom_right.y, share.y + 0.5_fx)};
        const Fixed distance = length(unproject(camera, picture, {pixel.x, pixel.y, seen->z}) - ray.origin);
        if (Hit* const hit = is_clear(node.look, uv) ? nullptr : picker.offer(node, distance)) {
            hit->uv = uv;
            hit->normal = normalized(camera.pose.z_axis);
        }
    });
}

} // namespace daub

#include "asset/checker.hpp"

#include <algorithm>

namespace daub::format {
namespace {

using enum AssetError;

bool has_size(const Box& box) {
    return box.half.x >= 0 && box.half.y >= 0 && box.half.z >= 0;
}

/// Allows one step, which is lost when an odd length is halved.
bool holds(const Box& box, const Vec3& point) {
    const auto within = [](Fixed value, Fixed centre, Fixed half) {
        const std::int64_t offset = std::int64_t{value.raw} - centre.raw;
        return std::max(offset, -offset) - 1 <= half.raw;
    };
    return within(point.x, box.centre.x, box.half.x) && within(point.y, box.centre.y, box.half.y) &&
           within(point.z, box.centre.z, box.half.z);
}

class MeshChecker {
public:
    MeshChecker(Checker& checker, const MeshRecord& record)
        : checker_{checker}, positions_{checker.claim(record.positions)}, attributes_{checker.claim(
                                                                              record.attributes)},
          indices_{checker.claim(record.indices)}, faces_{checker.claim(record.faces)},
          materials_{checker.claim(record.materials)}, boxes_{checker.claim(record.boxes)},
          unvisited_{faces_.size()}, deforms_{!checker.claim(record.normals).empty()} {
        checker.require(!deforms_ || record.normals.count == record.positions.count, bad_skin);
    }

    void check_extent(const Box& bounds, Fixed radius) {
        checker_.require(positions_.size() <= max_positions, bad_array);
        checker_.require(
            radius >= 0 && has_size(bounds) && std::ranges::all_of(boxes_, has_size) &&
                std::ranges::all_of(positions_, [&](const Vec3& point) { return holds(bounds, point); }),
            bad_number);
    }

    void check_materials(std::span<const TextureRecord> textures, Effects effects) {
        for (const Material& material : materials_) {
            const bool textured = material.texture != no_texture;
            if (check_material(checker_, material, textures.size())) {
                checker_.require(
                    !any(effects_of(material, textured ? &textures[material.texture].shape : nullptr) -
                         effects),
                    bad_enum);
            }
        }
    }

    /// In pre-order, the node after a leaf is the one that the latest open fork links to. The renderer
    /// may take either side of a fork first, so every fork above a node counts towards its depth.
    void check_tree(std::span<const Branch> tree) {
        struct Fork {
            std::uint32_t link;
            int depth;
        };
        std::array<Fork, max_tree_depth> forks{};
        std::size_t open = 0;
        int depth = 0;
        for (std::size_t index = 0; index < tree.size(); ++index) {
            const Branch& node = tree[index];
            // Planes and boxes would not follow a pose.
            checker_.require(!deforms_ || node.kind == Branch::Kind::keyed, bad_skin);
            if (node.kind == Branch::Kind::split || node.kind == Branch::Kind::stack) {
                if (!checker_.require(depth < max_tree_depth, bad_tree)) {
                    return;
                }
                forks[open++] = {node.link, ++depth};
            } else if (node.kind == Branch::Kind::bound) {
                checker_.require(node.link < boxes_.size(), bad_index);
            } else if (check_leaf(node); open == 0) {
                checker_.require(index + 1 == tree.size(), bad_tree);
                return;
            } else {
                checker_.require(forks[--open].link == index + 1, bad_tree);
                depth = forks[open].depth;
            }
        }
        checker_.require(tree.empty() && faces_.empty(), bad_tree);
    }

private:
    void check_leaf(const Branch& leaf) {
        const auto count = static_cast<std::uint32_t>(leaf.offset);
        const bool keyed = leaf.kind == Branch::Kind::keyed;
        // Leaves that shared faces could make checking and drawing take quadratic time.
        if (!checker_.require(keyed || leaf.kind == Branch::Kind::ordered, bad_enum) ||
            !checker_.require(std::uint64_t{leaf.link} + count <= faces_.size() &&
                                  leaf.first_position() <= positions_.size() &&
                                  leaf.first_attributes() <= attributes_.size(),
                              bad_index) ||
            !checker_.require(count <= unvisited_ && (!keyed || leaf.offset <= max_keyed_faces), bad_tree)) {
            return;
        }
        unvisited_ -= count;
        for (const Face& face : faces_.subspan(leaf.link, count)) {
            check_face(face, leaf);
        }
    }

    void check_face(const Face& face, const Branch& leaf) {
        if (!checker_.require(face.corner_count() >= 3 && face.corner_count() <= max_face_corners &&
                                  (face.bend() == 0 || face.corner_count() == 4) &&
                                  (!deforms_ || (face.corner_count() == 3 && leaf.bases() == 0)),
                              bad_face) ||
            !checker_.require(face.material < materials_.size(), bad_index)) {
            return;
        }
        const auto count = static_cast<std::size_t>(face.corner_count());
        const auto all_below = [&](std::size_t first, std::size_t limit) {
            return first + count <= indices_.size() &&
                   std::ranges::max(indices_.subspan(first, count)) < limit;
        };
        checker_.require(all_below(face.first_index(), positions_.size() - leaf.first_position()), bad_index);
        checker_.require(
            !materials_[face.material].has_attributes() ||
                all_below(face.first_index() + count, attributes_.size() - leaf.first_attributes()),
            bad_index);
    }

    Checker& checker_;
    std::span<const Vec3> positions_;
    std::span<const Attributes> attributes_;
    std::span<const std::uint16_t> indices_;
    std::span<const Face> faces_;
    std::span<const Material> materials_;
    std::span<const Box> boxes_;
    std::size_t unvisited_;
    bool deforms_;
};

} // namespace

bool check_material(Checker& checker, const Material& material, std::size_t texture_count) {
    const Finish& finish = material.finish;
    const auto is_flag = [](const bool& flag) { return *reinterpret_cast<const std::uint8_t*>(&flag) <= 1; };
    return checker.require(material.lighting <= Lighting::smooth && material.tint <= Tint::corner_rgba &&
                               finish.blend <= Blend::modulate_x2 && is_flag(finish.keyed) &&
                               is_flag(finish.sphere_mapped) && is_flag(finish.fogged),
                           bad_enum) &&
           checker.require(material.texture == no_texture || material.texture < texture_count, bad_index);
}

[[gnu::cold]] void check_mesh(Checker& checker, const MeshRecord& record,
                              std::span<const TextureRecord> textures) {
    MeshChecker mesh{checker, record};
    mesh.check_extent(record.bounds, record.radius);
    mesh.check_materials(textures, record.effects);
    mesh.check_tree(checker.claim(record.tree));
    if (record.see_through_tree.count != 0) {
        mesh.check_tree(checker.claim(record.see_through_tree));
    }
}

} // namespace daub::format

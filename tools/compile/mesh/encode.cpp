#include "compile/mesh/encode.hpp"

#include "compile/mesh/grid.hpp"
#include "compile/mesh/merge.hpp"

#include <glm/gtx/component_wise.hpp>

#include <bit>
#include <map>
#include <stdexcept>

namespace daub::compile {
namespace {

/// Testing a box costs about as much as projecting one face.
constexpr std::size_t fewest_boxed_faces = 5;
constexpr std::size_t small_model_faces = 128;

/// Corners whose colours differ by less than this share one, within a step of RGB565.
constexpr double flat_colour_range = 9.0 / 255;
constexpr double flat_alpha_range = 4.0 / 255;

/// Only pinned coordinates get so far.
constexpr double farthest_uv = 16384;

Fixed to_fixed(double value) {
    return Fixed::from_raw(static_cast<std::int32_t>(std::lround(value / quantum)));
}

Vec3 to_fixed(const glm::dvec3& v) {
    return {to_fixed(v.x), to_fixed(v.y), to_fixed(v.z)};
}

Normal to_normal(const glm::dvec3& v) {
    const glm::i16vec3 rounded{glm::round(v * 32767.0)};
    return {rounded.x, rounded.y, rounded.z};
}

std::uint8_t to_byte(double share) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
}

Colour to_colour(const glm::dvec3& v) {
    return {to_byte(v.x), to_byte(v.y), to_byte(v.z)};
}

Box to_box(const Bounds& bounds) {
    return {to_fixed(bounds.centre()), to_fixed(bounds.size() / 2.0 + quantum)};
}

std::uint32_t flags_of(const Polygon& polygon) {
    std::uint32_t flags = polygon.seamless ? Face::seamless_flag : 0;
    if (!polygon.halves.empty()) {
        // The margin allows for the renderer's rough distance, and for corners off the plane.
        double lean = 0;
        for (const Polygon& half : polygon.halves) {
            lean = std::max(lean, 1.3 * glm::distance(half.plane.normal, polygon.plane.normal));
        }
        flags |= static_cast<std::uint32_t>(std::clamp(-std::log2(lean), 1.0, 7.0)) << Face::bend_shift;
    }
    return flags;
}

/// Stores each value once, within the reach of 16-bit indices from a base that is a multiple of 256.
template <class Value>
class Pool {
public:
    explicit Pool(std::vector<Value>& values) : values_{values} {}

    /// Makes sure that `count` more values can be reached, and gives the base / 256.
    std::uint16_t reserve(std::size_t count) {
        if (values_.size() + count - base_ > reach) {
            base_ = values_.size() / 256 * 256;
            known_.clear();
        }
        return static_cast<std::uint16_t>(base_ / 256);
    }

    std::uint16_t add(const Value& value) {
        const auto [entry, fresh] = known_.try_emplace(std::bit_cast<Key>(value), values_.size() - base_);
        if (fresh && entry->second >= reach) {
            throw std::runtime_error{
                "a mesh has more than 65536 different corners in one place, or materials"};
        }
        if (fresh) {
            values_.push_back(value);
        }
        return static_cast<std::uint16_t>(entry->second);
    }

private:
    static constexpr std::size_t reach = 1 << 16;
    using Key = std::array<std::uint32_t, sizeof(Value) / 4>;

    std::vector<Value>& values_;
    std::map<Key, std::size_t> known_;
    std::size_t base_ = 0;
};

struct Extent {
    Bounds bounds;
    std::size_t faces = 0;
};

Extent extent_of(Tree& tree) {
    Extent extent;
    tree.for_each_leaf([&](const Tree& leaf) {
        if (!leaf.polygons.empty()) {
            const Bounds bounds = bounds_of(leaf.polygons);
            extent.bounds.add(bounds.low);
            extent.bounds.add(bounds.high);
            extent.faces += leaf.polygons.size();
        }
    });
    return extent;
}

class Encoder {
public:
    /// A small model is in view whole or not at all, as a rule, so only its largest parts get boxes.
    Encoder(MeshData& mesh, std::size_t faces)
        : mesh_{mesh}, fewest_boxed_{faces < small_model_faces ? small_model_faces / 3 : fewest_boxed_faces} {
    }

    /// `boxed` is what the nearest box above holds.
    void add(Tree& tree, Extent boxed, std::vector<Branch>& branches) {
        const Extent extent = extent_of(tree);
        if (extent.faces >= fewest_boxed_ &&
            glm::compAdd(extent.bounds.size()) < 0.8 * glm::compAdd(boxed.bounds.size())) {
            branches.push_back({.kind = Branch::Kind::bound,
                                .offset = static_cast<std::int32_t>(extent.faces),
                                .link = static_cast<std::uint32_t>(mesh_.boxes.size())});
            mesh_.boxes.push_back(to_box(extent.bounds));
            boxed = extent;
        }
        if (tree.children.empty()) {
            add_leaf(tree, branches);
            return;
        }
        // The rounded plane is most exact round the point that gives its offset.
        const glm::dvec3 middle = extent.faces != 0 ? extent.bounds.centre() : glm::dvec3{};
        const Normal normal = to_normal(tree.plane.normal);
        const std::size_t index = branches.size();
        branches.push_back(
            {normal, tree.kind,
             plane_height(normal, to_fixed(middle - tree.plane.normal * tree.plane.height(middle)))});
        add(tree.children[0], boxed, branches);
        branches[index].link = static_cast<std::uint32_t>(branches.size());
        add(tree.children[1], boxed, branches);
    }

private:
    void add_leaf(const Tree& leaf, std::vector<Branch>& branches) {
        std::size_t corners = 0;
        for (const Polygon& polygon : leaf.polygons) {
            corners += polygon.corners.size();
        }
        branches.push_back({{static_cast<std::int16_t>(positions_.reserve(corners)),
                             static_cast<std::int16_t>(attributes_.reserve(corners)), 0},
                            leaf.kind,
                            static_cast<std::int32_t>(leaf.polygons.size()),
                            static_cast<std::uint32_t>(mesh_.faces.size())});
        for (const Polygon& polygon : leaf.polygons) {
            add_face(polygon);
        }
    }

    void add_face(const Polygon& polygon) {
        if (mesh_.indices.size() >= 1U << 24) {
            throw std::runtime_error{"a mesh has more than 16 million corners"};
        }
        const Material material = material_of(polygon);
        const Normal normal = to_normal(polygon.plane.normal);
        mesh_.faces.push_back(
            {normal, materials_.add(material), plane_height(normal, to_fixed(polygon.centre())),
             static_cast<std::uint32_t>(mesh_.indices.size() << 8 | polygon.corners.size()) |
                 flags_of(polygon)});
        for (const source::Vertex& corner : polygon.corners) {
            mesh_.indices.push_back(positions_.add(to_fixed(corner.position)));
        }
        if (material.has_attributes()) {
            for (const Attributes& attributes : attributes_of(polygon, material)) {
                mesh_.indices.push_back(attributes_.add(attributes));
            }
        }
    }

    MeshData& mesh_;
    std::size_t fewest_boxed_;
    Pool<Vec3> positions_{mesh_.positions};
    Pool<Attributes> attributes_{mesh_.attributes};
    Pool<Material> materials_{mesh_.materials};
};

} // namespace

Material material_of(const Polygon& polygon) {
    Material material{
        .lighting = Lighting::none, .texture = polygon.look.texture, .finish = polygon.look.finish};
    if (polygon.look.lit) {
        material.lighting = is_flat_shaded(polygon) ? Lighting::flat : Lighting::smooth;
    }
    Bounds colours;
    Range alphas;
    for (const source::Vertex& corner : polygon.corners) {
        colours.add(corner.colour);
        alphas.add(corner.alpha);
    }
    if (alphas.high - alphas.low > flat_alpha_range) {
        material.tint = Tint::corner_rgba;
        return material;
    }
    material.finish.alpha = to_byte((alphas.low + alphas.high) / 2);
    const bool textured = material.texture != no_texture;
    if (textured ? to_colour(colours.low) == white : glm::compMax(colours.size()) < flat_colour_range) {
        material.colour = to_colour(colours.centre());
    } else {
        material.tint = polygon.look.grey ? Tint::corner_grey : Tint::corner_rgb;
    }
    return material;
}

std::vector<Attributes> attributes_of(const Polygon& polygon, const Material& material) {
    Bounds uvs;
    for (const source::Vertex& corner : polygon.corners) {
        uvs.add({corner.uv, 0});
    }
    // Whole repeats are taken off, but not so many that neighbours would stop sharing corners.
    const glm::dvec2 repeats = polygon.look.free_part(glm::floor(glm::dvec2{uvs.low} / 8.0) * 8.0);
    std::vector<Attributes> all;
    for (const source::Vertex& corner : polygon.corners) {
        Attributes& attributes = all.emplace_back();
        if (material.texture != no_texture) {
            const glm::dvec2 uv = glm::clamp(corner.uv - repeats, -farthest_uv, farthest_uv);
            attributes.uv = {to_fixed(uv.x), to_fixed(uv.y)};
        }
        if (material.lighting == Lighting::smooth) {
            const glm::i8vec3 rounded{glm::round(corner.normal * 127.0)};
            attributes.normal = {rounded.x, rounded.y, rounded.z};
        }
        if (material.tint != Tint::material) {
            attributes.colour = to_colour(corner.colour);
        }
        if (material.tint == Tint::corner_rgba) {
            attributes.alpha = to_byte(corner.alpha);
        }
    }
    return all;
}

MeshData encode(Tree& opaque, Tree& see_through) {
    MeshData mesh;
    Extent extent = extent_of(opaque);
    const Extent rest = extent_of(see_through);
    if (rest.faces != 0) {
        extent.bounds.add(rest.bounds.low);
        extent.bounds.add(rest.bounds.high);
        extent.faces += rest.faces;
    }
    if (extent.faces == 0) {
        return mesh;
    }
    Encoder encoder{mesh, extent.faces};
    encoder.add(opaque, extent, mesh.tree);
    if (rest.faces != 0) {
        encoder.add(see_through, extent, mesh.see_through_tree);
    }
    mesh.bounds = to_box(extent.bounds);
    for (const Vec3& position : mesh.positions) {
        mesh.radius = std::max(mesh.radius, length(position - mesh.bounds.centre));
    }
    return mesh;
}

} // namespace daub::compile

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

Colour to_colour(const glm::dvec3& v) {
    const glm::u8vec3 rounded{glm::round(glm::clamp(v, 0.0, 1.0) * 255.0)};
    return {rounded.x, rounded.y, rounded.z};
}

Box to_box(const Bounds& bounds) {
    return {to_fixed(bounds.centre()), to_fixed(bounds.size() / 2.0 + quantum)};
}

Material material_of(const Polygon& polygon) {
    Material material{.lighting = Lighting::none, .texture = polygon.look.texture};
    if (polygon.look.lit) {
        material.lighting = is_flat_shaded(polygon) ? Lighting::flat : Lighting::smooth;
    }
    Bounds colours;
    for (const source::Vertex& corner : polygon.corners) {
        colours.add(corner.colour);
    }
    const bool textured = material.texture != no_texture;
    if (textured ? to_colour(colours.low) == white : glm::compMax(colours.size()) < flat_colour_range) {
        material.colour = to_colour(colours.centre());
    } else {
        material.tint = polygon.look.grey ? Tint::corner_grey : Tint::corner_rgb;
    }
    return material;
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
    void add(Tree& tree, Extent boxed) {
        const Extent extent = extent_of(tree);
        if (extent.faces >= fewest_boxed_ &&
            glm::compAdd(extent.bounds.size()) < 0.8 * glm::compAdd(boxed.bounds.size())) {
            mesh_.tree.push_back({.kind = Branch::Kind::bound,
                                  .offset = static_cast<std::int32_t>(extent.faces),
                                  .link = static_cast<std::uint32_t>(mesh_.boxes.size())});
            mesh_.boxes.push_back(to_box(extent.bounds));
            boxed = extent;
        }
        if (tree.children.empty()) {
            add_leaf(tree);
            return;
        }
        // The rounded plane is most exact round the point that gives its offset.
        const glm::dvec3 middle = extent.faces != 0 ? extent.bounds.centre() : glm::dvec3{};
        const Normal normal = to_normal(tree.plane.normal);
        const std::size_t index = mesh_.tree.size();
        mesh_.tree.push_back(
            {normal, tree.kind,
             plane_height(normal, to_fixed(middle - tree.plane.normal * tree.plane.height(middle)))});
        add(tree.children[0], boxed);
        mesh_.tree[index].link = static_cast<std::uint32_t>(mesh_.tree.size());
        add(tree.children[1], boxed);
    }

private:
    void add_leaf(const Tree& leaf) {
        std::size_t corners = 0;
        for (const Polygon& polygon : leaf.polygons) {
            corners += polygon.corners.size();
        }
        mesh_.tree.push_back({{static_cast<std::int16_t>(positions_.reserve(corners)),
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
        Bounds uvs;
        for (const source::Vertex& corner : polygon.corners) {
            mesh_.indices.push_back(positions_.add(to_fixed(corner.position)));
            uvs.add({corner.uv, 0});
        }
        if (!material.has_attributes()) {
            return;
        }
        // Whole repeats are taken off, but not so many that neighbours would stop sharing corners.
        const glm::dvec2 repeats = glm::floor(glm::dvec2{uvs.low} / 8.0) * 8.0;
        for (const source::Vertex& corner : polygon.corners) {
            Attributes attributes;
            if (material.texture != no_texture) {
                attributes.uv = {to_fixed(corner.uv.x - repeats.x), to_fixed(corner.uv.y - repeats.y)};
            }
            if (material.lighting == Lighting::smooth) {
                const glm::i8vec3 rounded{glm::round(corner.normal * 127.0)};
                attributes.normal = {rounded.x, rounded.y, rounded.z};
            }
            if (material.tint != Tint::material) {
                attributes.colour = to_colour(corner.colour);
            }
            mesh_.indices.push_back(attributes_.add(attributes));
        }
    }

    MeshData& mesh_;
    std::size_t fewest_boxed_;
    Pool<Vec3> positions_{mesh_.positions};
    Pool<Attributes> attributes_{mesh_.attributes};
    Pool<Material> materials_{mesh_.materials};
};

} // namespace

MeshData encode(Tree& tree) {
    MeshData mesh;
    const Extent extent = extent_of(tree);
    if (extent.faces == 0) {
        return mesh;
    }
    Encoder{mesh, extent.faces}.add(tree, extent);
    mesh.bounds = to_box(extent.bounds);
    for (const Vec3& position : mesh.positions) {
        mesh.radius = std::max(mesh.radius, length(position - mesh.bounds.centre));
    }
    return mesh;
}

} // namespace daub::compile

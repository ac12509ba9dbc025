#include <daub/mesh_builder.hpp>

#include "geometry/face_shape.hpp"
#include "geometry/mesh_parts.hpp"
#include "geometry/shared_values.hpp"
#include "raster/shading.hpp"

namespace daub {
namespace {

using geometry::BuiltCorner;
using geometry::FaceShape;
using Corners = std::span<const BuiltCorner>;
using geometry::small_normal;
using geometry::SmallNormal;

/// The most faces into which a polygon is cut along one direction of its texture. It bounds the recursion.
constexpr int most_slices = 64;

/// What the look does not use is left zero, so that it neither splits faces nor stops corners being shared.
BuiltCorner corner_of(const Vertex& vertex, const Look& look) {
    const Vec3& normal = vertex.normal;
    return {vertex.position, look.texture ? vertex.uv : Vec2{}, raster::product(vertex.colour, look.colour),
            look.lighting == Lighting::smooth ? small_normal({normal.x.raw, normal.y.raw, normal.z.raw})
                                              : SmallNormal{},
            look.finish.blend != Blend::replace ? vertex.alpha : std::uint8_t{255}};
}

/// The same from either end, so that neighbours agree on it.
BuiltCorner halfway(const BuiltCorner& a, const BuiltCorner& b) {
    const auto mean = [](Fixed x, Fixed y) { return detail::saturate((std::int64_t{x.raw} + y.raw) >> 1); };
    const auto byte = []<class Byte>(Byte x, Byte y) { return static_cast<Byte>((x + y + 1) >> 1); };
    return {{mean(a.position.x, b.position.x), mean(a.position.y, b.position.y),
             mean(a.position.z, b.position.z)},
            {mean(a.uv.x, b.uv.x), mean(a.uv.y, b.uv.y)},
            {byte(a.colour.red, b.colour.red), byte(a.colour.green, b.colour.green),
             byte(a.colour.blue, b.colour.blue)},
            {byte(a.normal[0], b.normal[0]), byte(a.normal[1], b.normal[1]), byte(a.normal[2], b.normal[2])},
            byte(a.alpha, b.alpha)};
}

/// For the short lists. The search runs backwards, because faces tend to come in runs of one look.
template <class Value>
std::optional<std::uint16_t> find_or_add(std::span<Value> values, std::size_t& count, const Value& value) {
    for (std::size_t i = count; i-- != 0;) {
        if (values[i] == value) {
            return static_cast<std::uint16_t>(i);
        }
    }
    if (count == std::min(values.size(), max_built_count)) {
        return std::nullopt;
    }
    values[count] = value;
    return static_cast<std::uint16_t>(count++);
}

} // namespace

/// Adds one shape, or nothing if any part of it is refused.
class MeshBuilder::Addition {
public:
    Addition(MeshBuilder& builder, const Look& look)
        : builder_{builder}, storage_{builder.storage_}, used_{builder.used_}, before_{used_}, look_{look},
          texture_{look.texture.value_or(Texture{})}, positions_{storage_.positions, storage_.position_slots,
                                                                 used_.positions},
          attributes_{storage_.attributes, storage_.attribute_slots, used_.attributes} {}

    void add_polygon(std::span<const Vertex> vertices) {
        if (vertices.size() < 3) {
            return;
        }
        if (look_.texture && !raster::UvRange{vertices}.fits(texture_.shape, most_slices)) {
            refusal_ = BuildResult::too_many_repeats;
            return;
        }
        // A long polygon is taken in pieces that fan out from its first corner.
        std::array<BuiltCorner, max_face_corners> piece;
        piece[0] = corner_of(vertices[0], look_);
        std::size_t count = 1;
        for (const Vertex& vertex : vertices.subspan(1)) {
            if (vertex.position == piece[count - 1].position || vertex.position == piece[0].position) {
                continue;
            }
            if (count == piece.size()) {
                add_piece(piece);
                piece[1] = piece.back();
                count = 2;
            }
            piece[count++] = corner_of(vertex, look_);
        }
        if (count >= 3) {
            add_piece({piece.data(), count});
        }
    }

    BuildResult finish() {
        if (!refusal_) {
            return used_.faces != before_.faces ? BuildResult::added : BuildResult::degenerate;
        }
        positions_.shrink_to(before_.positions);
        attributes_.shrink_to(before_.attributes);
        used_ = before_;
        builder_.complete_ = false;
        return *refusal_;
    }

private:
    void add_piece(Corners corners) {
        const FaceShape shape{corners};
        if (refusal_ || !shape.has_area()) {
            return;
        }
        if (shape.can_stay_whole()) {
            if (raster::UvRange{corners}.fits(texture_.shape)) {
                if (!store(corners, shape.plane()) ||
                    (look_.double_sided && !store_back(corners, shape.plane()))) {
                    refusal_ = BuildResult::no_room;
                }
                return;
            }
            if (add_halves(corners)) {
                return;
            }
        }
        const FaceShape::Triangles triangles = shape.triangles();
        for (const auto& [a, b, c] : std::span{triangles.corners}.first(triangles.count)) {
            add_piece(std::array{corners[a], corners[b], corners[c]});
        }
    }

    /// How much texture an edge spans, where 2^29 is the most that a face may.
    [[nodiscard]] std::int64_t stretch(const BuiltCorner& a, const BuiltCorner& b) const {
        const auto along = [](Fixed from, Fixed to, std::uint32_t side) {
            const auto limit = static_cast<std::uint32_t>(raster::longest_uv_span(side));
            return std::abs(std::int64_t{to.raw} - from.raw) << (29 - std::countr_zero(limit));
        };
        return std::max(along(a.uv.x, b.uv.x, texture_.shape.width),
                        along(a.uv.y, b.uv.y, texture_.shape.height));
    }

    /// Cuts a triangle or quad through the middle of its most stretched edge. Only edges that are themselves
    /// too long are cut, which a neighbour then does too. False if that rules out every cut.
    bool add_halves(Corners corners) {
        const std::size_t count = corners.size();
        const auto at = [&](std::size_t i) -> const BuiltCorner& {
            return corners[i < count ? i : i - count];
        };
        const auto edge = [&](std::size_t i) { return stretch(at(i), at(i + 1)); };
        std::size_t worst = 0;
        for (std::size_t i = 1; i < count; ++i) {
            worst = edge(i) > edge(worst) ? i : worst;
        }
        const BuiltCorner middle = halfway(at(worst), at(worst + 1));
        if (count == 3) {
            add_piece(std::array{at(worst), middle, at(worst + 2)});
            add_piece(std::array{middle, at(worst + 1), at(worst + 2)});
            return true;
        }
        if (count != 4 || edge(worst + 2) <= 1 << 29) {
            return false;
        }
        const BuiltCorner opposite = halfway(at(worst + 2), at(worst + 3));
        add_piece(std::array{at(worst), middle, opposite, at(worst + 3)});
        add_piece(std::array{middle, at(worst + 1), at(worst + 2), opposite});
        return true;
    }

    std::optional<std::uint16_t> material_for(Corners corners) {
        const Tint tint = raster::cheapest_tint(corners, look_.colour);
        Material material{.colour = tint == Tint::material ? look_.colour : white,
                          .lighting = look_.lighting,
                          .tint = tint,
                          .finish = look_.finish};
        if (look_.texture) {
            const std::optional<std::uint16_t> texture =
                find_or_add(storage_.textures, used_.textures, texture_);
            if (!texture) {
                return std::nullopt;
            }
            material.texture = *texture;
        }
        return find_or_add(storage_.materials, used_.materials, material);
    }

    /// False if there is no room.
    bool store(Corners corners, Face face) {
        const std::optional<std::uint16_t> material = material_for(corners);
        if (!material) {
            return false;
        }
        const bool has_attributes = storage_.materials[*material].has_attributes();
        const std::size_t index_count = corners.size() * (has_attributes ? 2 : 1);
        if (used_.faces == std::min(storage_.faces.size(), max_built_count) ||
            index_count > storage_.indices.size() - used_.indices) {
            return false;
        }
        std::uint16_t* index = &storage_.indices[used_.indices];
        for (const BuiltCorner& corner : corners) {
            const std::optional<std::uint16_t> position = positions_.index_of(corner.position);
            if (!position) {
                return false;
            }
            *index++ = *position;
        }
        if (has_attributes && !store_attributes(corners, face.normal, index)) {
            return false;
        }
        face.material = *material;
        face.corners = static_cast<std::uint32_t>(used_.indices << 8 | corners.size()) |
                       (look_.seamless || !look_.texture ? Face::seamless_flag : 0);
        storage_.faces[used_.faces++] = face;
        used_.indices += index_count;
        return true;
    }

    [[gnu::noinline]] bool store_back(Corners front, const Face& plane) {
        std::array<BuiltCorner, max_face_corners> back;
        std::transform(front.rbegin(), front.rend(), back.begin(), [](BuiltCorner corner) {
            corner.normal = geometry::opposite(corner.normal);
            return corner;
        });
        return store({back.data(), front.size()},
                     {.normal = geometry::opposite(plane.normal), .offset = -plane.offset});
    }

    bool store_attributes(Corners corners, const Normal& face_normal, std::uint16_t* index) {
        const Vec2 uv_origin = raster::UvRange{corners}.stored_origin(texture_.shape);
        for (const BuiltCorner& corner : corners) {
            Attributes attributes{corner.uv - uv_origin, corner.normal, corner.colour, corner.alpha};
            if (look_.lighting == Lighting::smooth && corner.normal == SmallNormal{}) {
                attributes.normal = small_normal({face_normal[0], face_normal[1], face_normal[2]});
            }
            const std::optional<std::uint16_t> found = attributes_.index_of(attributes);
            if (!found) {
                return false;
            }
            *index++ = *found;
        }
        return true;
    }

    MeshBuilder& builder_;
    const MeshStorage& storage_;
    Usage& used_;
    const Usage before_;
    const Look& look_;
    const Texture texture_;
    geometry::SharedValues<Vec3> positions_;
    geometry::SharedValues<Attributes> attributes_;
    std::optional<BuildResult> refusal_;
};

MeshBuilder::MeshBuilder(const MeshStorage& storage) : storage_{storage} {
    clear();
}

void MeshBuilder::clear() {
    std::ranges::fill(storage_.position_slots, std::uint16_t{0});
    std::ranges::fill(storage_.attribute_slots, std::uint16_t{0});
    used_ = {};
    complete_ = true;
}

BuildResult MeshBuilder::triangle(const Look& look, const Vertex& a, const Vertex& b, const Vertex& c) {
    return polygon(look, std::array{a, b, c});
}

BuildResult MeshBuilder::quad(const Look& look, const Vertex& a, const Vertex& b, const Vertex& c,
                              const Vertex& d) {
    return polygon(look, std::array{a, b, c, d});
}

BuildResult MeshBuilder::polygon(const Look& look, std::span<const Vertex> vertices) {
    Addition addition{*this, look};
    addition.add_polygon(vertices);
    return addition.finish();
}

BuildResult MeshBuilder::box(const Look& look, const Box& box) {
    // Bits 0, 1 and 2 of a corner choose the high end of x, y and z. Each side starts at its bottom left.
    static constexpr std::array<std::array<std::uint8_t, 4>, 6> sides{
        {{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7}, {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}}};
    const auto corner = [&](unsigned bits, Vec2 uv) {
        const auto end = [bits](unsigned bit, Fixed centre, Fixed half) {
            const std::int64_t reach = abs(half).raw;
            return detail::saturate(centre.raw + ((bits & bit) != 0 ? reach : -reach));
        };
        return Vertex{{end(1, box.centre.x, box.half.x), end(2, box.centre.y, box.half.y),
                       end(4, box.centre.z, box.half.z)},
                      uv};
    };
    Addition addition{*this, look};
    for (const auto& [a, b, c, d] : sides) {
        addition.add_polygon(
            std::array{corner(a, {0, 1}), corner(b, {1, 1}), corner(c, {1, 0}), corner(d, {0, 0})});
    }
    return addition.finish();
}

Mesh MeshBuilder::mesh() const {
    Mesh mesh;
    if (used_.faces == 0) {
        return mesh;
    }
    mesh.positions = storage_.positions.data();
    mesh.attributes = storage_.attributes.data();
    mesh.indices = storage_.indices.data();
    mesh.faces = storage_.faces.data();
    mesh.materials = storage_.materials.data();
    mesh.material_count = static_cast<std::uint32_t>(used_.materials);
    mesh.textures = used_.textures != 0 ? TextureTable{storage_.textures.data()} : TextureTable{};
    mesh.effects = Effects::none;
    mesh.encodings = 0;
    mesh.has_opaque_faces = false;
    for (const Material& material : storage_.materials.first(used_.materials)) {
        geometry::count_material(material, mesh);
    }
    mesh.face_count = static_cast<std::uint32_t>(used_.faces);
    mesh.position_count = static_cast<std::uint32_t>(used_.positions);

    geometry::measure(storage_.positions.first(used_.positions), mesh);
    return mesh;
}

} // namespace daub

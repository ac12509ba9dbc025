// Meshes as the renderer reads them, in ROM or in RAM. The converter and MeshBuilder make them.
#pragma once

#include <daub/material.hpp>
#include <daub/texture.hpp>
#include <daub/vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace daub {

inline constexpr int max_face_corners = 12;
inline constexpr int max_tree_depth = 64;

/// A unit vector, in which 1 is 32767.
using Normal = std::array<std::int16_t, 3>;

/// Half of normal . point, rounded down term by term: the measure in which planes keep their offsets.
constexpr std::int32_t plane_height(const Normal& normal, const Vec3& point) {
    const auto term = [](std::int64_t a, std::int16_t b) { return a * b >> 16; };
    return static_cast<std::int32_t>(term(point.x.raw, normal[0]) + term(point.y.raw, normal[1]) +
                                     term(point.z.raw, normal[2]));
}

/// What a corner has besides its position.
struct Attributes {
    Vec2 uv{};                           ///< (1, 1) is the texture's bottom right corner.
    std::array<std::int8_t, 3> normal{}; ///< 1 is 127.
    Colour colour = white;
    std::uint8_t alpha = 255;
    std::uint8_t reserved = 0;
};

/// x, y and z, in which 1 is 127, and a byte of padding.
using PositionNormal = std::array<std::int8_t, 4>;

/// A flat convex polygon, counter-clockwise from the front, over which attributes change linearly.
struct Face {
    Normal normal{};
    std::uint16_t material = 0;
    std::int32_t offset = 0; ///< The plane_height of its corners.
    /// From the lowest bit: four for the corner count, three for the bend and one for seamless. The rest say
    /// where the face starts in Mesh::indices: a position for each corner, then attributes for each corner
    /// if the material has them.
    std::uint32_t corners = 0;

    static constexpr int bend_shift = 4;
    static constexpr std::uint32_t seamless_flag = 0x80;

    [[nodiscard]] constexpr int corner_count() const { return static_cast<int>(corners & 0xFU); }

    /// If not 0, the face is two triangles that meet between corners 0 and 2, and each leans from the plane
    /// by an angle whose sine is at most 2^-bend. They are painted as one wherever that cannot be seen.
    [[nodiscard]] constexpr int bend() const { return static_cast<int>(corners >> bend_shift & 7U); }

    /// Whether the texture goes on past every edge, so that a texel from just outside does no harm.
    [[nodiscard]] constexpr bool is_seamless() const { return (corners & seamless_flag) != 0; }

    [[nodiscard]] constexpr std::uint32_t first_index() const { return corners >> 8; }
};

/// An axis-aligned box.
struct Box {
    Vec3 centre{};
    Vec3 half{};
};

/// A node of the tree that orders a mesh's faces. Nodes are stored parent first.
struct Branch {
    enum class Kind : std::uint16_t {
        split,   ///< The next node is in front of the plane and node `link` behind it.
        stack,   ///< Nothing in node `link` can hide anything in the next node.
        bound,   ///< Box `link` holds the next node, which has `offset` faces in all.
        ordered, ///< `offset` faces from face `link` on, of which none can hide an earlier one.
        keyed,   ///< `offset` faces from face `link` on, to be sorted by depth; at most 65535.
    };

    /// In a leaf, the first two times 256 are added to its faces' position and attribute indices.
    Normal normal{};
    Kind kind = Kind::keyed;
    std::int32_t offset = 0;
    std::uint32_t link = 0;

    /// A leaf with no faces that adds what bases() says.
    static constexpr Branch with_bases(std::uint32_t bases) {
        return {{static_cast<std::int16_t>(bases), static_cast<std::int16_t>(bases >> 16)}};
    }

    /// Equal for leaves that add the same.
    [[nodiscard]] constexpr std::uint32_t bases() const { return base(0) >> 8 | base(1) << 8; }
    [[nodiscard]] constexpr std::uint32_t first_position() const { return base(0); }
    [[nodiscard]] constexpr std::uint32_t first_attributes() const { return base(1); }

private:
    [[nodiscard]] constexpr std::uint32_t base(std::size_t which) const {
        return std::uint32_t{static_cast<std::uint16_t>(normal[which])} << 8;
    }
};

/// A texture inside an asset. Offsets are in bytes from the record itself.
struct TextureRecord {
    std::uint32_t texels = 0;
    std::uint32_t ramps = 0;  ///< 0 if there are none.
    std::uint32_t alphas = 0; ///< Likewise.
    TextureShape shape;
};

/// The textures that a mesh's materials choose from: the program's own, or an asset's.
class TextureTable {
public:
    constexpr TextureTable() = default;
    constexpr explicit TextureTable(const Texture* textures) : textures_{textures} {}
    constexpr explicit TextureTable(const TextureRecord* records) : records_{records} {}

    [[nodiscard]] constexpr bool empty() const { return textures_ == nullptr && records_ == nullptr; }

    [[gnu::always_inline]] Texture operator[](std::size_t index) const {
        if (records_ == nullptr) {
            return textures_[index];
        }
        const TextureRecord& record = records_[index];
        const auto* origin = reinterpret_cast<const std::uint8_t*>(&record);
        return {origin + record.texels,
                record.ramps != 0 ? reinterpret_cast<const ShadeRamp*>(origin + record.ramps) : nullptr,
                record.alphas != 0 ? origin + record.alphas : nullptr, record.shape};
    }

private:
    const Texture* textures_ = nullptr;
    const TextureRecord* records_ = nullptr;
};

/// A view, cheap to copy. What it points to must stay as it is until the frame has been painted.
struct Mesh {
    const Vec3* positions = nullptr;
    const Attributes* attributes = nullptr;
    const std::uint16_t* indices = nullptr;
    const Face* faces = nullptr;
    const Material* materials = nullptr;
    TextureTable textures;
    const Branch* tree = nullptr; ///< Null to sort all the faces by depth.
    /// Beside `tree`, which then holds only opaque faces, the order of the keyed and blended ones.
    const Branch* see_through_tree = nullptr;
    const Box* boxes = nullptr;
    /// If not null, the mesh deforms: this holds a normal for each position, in place of those of the
    /// attributes. Its faces are triangles whose planes are not read, in keyed leaves.
    const PositionNormal* normals = nullptr;
    Effects effects = Effects::all; ///< At least the effects_of every material.
    std::uint8_t encodings = 255;   ///< At least a bit for the Encoding of each texture.
    bool has_opaque_faces = true;   ///< Only speed depends on it being false when it can be.
    std::uint32_t material_count = 0;
    std::uint32_t face_count = 0;
    std::uint32_t position_count = 0;
    Box bounds;
    Fixed radius{}; ///< Of a sphere about the centre of `bounds` that holds every position.
};

} // namespace daub

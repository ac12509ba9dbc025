// Meshes made in code, once or anew for every frame.
#pragma once

#include <daub/look.hpp>
#include <daub/mesh.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace daub {

/// The most faces in a built mesh, and the most different positions or attributes.
inline constexpr std::size_t max_built_count = 65535;

struct Vertex {
    Vec3 position{};
    Vec2 uv{};                ///< (1, 1) is the texture's bottom right corner.
    Colour colour = white;    ///< Multiplies the look's.
    Vec3 normal{};            ///< For smooth lighting; of any length. Zero stands for the face's own.
    std::uint8_t alpha = 255; ///< Multiplies the look's. Not kept if the look replaces.
};

/// What became of a shape. Unless it was added, the mesh is as it was before.
enum class BuildResult : std::uint8_t {
    added,
    degenerate, ///< It has no area, so nothing is lost.
    no_room,
    too_many_repeats, ///< It spans more than 4096 repeats or 524288 texels of its texture.
};

/// Where a MeshBuilder keeps a mesh. MeshBuffer provides one.
struct MeshStorage {
    std::span<Face> faces;
    std::span<std::uint16_t> indices; ///< One for each corner, or two if the face has attributes.
    std::span<Vec3> positions;
    std::span<Attributes> attributes;
    std::span<Material> materials; ///< A look takes up to four: one for each Tint that its faces need.
    std::span<Texture> textures;
    /// Hash tables, best twice as long as `positions` and `attributes`. Each needs one spare slot.
    std::span<std::uint16_t> position_slots;
    std::span<std::uint16_t> attribute_slots;
};

/// Makes a mesh whose faces are sorted by depth when it is drawn. Corners run counter-clockwise as seen
/// from the front.
///
/// A polygon becomes one face if it is flat and convex and its attributes change linearly across it, and
/// triangles otherwise; twice if it is double-sided. A face that spans more than 64 repeats or 8192 texels is
/// halved until it does not, each halving nested in the last on some 700 bytes of stack. That opens no crack
/// beside a neighbour whose texture runs as fast along the edge that they share.
class MeshBuilder {
public:
    explicit MeshBuilder(const MeshStorage& storage);
    MeshBuilder(const MeshBuilder&) = delete;
    MeshBuilder& operator=(const MeshBuilder&) = delete;

    BuildResult triangle(const Look& look, const Vertex& a, const Vertex& b, const Vertex& c);
    BuildResult quad(const Look& look, const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d);

    /// One with more than max_face_corners corners must be convex.
    BuildResult polygon(const Look& look, std::span<const Vertex> vertices);

    /// Six quads that face outwards, each showing the whole texture: upright on the sides, and with its
    /// top towards -Z on the lid.
    BuildResult box(const Look& look, const Box& box);

    /// Starts again. A frame in which the mesh is queued must have been painted first.
    void clear();

    /// Whether no shape since the last clear was refused, for want of room or for its repeats.
    [[nodiscard]] bool complete() const { return complete_; }

    /// All that has been added; later additions leave it valid. It measures the bounds, so keep the result.
    [[nodiscard]] Mesh mesh() const;

    /// How much of each part of the storage is in use.
    struct Usage {
        std::size_t faces = 0;
        std::size_t indices = 0;
        std::size_t positions = 0;
        std::size_t attributes = 0;
        std::size_t materials = 0;
        std::size_t textures = 0;
    };

    [[nodiscard]] const Usage& usage() const { return used_; }

private:
    class Addition;

    MeshStorage storage_;
    Usage used_;
    bool complete_ = true;
};

namespace detail {

template <std::size_t Faces, std::size_t Looks, std::size_t Positions, std::size_t AttributeSets>
class MeshArrays {
protected:
    MeshStorage storage() {
        return {faces_,     indices_,  positions_,      attributes_,
                materials_, textures_, position_slots_, attribute_slots_};
    }

private:
    std::array<Face, Faces> faces_;
    std::array<std::uint16_t, 8 * Faces> indices_;
    std::array<Vec3, Positions> positions_;
    std::array<Attributes, AttributeSets> attributes_;
    std::array<Material, 4 * Looks> materials_;
    std::array<Texture, Looks> textures_;
    std::array<std::uint16_t, 2 * Positions> position_slots_;
    std::array<std::uint16_t, 2 * AttributeSets> attribute_slots_;
};

} // namespace detail

/// A builder with its own room for `Faces` triangles or quads in `Looks` different looks. That takes 176
/// bytes a face; a mesh whose faces share corners, or have no attributes, can state smaller counts.
template <std::size_t Faces, std::size_t Looks = 8,
          std::size_t Positions = std::min(4 * Faces, max_built_count), std::size_t AttributeSets = Positions>
class MeshBuffer : detail::MeshArrays<Faces, Looks, Positions, AttributeSets>, public MeshBuilder {
    static_assert(std::max({Faces, 4 * Looks, Positions, AttributeSets}) <= max_built_count);

public:
    MeshBuffer() : MeshBuilder{this->storage()} {}
};

} // namespace daub

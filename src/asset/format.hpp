// The layout of a .daub file, shared by the reader and the converter. docs/assets.md describes it.
#pragma once

#include <daub/asset.hpp>

#include <array>
#include <bit>

namespace daub::format {

inline constexpr std::array<char, 4> magic{'D', 'A', 'U', 'B'};
inline constexpr std::uint16_t version = 1;

/// Every array starts on a multiple of this.
inline constexpr std::size_t alignment = 4;
/// The writer starts faces and texels on a multiple of this.
inline constexpr std::size_t cache_line = 32;

/// The renderer's vertex cache keeps a position's index in 24 bits.
inline constexpr std::uint32_t max_positions = (1U << 24) - 1;
inline constexpr std::int32_t max_keyed_faces = 65535;

template <class Element>
struct Array {
    std::uint32_t offset = 0; ///< In bytes from the start of the file.
    std::uint32_t count = 0;
};

/// UTF-8, with no terminator.
using Name = Array<char>;

struct MeshRecord {
    Array<Vec3> positions;
    Array<Attributes> attributes;
    Array<std::uint16_t> indices;
    Array<Face> faces;
    Array<Material> materials;
    Array<Branch> tree;             ///< Empty only if there are no faces.
    Array<Branch> see_through_tree; ///< Empty if no face is keyed or blended.
    Array<Box> boxes;
    Box bounds;
    Fixed radius{};
    Effects effects = Effects::none; ///< At least the effects_of each material.
};

enum class Projection : std::uint32_t { perspective, parallel };

struct CameraRecord {
    std::uint32_t node = 0;
    Projection projection = Projection::perspective;
    Fixed half_height{};      ///< As Camera::half_height.
    Fixed least_half_width{}; ///< The view grows until a picture shows this much, in the same measure.
    Fixed near_distance{};
    Fixed far_distance{};
};

enum class Property : std::uint16_t { translation, rotation, scale };
enum class Interpolation : std::uint16_t { step, linear };

constexpr std::size_t values_per_key(Property property) {
    return property == Property::rotation ? 4 : 3;
}

struct TrackRecord {
    std::uint32_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::step;
    Array<Fixed> seconds; ///< Never empty, and never falling.
    Array<Fixed> values;
};

struct ClipRecord {
    Name name;
    Fixed seconds{};
    Array<TrackRecord> tracks; ///< In order of node.
};

struct PaletteRecord;
struct FontRecord;

struct Header {
    std::array<char, 4> magic = format::magic;
    std::uint16_t version = format::version;
    std::int16_t unit_exponent = 0;
    std::uint32_t file_bytes = 0;
    Colour background;
    std::uint8_t has_background = 0;
    Fixed ambient{};
    std::uint32_t sun = no_index; ///< A node, down whose -Z the light travels.
    Array<Node> nodes;
    Array<Name> node_names;
    Array<CameraRecord> cameras; ///< Never empty.
    Array<MeshRecord> meshes;
    Array<TextureRecord> textures;
    Array<ClipRecord> clips;
    Encoding encoding = Encoding::rgb565; ///< Of every texture.
    std::array<std::uint8_t, 3> reserved{};
    Array<PaletteRecord> palettes; ///< None or one.
    Array<FontRecord> fonts;

    /// Only for a header that lies at the start of its file.
    template <class Element>
    std::span<const Element> operator[](Array<Element> array) const {
        return {reinterpret_cast<const Element*>(reinterpret_cast<const std::byte*>(this) + array.offset),
                array.count};
    }
};

static_assert(std::endian::native == std::endian::little, "Assets are read in place and are little-endian.");

// A change to any of these is a new version of the format.
static_assert(sizeof(Header) == 92 && sizeof(Node) == 48 && sizeof(CameraRecord) == 24);
static_assert(sizeof(ClipRecord) == 20 && sizeof(TrackRecord) == 24 && sizeof(TextureRecord) == 24);
static_assert(sizeof(MeshRecord) == 96 && sizeof(Attributes) == 16 && sizeof(Face) == 16);
static_assert(sizeof(Material) == 24 && sizeof(Branch) == 16 && sizeof(Box) == 24 && sizeof(ShadeRamp) == 64);

} // namespace daub::format

// The layout of a .daub file, shared by the reader and the converter. docs/assets.md describes it.
#pragma once

#include <daub/asset.hpp>
#include <daub/nodes.hpp>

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

/// Stands for a missing node, texture or record.
inline constexpr std::uint32_t no_index = 0xFFFF'FFFF;

template <class Element>
struct Array {
    std::uint32_t offset = 0; ///< In bytes from the start of the file.
    std::uint32_t count = 0;
};

/// UTF-8. Unless it is empty, its last byte is 0.
using Name = Array<char>;

struct MeshRecord {
    Array<Vec3> positions;
    Array<PositionNormal> normals; ///< Empty unless the mesh deforms.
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

struct NodeRecord {
    static constexpr std::uint8_t hidden = 1;
    static constexpr std::uint8_t unpickable = 2;
    static constexpr std::uint8_t coated =
        4; ///< A mesh node with a Coat, which holds copies of its materials.

    std::uint32_t parent = no_index; ///< An earlier node, or the model itself.
    Node::Kind kind = Node::Kind::group;
    std::uint8_t flags = 0;
    DepthKey key = DepthKey::mean;
    std::uint8_t reserved = 0;
    std::uint32_t content = 0; ///< An index into the header's array for its kind.
    Name name;
    std::uint32_t id = 0;
    std::uint32_t scope = ~0U;
    Colour tint = white;
    std::uint8_t alpha = 255;
    Vec3 translation{};
    Quaternion rotation;
    Vec3 scale{1, 1, 1};
};

struct DeformationRecord {
    std::uint32_t mesh = 0;
    std::uint32_t rigid_count = 0;
    std::uint32_t target_count = 0;
    Array<InfluenceRun> runs;
    Array<Influence> influences;
    Array<Fixed> reaches; ///< Never empty.
};

/// The content of a deformed node.
struct SkinRecord {
    std::uint32_t deformation = 0;
    Array<std::uint32_t> bones; ///< Nodes.
    Array<Fixed> weights;
};

struct SpriteRecord {
    Material material;
    SpriteSize measure = SpriteSize::world;
    std::array<std::uint8_t, 3> reserved{};
    Vec2 size{1, 1};
    Value crop{}; ///< As Property::sprite_crop.
};

struct PrimitivesRecord {
    Material material;
    Primitive kind = Primitive::points;
    std::array<std::uint8_t, 3> reserved{};
    Array<Vec3> positions;
    Array<Colour> colours;
    Array<std::uint8_t> alphas;
};

enum class Projection : std::uint32_t { perspective, parallel };

struct CameraRecord {
    Projection projection = Projection::perspective;
    Fixed half_height{};
    Fixed least_half_width{};
    Fixed near_distance{};
    Fixed far_distance{};
};

struct LightRecord {
    Lamp::Kind kind = Lamp::Kind::directional;
    Colour colour;
    Fixed intensity{};
    Vec3 attenuation{};
    Angle spot_angle{};
    std::uint32_t spot_exponent = 0;
};

struct AlignmentRecord {
    std::uint32_t node = 0;
    std::uint32_t z_node = no_index; ///< Missing for the camera.
    std::uint32_t y_node = no_index;
    Aim::Target z_target = Aim::Target::none;
    Aim::Target y_target = Aim::Target::none;
    std::uint16_t reserved = 0;
};

struct ChannelRecord {
    std::uint32_t node = no_index; ///< Missing for the model itself.
    Property property = Property::translation;
    std::uint8_t reserved = 0;
    std::uint16_t element = 0;
    Value rest{};
};

struct TrackRecord {
    std::uint32_t channel = 0;
    Interpolation interpolation = Interpolation::step;
    std::array<std::uint8_t, 3> reserved{};
    Fixed period{};
    Array<Fixed> times; ///< Never empty, and never falling. It may be the array of the track before.
    Array<Fixed> values;
};

struct ClipRecord {
    Name name;
    Fixed seconds{};
    std::uint32_t loops = 0;
    Array<TrackRecord> tracks; ///< In rising order of channel.
};

enum class FogKind : std::uint8_t { none, linear, exponential };

/// What a model has as a scene.
struct Surroundings {
    static constexpr std::uint8_t has_background = 1;
    static constexpr std::uint8_t repeats_across = 2;
    static constexpr std::uint8_t repeats_down = 4;
    static constexpr std::uint8_t styled = 8; ///< Its meshes need patterns or the sphere map.

    Colour background;
    std::uint8_t flags = 0;
    std::uint32_t camera = 0;     ///< A node of that kind.
    std::uint32_t sun = no_index; ///< A node, down whose -Z the light travels.
    Fixed ambient{};
    Colour fog_colour;
    FogKind fog = FogKind::none;
    Fixed fog_near{};
    Fixed fog_far{};
    std::uint32_t backdrop = no_index; ///< A texture.
    Value backdrop_crop{};
    std::uint32_t sphere_map = no_index; ///< A texture.
    std::uint32_t patterns = 0;
    Effects effects = Effects::none; ///< What drawing needs besides the meshes' own.
};

struct PaletteRecord;
struct FontRecord;
struct DetailRecord;

struct Header {
    std::array<char, 4> magic = format::magic;
    std::uint16_t version = format::version;
    std::int16_t unit_exponent = 0;
    std::uint32_t file_bytes = 0;
    Surroundings surroundings;
    Array<NodeRecord> nodes;
    Array<SkinRecord> skins;
    Array<DeformationRecord> deformations;
    Array<SpriteRecord> sprites;
    Array<PrimitivesRecord> primitives;
    Array<CameraRecord> cameras;
    Array<LightRecord> lights;
    Array<AlignmentRecord> alignments;
    Array<ChannelRecord> channels;
    Array<MeshRecord> meshes;
    Array<TextureRecord> textures;
    Array<ClipRecord> clips;
    Encoding encoding = Encoding::rgb565; ///< Of every texture.
    std::array<std::uint8_t, 3> reserved{};
    Array<PaletteRecord> palettes; ///< None or one.
    Array<FontRecord> fonts;
    Array<DetailRecord> details; ///< None, or one for each mesh.

    /// Only for a header that lies at the start of its file.
    template <class Element>
    std::span<const Element> operator[](Array<Element> array) const {
        return {reinterpret_cast<const Element*>(reinterpret_cast<const std::byte*>(this) + array.offset),
                array.count};
    }
};

static_assert(std::endian::native == std::endian::little, "Assets are read in place and are little-endian.");

// A change to any of these is a new version of the format.
static_assert(sizeof(Header) == 196 && sizeof(Surroundings) == 60 && sizeof(NodeRecord) == 72);
static_assert(sizeof(SkinRecord) == 20 && sizeof(DeformationRecord) == 36 && sizeof(InfluenceRun) == 12);
static_assert(sizeof(Influence) == 16 && sizeof(SpriteRecord) == 52 && sizeof(PrimitivesRecord) == 52);
static_assert(sizeof(CameraRecord) == 20 && sizeof(LightRecord) == 28 && sizeof(AlignmentRecord) == 16);
static_assert(sizeof(ChannelRecord) == 24 && sizeof(ClipRecord) == 24 && sizeof(TrackRecord) == 28);
static_assert(sizeof(TextureRecord) == 24);
static_assert(sizeof(MeshRecord) == 104 && sizeof(Attributes) == 16 && sizeof(Face) == 16);
static_assert(sizeof(Material) == 24 && sizeof(Branch) == 16 && sizeof(Box) == 24 && sizeof(ShadeRamp) == 64);

} // namespace daub::format

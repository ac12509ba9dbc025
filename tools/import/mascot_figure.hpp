// The contents of an MBAC file.
#pragma once

#include "import/byte_reader.hpp"

#include <glm/glm.hpp>

#include <array>
#include <optional>
#include <vector>

namespace daub::import::mascot {

/// Mascot's lengths are whole numbers with no stated unit. This many make one unit of the scene, so that
/// their range is 256 either way and every one is exact in Q16.16.
inline constexpr double units_per_metre = 128;

/// How files store a factor of 1, and a whole turn.
inline constexpr double one = 4096;

/// Bits of Polygon::attributes, as polygon formats 2 and 3 store them.
namespace attribute {
inline constexpr std::uint32_t colour_key = 0x001;
inline constexpr std::uint32_t blend = 0x006;
inline constexpr std::uint32_t double_sided = 0x010;
inline constexpr std::uint32_t lit = 0x020;
inline constexpr std::uint32_t sphere_map = 0x040;
inline constexpr std::uint32_t flat = 0x080;
inline constexpr std::uint32_t sort_nearest = 0x100;
inline constexpr std::uint32_t sort_farthest = 0x200;
} // namespace attribute

struct Polygon {
    std::size_t corners = 3; ///< Clockwise; a quad's are in strip order.
    std::array<std::uint32_t, 4> vertices{};
    std::array<glm::dvec2, 4> texels{};
    glm::dvec3 colour{1};
    std::uint32_t attributes = 0;
    int pattern = 0;
    std::optional<std::size_t> slot; ///< Of its texture, if it has one.
};

struct Bone {
    std::size_t vertices = 0;          ///< It owns the next so many.
    std::optional<std::size_t> parent; ///< An earlier bone.
    glm::dmat4 matrix{1};
};

/// Lengths are in the scene's units. Every index is in range, and the bones own all the vertices.
struct Figure {
    std::vector<glm::dvec3> positions; ///< In their bone's space.
    std::vector<glm::dvec3> normals;   ///< Likewise, of any length; or empty.
    std::vector<Polygon> polygons;
    std::vector<Bone> bones;
    std::size_t slots = 1;
};

Figure parse_figure(std::span<const std::byte> bytes);

// Fields that MTRA files have too.

/// Checks the version that follows the two letters at the start. `format` names it in a refusal.
std::uint32_t read_version(ByteReader& file, const char* format);
void skip_trailer(ByteReader& file, std::uint32_t version);
glm::dvec3 read_vector(ByteReader& file);
glm::dmat4 read_matrix(ByteReader& file);

} // namespace daub::import::mascot

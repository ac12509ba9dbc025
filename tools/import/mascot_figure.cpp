#include "import/mascot_figure.hpp"

#include <algorithm>

namespace daub::import::mascot {
namespace {

constexpr std::size_t most_patterns = 33;
constexpr std::size_t most_slots = 16;

// The four lists of polygons, in the order that they are stored.
enum List : std::uint8_t { coloured_triangles, coloured_quads, textured_triangles, textured_quads };

struct Header {
    std::uint32_t version = 0;
    std::uint32_t vertex_format = 1;
    std::uint32_t normal_format = 0;
    std::uint32_t polygon_format = 1;
    std::size_t vertices = 0;
    std::size_t bones = 0;
    std::size_t colours = 0;
    std::array<std::size_t, 4> totals{};
};

Header read_header(ByteReader& file) {
    Header header;
    header.version = read_version(file, "MBAC");
    if (header.version >= 4) {
        const auto format = [&](const char* part, std::uint32_t lowest, std::uint32_t highest) {
            const std::uint32_t number = file.u8();
            if (number < lowest || number > highest) {
                refuse(part, " format ", number, " is not part of MBAC version ", header.version);
            }
            return number;
        };
        header.vertex_format = format("vertex", 1, 2);
        header.normal_format = format("normal", 0, 2);
        header.polygon_format = format("polygon", 1, header.version - 2);
        format("bone", 1, 1);
    }
    header.vertices = file.u16();
    header.totals[textured_triangles] = file.u16();
    header.totals[textured_quads] = file.u16();
    header.bones = file.u16();
    return header;
}

using Lists = std::array<std::vector<Polygon>, 4>;

// Polygons carry no pattern or slot: those follow from their places in the lists.
Lists read_patterns(ByteReader& file, Header& header, Figure& figure) {
    Lists lists;
    const auto add = [&](List list, std::size_t count, std::size_t pattern, std::optional<std::size_t> slot) {
        if (lists[list].size() + count > header.totals[list]) {
            refuse("the pattern table holds more polygons than the header says");
        }
        const std::size_t corners = list == coloured_quads || list == textured_quads ? 4 : 3;
        lists[list].insert(lists[list].end(), count,
                           {.corners = corners, .pattern = static_cast<int>(pattern), .slot = slot});
    };
    if (header.polygon_format != 3) {
        add(textured_triangles, header.totals[textured_triangles], 0, 0);
        add(textured_quads, header.totals[textured_quads], 0, 0);
        return lists;
    }
    header.totals[coloured_triangles] = file.u16();
    header.totals[coloured_quads] = file.u16();
    figure.slots = file.u16();
    const std::size_t patterns = file.u16();
    header.colours = file.u16();
    if (patterns > most_patterns || figure.slots > most_slots) {
        refuse("there are ", patterns, " patterns and ", figure.slots, " texture slots; MBAC allows ",
               most_patterns, " and ", most_slots);
    }
    for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
        add(coloured_triangles, file.u16(), pattern, std::nullopt);
        add(coloured_quads, file.u16(), pattern, std::nullopt);
        for (std::size_t slot = 0; slot < figure.slots; ++slot) {
            add(textured_triangles, file.u16(), pattern, slot);
            add(textured_quads, file.u16(), pattern, slot);
        }
    }
    if (!std::ranges::equal(lists, header.totals, {}, [](const auto& list) { return list.size(); })) {
        refuse("the pattern table holds fewer polygons than the header says");
    }
    return lists;
}

std::vector<glm::dvec3> read_positions(ByteReader& file, const Header& header) {
    constexpr std::array widths{8U, 10U, 13U, 16U};
    std::vector<glm::dvec3> positions;
    while (positions.size() < header.vertices) {
        const bool packed = header.vertex_format == 2;
        const std::size_t run = packed ? file.bits(6) + 1 : header.vertices;
        const unsigned width = packed ? widths[file.bits(2)] : 16;
        if (positions.size() + run > header.vertices) {
            refuse("a run of vertices passes the ", header.vertices, " that the header gives");
        }
        for (std::size_t i = 0; i < run; ++i) {
            const std::array stored{file.signed_bits(width), file.signed_bits(width),
                                    file.signed_bits(width)};
            positions.push_back(glm::dvec3{stored[0], stored[1], stored[2]} / units_per_metre);
        }
    }
    file.align();
    return positions;
}

glm::dvec3 read_packed_normal(ByteReader& file) {
    glm::dvec3 normal{file.signed_bits(7) / 64.0, 0, 0};
    if (normal.x == -1) {
        const auto axis = static_cast<int>(file.bits(3));
        if (axis > 5) {
            refuse("a normal names axis ", axis, ", which does not exist");
        }
        normal.x = 0;
        normal[axis % 3] = axis < 3 ? 1 : -1;
        return normal;
    }
    normal.y = file.signed_bits(7) / 64.0;
    // Rounding can make x and y alone longer than 1.
    const double z = std::sqrt(std::max(0.0, 1 - glm::dot(normal, normal)));
    normal.z = file.bits(1) != 0 ? -z : z;
    return normal;
}

unsigned read_width(ByteReader& file) {
    const unsigned width = file.u8();
    if (width > 32) {
        refuse("a polygon's field is ", width, " bits wide");
    }
    return width;
}

void read_corners(ByteReader& file, unsigned width, const Header& header, Polygon& polygon) {
    for (std::uint32_t& vertex : std::span{polygon.vertices}.first(polygon.corners)) {
        vertex = file.bits(width);
        if (vertex >= header.vertices) {
            refuse("a polygon uses vertex ", vertex, " of ", header.vertices);
        }
    }
}

void read_coloured(ByteReader& file, const Header& header, std::span<Polygon> polygons) {
    const unsigned attribute_bits = read_width(file);
    const unsigned index_bits = read_width(file);
    const unsigned channel_bits = read_width(file);
    const unsigned colour_bits = read_width(file);
    file.u8();
    const double full = std::max(1.0, std::ldexp(1, static_cast<int>(channel_bits)) - 1);
    std::vector<glm::dvec3> colours(header.colours);
    for (glm::dvec3& colour : colours) {
        for (int i = 0; i < 3; ++i) {
            colour[i] = file.bits(channel_bits) / full;
        }
    }
    for (Polygon& polygon : polygons) {
        polygon.attributes = file.bits(attribute_bits) << 1; // They have no bit for the colour key.
        read_corners(file, index_bits, header, polygon);
        const std::uint32_t colour = file.bits(colour_bits);
        if (colour >= colours.size()) {
            refuse("a polygon uses colour ", colour, " of ", colours.size());
        }
        polygon.colour = colours[colour];
    }
}

void read_textured(ByteReader& file, const Header& header, std::span<Polygon> polygons) {
    const bool oldest = header.polygon_format == 1;
    const unsigned attribute_bits = oldest ? 16 : read_width(file);
    const unsigned index_bits = oldest ? 16 : read_width(file);
    unsigned texel_bits = oldest ? 8 : 7;
    if (header.polygon_format == 3) {
        texel_bits = read_width(file);
        file.u8();
    }
    for (Polygon& polygon : polygons) {
        const std::uint32_t bits = file.bits(attribute_bits);
        // Format 1 keeps the colour key in bit 1 and double-sidedness in bit 2.
        polygon.attributes =
            oldest ? (bits >> 1 & attribute::colour_key) | (bits << 2 & attribute::double_sided) : bits;
        read_corners(file, index_bits, header, polygon);
        for (glm::dvec2& texel : std::span{polygon.texels}.first(polygon.corners)) {
            texel.x = file.bits(texel_bits);
            texel.y = file.bits(texel_bits);
        }
    }
}

std::vector<Bone> read_bones(ByteReader& file, const Header& header) {
    std::vector<Bone> bones;
    std::size_t owned = 0;
    while (bones.size() < header.bones) {
        Bone bone;
        bone.vertices = file.u16();
        const std::int32_t parent = file.s16();
        if (parent < -1 || parent >= std::ssize(bones)) {
            refuse("bone ", bones.size(), " has the parent ", parent, ", which does not come before it");
        }
        if (parent >= 0) {
            bone.parent = parent;
        }
        bone.matrix = read_matrix(file);
        owned += bone.vertices;
        bones.push_back(bone);
    }
    if (owned != header.vertices) {
        refuse("the bones own ", owned, " vertices of ", header.vertices);
    }
    return bones;
}

Figure parse_body(ByteReader file, Header header) {
    Figure figure;
    const Lists lists = read_patterns(file, header, figure);
    for (const std::vector<Polygon>& list : lists) {
        figure.polygons.insert(figure.polygons.end(), list.begin(), list.end());
    }
    figure.positions = read_positions(file, header);
    for (std::size_t i = 0; header.normal_format != 0 && i < header.vertices; ++i) {
        figure.normals.push_back(header.normal_format == 1 ? read_vector(file) : read_packed_normal(file));
    }
    file.align();
    const std::size_t coloured = lists[coloured_triangles].size() + lists[coloured_quads].size();
    if (coloured != 0) {
        read_coloured(file, header, std::span{figure.polygons}.first(coloured));
    }
    if (coloured != figure.polygons.size()) {
        read_textured(file, header, std::span{figure.polygons}.subspan(coloured));
    }
    file.align();
    figure.bones = read_bones(file, header);
    skip_trailer(file, header.version);
    return figure;
}

// Readers of version 5 disagree on whether polygon formats 1 and 2 come with a table of one pattern and one
// slot. Such a table repeats the header's totals, which gives it away.
void skip_lone_pattern(ByteReader& file, const Header& header) {
    if (header.version != 5 || header.polygon_format == 3 || file.left() < 8) {
        return;
    }
    ByteReader ahead = file;
    if (ahead.u32() == 0 && ahead.u16() == header.totals[textured_triangles] &&
        ahead.u16() == header.totals[textured_quads]) {
        file = ahead;
    }
}

} // namespace

std::uint32_t read_version(ByteReader& file, const char* format) {
    file.u16();
    const std::uint32_t version = file.u16();
    if (version < 2 || version > 5) {
        refuse(format, " version ", version, " is not supported; versions 2 to 5 are");
    }
    return version;
}

void skip_trailer(ByteReader& file, std::uint32_t version) {
    file.bytes(version >= 4 ? 20 : 0);
}

glm::dvec3 read_vector(ByteReader& file) {
    const std::array stored{file.s16(), file.s16(), file.s16()};
    return {stored[0], stored[1], stored[2]};
}

glm::dmat4 read_matrix(ByteReader& file) {
    glm::dmat4 matrix{1};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            matrix[column][row] = file.s16() / (column == 3 ? units_per_metre : one);
        }
    }
    return matrix;
}

Figure parse_figure(std::span<const std::byte> bytes) {
    ByteReader file{bytes, "the MBAC file"};
    const Header header = read_header(file);
    skip_lone_pattern(file, header);
    return parse_body(file, header);
}

} // namespace daub::import::mascot

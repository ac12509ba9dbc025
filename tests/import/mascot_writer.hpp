// Builds MBAC, MTRA and BMP files for the importer's tests, field by field.
#pragma once

#include "import/bytes.hpp"

namespace daub::test {

/// A square of side 128 in the plane z = 0 that faces +Z, as a quad and again in part as a triangle. Its
/// first two vertices are on a root bone; the others are on a child that stands at y = 128.
struct MbacFile {
    int version = 5;
    int vertex_format = 2;
    int normal_format = 2;
    /// Format 3 has the triangle in pattern 1 and slot 0, the quad in pattern 2 and slot 1, and in pattern 2
    /// a coloured triangle too.
    int polygon_format = 3;
    int attributes = 0x20; ///< Of the textured polygons, as stored.
    bool lone_pattern_table = false;
    int last_index = 3;
    int second_parent = 0;
    int second_bone_vertices = 2;
    int second_bone_scale = 4096;

    [[nodiscard]] std::string bytes() const {
        Bytes file = Bytes{}.append("MB").u16({version});
        if (version >= 4) {
            file.u8({vertex_format, normal_format, polygon_format, 1});
        }
        file.u16({4, 1, 1, 2});
        if (polygon_format == 3) {
            file.u16({1, 0, 2, 3, 1}).u16({0, 0, 0, 0, 0, 0}).u16({0, 0, 1, 0, 0, 0}).u16({1, 0, 0, 0, 0, 1});
        } else if (lone_pattern_table) {
            file.u16({0, 0, 1, 1});
        }
        if (vertex_format == 1) {
            file.u16({0, 0, 0, 128, 0, 0, 0, 0, 0, 128, 0, 0});
        } else {
            file.bits(6, {0}).bits(2, {0}).u8({0, 0, 0});
            file.bits(6, {2}).bits(2, {2}).bits(13, {128, 0, 0, 0, 0, 0, 128, 0, 0}).align();
        }
        // The second leans to -X, and the fourth is all x and y, and too long.
        if (normal_format == 1) {
            file.u16({0, 0, 4096, -2048, 0, 3547, 0, 0, 4096, 4032, 4032, 0});
        } else if (normal_format == 2) {
            file.bits(7, {-64}).bits(3, {2}).bits(7, {-32, 0}).bits(1, {0}).bits(7, {-64}).bits(3, {2});
            file.bits(7, {63, 63}).bits(1, {1}).align();
        }
        add_polygons(file);
        file.align().u16({2, -1, 4096, 0, 0, 0, 0, 4096, 0, 0, 0, 0, 4096, 0});
        file.u16({second_bone_vertices, second_parent, second_bone_scale, 0, 0, 0, 0, 4096, 0, 128, 0, 0,
                  4096, 0});
        return file.append(std::string(version >= 4 ? 20 : 0, 'T'));
    }

private:
    void add_polygons(Bytes& file) const {
        const int attribute_bits = polygon_format == 1 ? 16 : 10;
        const int index_bits = polygon_format == 1 ? 16 : 3;
        const int texel_bits = polygon_format == 2 ? 7 : 8;
        if (polygon_format == 3) {
            // It is lit and half-blended, and ends within a byte.
            file.u8({6, 3, 8, 2, 0}).u8({255, 51, 0}).bits(6, {0x11}).bits(3, {0, 2, 1}).bits(2, {0});
            file.u8({attribute_bits, index_bits, texel_bits, 0});
        } else if (polygon_format == 2) {
            file.u8({attribute_bits, index_bits});
        }
        file.bits(attribute_bits, {attributes})
            .bits(index_bits, {0, 2, 1})
            .bits(texel_bits, {0, 1, 0, 0, 2, 1});
        file.bits(attribute_bits, {attributes})
            .bits(index_bits, {0, 2, 1, last_index})
            .bits(texel_bits, {0, 1, 0, 0, 2, 1, 2, 0});
    }
};

/// Actions of 60 frames for MbacFile's two bones. The first bone rests, and the second has one of `records`
/// in each.
inline std::string mtra_file(std::initializer_list<std::string> records, int version = 5,
                             const std::string& pattern_keys = Bytes{}.u16({1, 0}).u32({0})) {
    Bytes file = Bytes{}.append("MT").u16({version, std::ssize(records), 2}).append(std::string(20, '\0'));
    for (const std::string& record : records) {
        file.u16({60}).u8({1}).append(record).append(version >= 5 ? pattern_keys : "");
    }
    return file.append(std::string(version >= 4 ? 20 : 0, 'T'));
}

/// A record with all four tracks, over 30 frames: it moves by 128 along Z, doubles along X, swings from +Z to
/// +X, and rolls by one and a quarter turns.
inline std::string full_record() {
    return Bytes{}
        .u8({2})
        .u16({2, 0, 0, 0, 0, 30, 0, 0, 128})
        .u16({2, 0, 4096, 4096, 4096, 30, 8192, 4096, 4096})
        .u16({2, 0, 0, 0, 4096, 30, 4096, 0, 0})
        .u16({2, 0, 0, 30, 5120});
}

/// 3x2 texels. Palette entries 0 and 1 are both red, and 2 is blue. The top row is 0, 1, 2, and the other is
/// all 2.
struct BmpFile {
    int depth = 8;
    bool top_down = false;
    bool os2 = false;
    int offset_error = 0;

    [[nodiscard]] std::string bytes() const {
        const int colours = os2 ? 1 << depth : 3;
        const int pixel_offset = (os2 ? 26 + 3 * colours : 54 + 4 * colours) + offset_error;
        Bytes file = Bytes{}.append("BM").u32({0, 0, pixel_offset});
        if (os2) {
            file.u32({12}).u16({3, 2, 1, depth});
        } else {
            file.u32({40, 3, top_down ? -2 : 2}).u16({1, depth}).u32({0, 0, 0, 0, colours, 0});
        }
        for (int i = 0; i < colours; ++i) {
            file.bits(os2 ? 24 : 32, {i < 2 ? 0xFF0000 : 0x0000FF});
        }
        const std::int64_t top = depth == 8 ? 0x020100 : 0x2001;
        const std::int64_t bottom = depth == 8 ? 0x020202 : 0x2022;
        return file.u32({top_down ? top : bottom, top_down ? bottom : top});
    }
};

} // namespace daub::test

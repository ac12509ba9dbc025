// stb_image cannot serve here: it does not tell which texels have index 0, and others may share their colour.
#include "import/mascot_bitmap.hpp"

#include "import/byte_reader.hpp"
#include "source/image.hpp"

#include <algorithm>

namespace daub::import::mascot {
namespace {

constexpr std::uint32_t os2_header_size = 12;
constexpr std::uint32_t windows_header_size = 40;

struct Header {
    std::size_t pixel_offset = 0;
    std::size_t entry_size = 4;
    std::int64_t width = 0;
    std::int64_t height = 0; // Negative if the top row comes first.
    unsigned depth = 0;
    std::uint32_t compression = 0;
    std::size_t colours = 0;
};

// Leaves `file` at the palette.
Header read_header(ByteReader& file) {
    Header header;
    file.bytes(10);
    header.pixel_offset = file.u32();
    const std::uint32_t size = file.u32();
    const bool os2 = size == os2_header_size;
    if (!os2 && size < windows_header_size) {
        refuse("a BMP header of ", size, " bytes is not supported");
    }
    header.entry_size = os2 ? 3 : 4;
    header.width = os2 ? file.s16() : file.s32();
    header.height = os2 ? file.s16() : file.s32();
    file.u16();
    header.depth = file.u16();
    if (!os2) {
        header.compression = file.u32();
        file.bytes(12);
        header.colours = file.u32();
        file.bytes(size - windows_header_size + 4);
    }
    return header;
}

} // namespace

source::Image decode_texture(std::span<const std::byte> bytes, const std::string& name) {
    if (!as_text(bytes).starts_with("BM")) {
        return source::decode_image(bytes, name);
    }
    const std::string what = "image " + name;
    ByteReader file{bytes, what.c_str()};
    const Header header = read_header(file);
    if (header.depth != 1 && header.depth != 4 && header.depth != 8) {
        return source::decode_image(bytes, name);
    }
    if (header.compression != 0) {
        refuse(what, " is a compressed BMP; save it without run-length encoding");
    }
    const std::int64_t height = std::abs(header.height);
    if (header.width < 1 || height < 1 || std::max(header.width, height) > source::max_image_side) {
        refuse(what, " is ", header.width, "x", height, "; the limit is ", source::max_image_side,
               " texels a side");
    }

    const std::size_t full = std::size_t{1} << header.depth;
    std::vector<std::array<std::uint8_t, 4>> palette(256, {0, 0, 0, 255});
    for (auto& colour :
         std::span{palette}.first(header.colours == 0 ? full : std::min(header.colours, full))) {
        const auto entry = file.bytes(header.entry_size);
        std::transform(entry.begin(), entry.begin() + 3, colour.rbegin() + 1,
                       [](std::byte channel) { return std::to_integer<std::uint8_t>(channel); });
    }
    palette[0][3] = 0;
    // An offset that points into the palette means its end.
    const std::size_t palette_end = bytes.size() - file.left();
    file.bytes(std::max(header.pixel_offset, palette_end) - palette_end);

    source::Image image{name, static_cast<int>(header.width), static_cast<int>(height), {}};
    const auto width = static_cast<std::size_t>(image.width);
    const auto rows = static_cast<std::size_t>(image.height);
    const std::size_t stride = (width * header.depth + 31) / 32 * 4;
    const auto pixels = file.bytes(stride * rows);
    image.texels.reserve(width * rows);
    for (std::size_t y = 0; y < rows; ++y) {
        const auto row = pixels.subspan((header.height < 0 ? y : rows - 1 - y) * stride);
        for (std::size_t bit = 0; bit < width * header.depth; bit += header.depth) {
            // The leftmost texel is in a byte's highest bits.
            image.texels.push_back(
                palette[(std::to_integer<std::size_t>(row[bit / 8]) >> (8 - header.depth - bit % 8)) % full]);
        }
    }
    return image;
}

} // namespace daub::import::mascot

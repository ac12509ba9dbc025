#include "png.hpp"

#include <fstream>
#include <string>

namespace {

std::string bytes_of(std::initializer_list<std::size_t> values) {
    std::string bytes;
    for (const std::size_t value : values) {
        bytes += static_cast<char>(value);
    }
    return bytes;
}

std::string big_endian(std::size_t word) {
    return bytes_of({word >> 24, word >> 16, word >> 8, word});
}

std::string chunk(const std::string& name, const std::string& data) {
    std::uint32_t crc = ~0U;
    for (const char byte : name + data) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ (crc & 1U) * 0xEDB88320U;
        }
    }
    return big_endian(data.size()) + name + data + big_endian(~crc);
}

/// A zlib stream with a stored block for each row.
std::string pixel_stream(const daub::Surface& surface) {
    std::string stream = "\x78\x01";
    std::uint32_t sum = 1;
    std::uint32_t sum_of_sums = 0;
    for (int y = 0; y < surface.size.height; ++y) {
        std::string row(1, '\0'); // No filter.
        for (int x = 0; x < surface.size.width; ++x) {
            const daub::Colour colour = surface.colour_at(x, y);
            row += bytes_of({colour.red, colour.green, colour.blue});
        }
        for (const char byte : row) {
            sum = (sum + static_cast<unsigned char>(byte)) % 65521;
            sum_of_sums = (sum_of_sums + sum) % 65521;
        }
        const std::size_t count = row.size();
        stream +=
            bytes_of({y + 1 == surface.size.height ? 1U : 0U, count, count >> 8, ~count, ~count >> 8}) + row;
    }
    return stream + big_endian(sum_of_sums << 16 | sum);
}

} // namespace

bool write_png(const char* path, const daub::Surface& surface) {
    const std::string header = big_endian(static_cast<std::size_t>(surface.size.width)) +
                               big_endian(static_cast<std::size_t>(surface.size.height)) +
                               bytes_of({8, 2, 0, 0, 0}); // 8-bit RGB.
    std::ofstream file{path, std::ios::binary};
    file << "\x89PNG\r\n\x1A\n"
         << chunk("IHDR", header) << chunk("IDAT", pixel_stream(surface)) << chunk("IEND", "");
    file.close();
    return file.good();
}

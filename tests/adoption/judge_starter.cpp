// daub-judge-starter PICTURE...
// Fails unless each PNG or PPM shows the starter's lighthouse upright and whole, and each differs from the
// last.
#include "source/files.hpp"
#include "source/image.hpp"

#include <zlib.h>

#include <algorithm>
#include <iostream>
#include <numeric>
#include <stdexcept>

namespace {

using namespace daub::source;

void require(bool truth, const std::string& fault) {
    if (!truth) {
        throw std::runtime_error{fault};
    }
}

/// The image reader ignores a PNG's checksums, which many viewers do not.
void check_sums(std::span<const std::byte> file, const Image& image) {
    const auto* const bytes = reinterpret_cast<const Bytef*>(file.data());
    const auto word = [&](std::size_t at) {
        return std::accumulate(bytes + at, bytes + at + 4, uInt{0},
                               [](uInt sum, uInt byte) { return sum << 8 | byte; });
    };
    for (std::size_t at = 8; at != file.size(); at += 12 + word(at)) {
        require(at + 12 <= file.size() && at + 12 + word(at) <= file.size(), "a chunk is cut short");
        require(crc32(0, bytes + at + 4, word(at) + 4) == word(at + 8 + word(at)), "a chunk's CRC is wrong");
        if (std::equal(bytes + at + 4, bytes + at + 8, "IDAT")) {
            std::vector<Bytef> rows(image.texels.size() * 4);
            uLongf size = rows.size();
            require(uncompress(rows.data(), &size, bytes + at + 8, word(at)) == Z_OK,
                    "the zlib stream is damaged");
        }
    }
}

/// The mean row of the pixels of some colour, which must cover half a percent of the picture.
template <class Matches>
int row_of(const Image& image, const std::string& what, Matches matches) {
    int count = 0;
    int rows = 0;
    int index = 0;
    for (const auto& texel : image.texels) {
        if (texel != image.texels.front() && matches(texel[0], texel[1], texel[2])) {
            ++count;
            rows += index / image.width;
        }
        ++index;
    }
    require(count != 0 && count * 200 >= index, "too little of the " + what + " shows");
    return rows / count;
}

void judge(const Image& image) {
    const int stripes =
        row_of(image, "tower's red", [](int r, int g, int b) { return r > 2 * g && r > 2 * b; });
    const int grass = row_of(image, "grass", [](int r, int g, int b) { return g > r + 30 && g > b + 50; });
    const int sea = row_of(image, "sea", [](int r, int, int b) { return b > 2 * r + 30; });
    require(stripes < grass && grass < sea, "the tower, the grass and the sea do not lie in that order");
    const auto is_sky = [&](const auto& texel) { return texel == image.texels.front(); };
    require(std::all_of(image.texels.begin(), image.texels.begin() + image.width, is_sky) &&
                std::all_of(image.texels.end() - image.width, image.texels.end(), is_sky),
            "the model does not fit the picture");
}

} // namespace

int main(int argc, char** argv) {
    Image last;
    for (const std::string path : std::span{argv + 1, argv + argc}) {
        try {
            const std::vector<std::byte> file = read_file(path);
            const Image image = decode_image(file, path);
            if (path.ends_with(".png")) {
                check_sums(file, image);
            }
            judge(image);
            require(image.texels != last.texels, "the model has not turned");
            last = image;
        } catch (const std::exception& error) {
            std::cerr << path << ": " << error.what() << '\n';
            return 1;
        }
    }
    return argc > 1 ? 0 : 1;
}

#include "oracle/frames.hpp"

#include "source/files.hpp"
#include "source/image.hpp"

#include <stdexcept>

namespace daub::oracle {
namespace {

constexpr int max_stack_height = 1 << 20;

std::vector<std::uint16_t> to_halfwords(const std::vector<std::byte>& bytes) {
    std::vector<std::uint16_t> halfwords(bytes.size() / 2);
    for (std::size_t i = 0; i < halfwords.size(); ++i) {
        halfwords[i] = static_cast<std::uint16_t>(std::to_integer<int>(bytes[2 * i]) |
                                                  std::to_integer<int>(bytes[2 * i + 1]) << 8);
    }
    return halfwords;
}

} // namespace

source::Image from_rgb565(std::span<const std::uint16_t> pixels, int width) {
    source::Image image{"", width, static_cast<int>(std::ssize(pixels) / width), {}};
    const auto expand = [](int bits, int most) {
        return static_cast<std::uint8_t>((bits & most) * 255 / most);
    };
    image.texels.reserve(pixels.size());
    for (const std::uint16_t pixel : pixels) {
        image.texels.push_back({expand(pixel >> 11, 31), expand(pixel >> 5, 63), expand(pixel, 31), 255});
    }
    return image;
}

std::vector<source::Image> read_frames(const std::filesystem::path& path, int width, int height) {
    const std::vector<std::byte> bytes = source::read_file(path);
    const source::Image all = path.extension() == ".png"
                                  ? source::decode_image(bytes, path.string(), max_stack_height)
                                  : from_rgb565(to_halfwords(bytes), width);
    const std::ptrdiff_t frame_size = std::ptrdiff_t{width} * height;
    if (all.width != width || all.texels.empty() || std::ssize(all.texels) % frame_size != 0) {
        throw std::runtime_error{path.string() + " does not hold whole frames of " + std::to_string(width) +
                                 "x" + std::to_string(height)};
    }
    std::vector<source::Image> frames;
    for (auto first = all.texels.begin(); first != all.texels.end(); first += frame_size) {
        frames.push_back({"", width, height, {first, first + frame_size}});
    }
    return frames;
}

source::Image stack(const std::vector<source::Image>& frames) {
    source::Image all;
    for (const source::Image& frame : frames) {
        all.width = frame.width;
        all.height += frame.height;
        all.texels.insert(all.texels.end(), frame.texels.begin(), frame.texels.end());
    }
    return all;
}

} // namespace daub::oracle

#include "source/image.hpp"

#include "source/files.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace daub::source {
namespace {

constexpr int channels = 4;

std::size_t texel_count(const Image& image) {
    return static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height);
}

std::string size_text(const Image& image) {
    return std::to_string(image.width) + "x" + std::to_string(image.height);
}

} // namespace

Image decode_image(std::span<const std::byte> bytes, const std::string& name, int max_side) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(std::min(bytes.size(), max_file_bytes));
    Image image;
    image.name = name;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, nullptr) == 0) {
        throw std::runtime_error{"image " + name +
                                 " is damaged or in an unknown format; use PNG, JPEG, BMP or TGA"};
    }
    // A top-down BMP reports a negative height here.
    if (std::max(std::llabs(image.width), std::llabs(image.height)) > max_side) {
        throw std::runtime_error{"image " + name + " is " + size_text(image) + "; the limit is " +
                                 std::to_string(max_side) + " texels a side"};
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels{
        stbi_load_from_memory(data, size, &image.width, &image.height, nullptr, channels), stbi_image_free};
    if (!texels || texel_count(image) == 0) {
        throw std::runtime_error{"image " + name + " is damaged"};
    }
    image.texels.resize(texel_count(image));
    std::memcpy(image.texels.data(), texels.get(), image.texels.size() * channels);
    return image;
}

std::vector<std::byte> encode_png(const Image& image) {
    // stb_image_write counts bytes in an int.
    const bool fits = image.width > 0 && image.height > 0 && image.texels.size() == texel_count(image) &&
                      image.texels.size() * channels <= max_file_bytes;
    std::vector<std::byte> png;
    const auto append = [](void* context, void* data, int size) {
        auto& bytes = *static_cast<std::vector<std::byte>*>(context);
        bytes.insert(bytes.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + size);
    };
    if (!fits || stbi_write_png_to_func(append, &png, image.width, image.height, channels,
                                        image.texels.data(), 0) == 0) {
        throw std::runtime_error{"cannot encode a " + size_text(image) + " picture as PNG"};
    }
    return png;
}

} // namespace daub::source

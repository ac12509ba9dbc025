#include "cli/gif.hpp"

#include "compile/palette/quantise.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace daub::cli {
namespace {

constexpr int clear_index = 255;

void require(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error{"cannot encode the frames as a GIF"};
    }
}

int append(GifFileType* file, const GifByteType* data, int size) {
    auto& bytes = *static_cast<std::vector<std::byte>*>(file->UserData);
    const auto* const first = reinterpret_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
    return size;
}

void loop_for_ever(GifFileType* file) {
    constexpr std::array<GifByteType, 3> no_limit{1, 0, 0};
    require(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
            EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") == GIF_OK &&
            EGifPutExtensionBlock(file, no_limit.size(), no_limit.data()) == GIF_OK &&
            EGifPutExtensionTrailer(file) == GIF_OK);
}

/// In hundredths of a second, with no drift. Browsers take less than 2 for 10.
int delay_of(int frame, double frames_per_second) {
    const auto start = [&](int number) {
        return std::round(100 * number / std::max(frames_per_second, 1e-3));
    };
    return static_cast<int>(std::clamp(start(frame + 1) - start(frame), 2.0, 65535.0));
}

} // namespace

std::vector<std::byte> encode_gif(const source::Image& stack, int frames, double frames_per_second,
                                  const std::function<void(double)>& progress) {
    std::vector<Colour> pixels;
    bool has_holes = false;
    for (const auto& [red, green, blue, alpha] : stack.texels) {
        pixels.push_back({red, green, blue});
        has_holes = has_holes || alpha < 128;
    }
    compile::Paletted paletted = compile::forced_palette(pixels, has_holes ? 255 : 256, pixels.size(), false);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        paletted.indices[i] = stack.texels[i][3] < 128 ? clear_index : paletted.indices[i];
    }
    std::array<GifColorType, 256> colours{};
    std::ranges::transform(paletted.palette, colours.begin(), [](Colour colour) {
        return GifColorType{colour.red, colour.green, colour.blue};
    });
    const ColorMapObject map{colours.size(), 8, false, colours.data()};

    std::vector<std::byte> bytes;
    const auto close = [](GifFileType* file) { EGifCloseFile(file, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> file{EGifOpen(&bytes, append, nullptr), close};
    require(file != nullptr);
    EGifSetGifVersion(file.get(), true);
    const int height = stack.height / frames;
    require(EGifPutScreenDesc(file.get(), stack.width, height, 8, has_holes ? clear_index : 0, &map) ==
            GIF_OK);
    loop_for_ever(file.get());
    for (int frame = 0; frame < frames; ++frame) {
        progress(static_cast<double>(frame) / frames);
        const GraphicsControlBlock control{has_holes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                           delay_of(frame, frames_per_second),
                                           has_holes ? clear_index : NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        const int count = stack.width * height;
        require(EGifPutExtension(file.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) ==
                    GIF_OK &&
                EGifPutImageDesc(file.get(), 0, 0, stack.width, height, false, nullptr) == GIF_OK &&
                EGifPutLine(file.get(), paletted.indices.data() + frame * count, count) == GIF_OK);
    }
    file.reset();
    return bytes;
}

} // namespace daub::cli

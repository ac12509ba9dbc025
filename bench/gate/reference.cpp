// daub-reference FORMAT WIDTH HEIGHT SCENE.daub FRAMES.raw [SCREEN.ppm]
// Draws a device benchmark's frames, each in one piece, with the host's library, and prints their checksum.
// Given an emulator's screen, also prints how many of its pixels differ from the last frame's.
#include "device/frames.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

void meter_begin() {}
void meter_end() {}

namespace {

using namespace daub;

const PixelFormat& find_format(const std::string& name) {
    const std::map<std::string, const PixelFormat*> formats{
        {"rgb565", &pixel_format<Encoding::rgb565, Effects::basic>},
        {"rgb565-swapped", &pixel_format<Encoding::rgb565_swapped, Effects::basic>},
        {"bgr555", &pixel_format<Encoding::bgr555, Effects::basic>},
        {"indexed8", &pixel_format<Encoding::indexed8, Effects::basic>}};
    if (!formats.contains(name)) {
        throw std::runtime_error{"no benchmark draws in " + name};
    }
    return *formats.at(name);
}

std::vector<std::byte> draw(Asset asset, const Surface& surface) {
    std::vector<std::byte> nodes(Model::memory_bytes(asset));
    std::vector<std::byte> work(std::size_t{256} << 10);
    std::vector<std::byte> frames;
    const bench::Film film{surface.size, bench::full_film.frames, bench::full_film.seconds_apart};
    const bench::Tally tally =
        bench::draw_film(asset, film, {nodes, work, {}}, surface, [&](const Surface& painted) {
            const std::span<const std::byte> bytes = bench::bytes_of(painted);
            frames.insert(frames.end(), bytes.begin(), bytes.end());
            return painted;
        });
    if (tally.fault != nullptr) {
        throw std::runtime_error{tally.fault};
    }
    return frames;
}

/// Compares the bits that the display has. Emulators fill the lower ones each in its own way.
int count_wrong_pixels(const Surface& frame, const source::Image& screen) {
    if (Size{screen.width, screen.height} != frame.size) {
        return frame.size.width * frame.size.height;
    }
    const int green_shift = frame.format->encoding == Encoding::rgb565 ? 2 : 3;
    int wrong = 0;
    auto seen = screen.texels.begin();
    for (int y = 0; y != screen.height; ++y) {
        for (int x = 0; x != screen.width; ++x, ++seen) {
            const Colour own = frame.colour_at(x, y);
            const auto [red, green, blue, alpha] = *seen;
            const int difference =
                (own.red ^ red) >> 3 | (own.green ^ green) >> green_shift | (own.blue ^ blue) >> 3;
            wrong += difference != 0 ? 1 : 0;
        }
    }
    return wrong;
}

} // namespace

int main(int argc, char** argv) {
    try {
        const Size size = argc == 6 || argc == 7 ? Size{std::atoi(argv[2]), std::atoi(argv[3])} : Size{};
        if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_picture_side) {
            throw std::runtime_error{
                "usage: daub-reference FORMAT WIDTH HEIGHT SCENE.daub FRAMES.raw [SCREEN.ppm]"};
        }
        const PixelFormat& format = find_format(argv[1]);
        const std::vector<std::byte> bytes = source::read_file(argv[4]);
        const OpenedAsset asset = Asset::open(bytes, format);
        if (!asset) {
            throw std::runtime_error{asset.message()};
        }
        const std::optional<Palette> palette = asset->palette();
        if (format.encoding == Encoding::indexed8 && !palette) {
            throw std::runtime_error{"the scene has no palette"};
        }
        std::vector<std::uint16_t> pixels(static_cast<std::size_t>(size.width * size.height));
        const Surface surface{pixels.data(), size, format, palette ? &*palette : nullptr};
        const std::vector<std::byte> frames = draw(*asset, surface);
        source::write_file(argv[5], frames);
        bench::Checksum checksum;
        checksum(frames);
        std::cout << "checksum " << checksum.value << '\n';
        if (argc == 7) {
            const source::Image screen = source::decode_image(source::read_file(argv[6]), argv[6]);
            std::cout << "wrong_pixels " << count_wrong_pixels(surface, screen) << '\n';
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "daub-reference: " << error.what() << '\n';
        return 1;
    }
}

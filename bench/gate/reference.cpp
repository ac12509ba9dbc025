// daub-reference full|short SCENE.daub FRAMES.raw
// Draws a device benchmark's frames, each in one piece, with the host's library. Prints their checksum.
#include "device/frames.hpp"
#include "source/files.hpp"

#include <iostream>
#include <stdexcept>
#include <string_view>
#include <vector>

void meter_begin() {}
void meter_end() {}

namespace {

using namespace daub;

std::vector<std::uint16_t> draw(Asset asset, const bench::Film& film) {
    std::vector<std::uint16_t> pixels(film.pixel_count());
    std::vector<std::byte> nodes(Model::memory_bytes(asset));
    std::vector<std::byte> work(std::size_t{256} << 10);
    std::vector<std::uint16_t> frames;
    const bench::Tally tally =
        bench::draw_film(asset, film, {pixels, nodes, work, {}}, [&](bench::Pixels frame) {
            frames.insert(frames.end(), frame.begin(), frame.end());
        });
    if (tally.fault != nullptr) {
        throw std::runtime_error{tally.fault};
    }
    return frames;
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::string_view film = argc == 4 ? argv[1] : "";
        if (film != "full" && film != "short") {
            throw std::runtime_error{"usage: daub-reference full|short SCENE.daub FRAMES.raw"};
        }
        const std::vector<std::byte> bytes = source::read_file(argv[2]);
        const OpenedAsset asset = Asset::open(bytes);
        if (!asset) {
            throw std::runtime_error{asset.message()};
        }
        const std::vector<std::uint16_t> frames =
            draw(*asset, film == "full" ? bench::full_film : bench::short_film);
        source::write_file(argv[3], std::as_bytes(std::span{frames}));
        bench::Checksum checksum;
        checksum(frames);
        std::cout << "checksum " << checksum.value << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "daub-reference: " << error.what() << '\n';
        return 1;
    }
}

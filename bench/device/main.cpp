// daub-bench.elf SCENE.daub [FRAMES.raw]
// Draws a scene at 0, 1, ... 11 seconds on bare metal, for the cycle meter. Files go through semihosting.
// daub-character.elf is the same with character_film.
#include "device/frames.hpp"

#include <malloc.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

using namespace daub;

constexpr bench::Film film = bench::DAUB_FILM;
constexpr std::size_t cache_line = 32;

alignas(cache_line) std::array<std::uint16_t, film.pixel_count()> pixels;
alignas(cache_line) std::array<std::byte, 256 << 10> work_memory;

[[noreturn]] void fail(const char* subject, const char* cause) {
    std::fprintf(stderr, "daub-bench: %s: %s\n", subject, cause);
    std::exit(EXIT_FAILURE);
}

/// Starts on a cache line, and lasts until the program ends.
template <class Element>
std::span<Element> allocate(std::size_t count) {
    void* const block = memalign(cache_line, count * sizeof(Element));
    if (block == nullptr) {
        fail("the scene", "out of memory");
    }
    return {static_cast<Element*>(block), count};
}

Asset load(const char* path) {
    std::FILE* const file = std::fopen(path, "rb");
    const long size = file != nullptr && std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : -1;
    if (size < 0 || std::fseek(file, 0, SEEK_SET) != 0) {
        fail(path, "cannot be read");
    }
    const std::span<std::byte> bytes = allocate<std::byte>(static_cast<std::size_t>(size));
    const OpenedAsset asset = Asset::open(bytes.first(std::fread(bytes.data(), 1, bytes.size(), file)));
    std::fclose(file);
    if (!asset) {
        fail(path, asset.message());
    }
    return *asset;
}

void print(const bench::Tally& tally) {
    const auto mean = [](unsigned long sum) { return (sum + film.frames / 2) / film.frames; };
    const Counters& sums = tally.counters;
    std::printf("work_bytes %lu\n", static_cast<unsigned long>(tally.work_bytes));
    std::printf("meshes %lu front_faces %lu clipped %lu masked %lu painted %lu\n", mean(sums.meshes),
                mean(sums.front_faces), mean(sums.clipped), mean(sums.masked), mean(sums.painted));
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) {
        fail("usage", "daub-bench.elf SCENE.daub [FRAMES.raw]");
    }
    const Asset asset = load(argv[1]);
    std::FILE* const frames = argc == 3 ? std::fopen(argv[2], "wb") : nullptr;
    if (argc == 3 && frames == nullptr) {
        fail(argv[2], "cannot be written");
    }

    const bench::Memory memory{pixels, allocate<std::byte>(Model::memory_bytes(asset)), work_memory, {}};
    const bench::Tally tally = bench::draw_film(asset, film, memory, [&](bench::Pixels frame) {
        if (frames != nullptr && std::fwrite(frame.data(), frame.size_bytes(), 1, frames) != 1) {
            fail(argv[2], "cannot be written");
        }
    });
    if (tally.fault != nullptr) {
        fail(argv[1], tally.fault);
    }
    if (frames != nullptr && std::fclose(frames) != 0) {
        fail(argv[2], "cannot be written");
    }
    print(tally);
    return EXIT_SUCCESS;
}

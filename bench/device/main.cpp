// daub-bench.elf SCENE.daub [FRAMES.raw [BAND_ROWS SCRATCH_BYTES]]
// Draws a scene at 0, 1, ... 11 seconds on bare metal, for the cycle meter. Files go through semihosting.
// daub-character.elf is the same with character_film.
#include "device/files.hpp"
#include "device/frames.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

using namespace daub;
using bench::allocate;
using bench::cache_line;
using bench::fail;

constexpr bench::Film film = bench::DAUB_FILM;

alignas(cache_line) std::array<std::uint16_t, film.pixel_count()> pixels;
alignas(cache_line) std::array<std::byte, 256 << 10> work_memory;

Asset load(const char* path) {
    const OpenedAsset asset = Asset::open(bench::read_file(path));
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
    const int rows = argc == 5 ? std::atoi(argv[3]) : film.picture.height;
    if (argc < 2 || argc == 4 || argc > 5 || rows < 1 || film.picture.height % rows != 0) {
        fail("usage",
             "daub-bench.elf SCENE.daub [FRAMES.raw [BAND_ROWS SCRATCH_BYTES]], where the rows divide 240");
    }
    const Asset asset = load(argv[1]);
    std::FILE* const frames = argc >= 3 ? std::fopen(argv[2], "wb") : nullptr;
    if (argc >= 3 && frames == nullptr) {
        fail(argv[2], "cannot be written");
    }

    const Surface band{pixels.data(), film.picture.width, rows,
                       pixel_format<Encoding::rgb565, Effects::basic>};
    const bench::Memory memory{allocate<std::byte>(Model::memory_bytes(asset)), work_memory,
                               allocate<std::byte>(argc == 5 ? std::strtoul(argv[4], nullptr, 10) : 0)};
    const bench::Tally tally = bench::draw_film(asset, film, memory, band, [&](const Surface& painted) {
        const std::span<const std::byte> bytes = bench::bytes_of(painted);
        if (frames != nullptr && std::fwrite(bytes.data(), bytes.size(), 1, frames) != 1) {
            fail(argv[2], "cannot be written");
        }
        return painted;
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

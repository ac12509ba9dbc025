// daub-bench.elf SCENE.daub [FRAMES.raw]
// Draws a scene at 0, 1, ... 11 seconds on bare metal, for the cycle meter. Files go through semihosting.
#include <daub/scene.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

// The meter counts from a call of the first to a call of the second. Their bodies differ so that the
// linker cannot fold them into one.
// NOLINTBEGIN(clang-diagnostic-unknown-attributes)
extern "C" [[gnu::noipa]] void meter_begin() {
    asm volatile("nop" ::: "memory");
}

extern "C" [[gnu::noipa]] void meter_end() {
    asm volatile("nop\n\tnop" ::: "memory");
}
// NOLINTEND(clang-diagnostic-unknown-attributes)

namespace {

using namespace daub;

constexpr Size picture{320, 240};
constexpr int frame_count = 12;
constexpr std::size_t cache_line = 32;

alignas(cache_line) std::array<std::uint16_t, picture.width * picture.height> pixels;
alignas(cache_line) std::array<std::byte, 256 << 10> work_memory;

[[noreturn]] void fail(const char* subject, const char* cause) {
    std::fprintf(stderr, "daub-bench: %s: %s\n", subject, cause);
    std::exit(EXIT_FAILURE);
}

/// Starts on a cache line, and lasts until the program ends.
template <class Element>
std::span<Element> allocate(std::size_t count) {
    std::size_t room = count * sizeof(Element) + cache_line;
    void* block = std::malloc(room);
    if (block == nullptr) {
        fail("the scene", "out of memory");
    }
    return {static_cast<Element*>(std::align(cache_line, count * sizeof(Element), block, room)), count};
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

Report draw_frame(Renderer& renderer, Asset asset, std::span<Transform> nodes) {
    meter_begin();
    concatenate(asset, nodes);
    renderer.begin(picture, scene_camera(asset, nodes, picture), scene_light(asset, nodes));
    draw_scene(renderer, asset, nodes);
    const Report report =
        renderer.flush({pixels.data(), picture.width, picture.height, rgb565}, asset.background());
    meter_end();
    return report;
}

void print(std::span<const Report> reports, std::size_t node_bytes) {
    const std::size_t most = std::ranges::max(reports, {}, &Report::work_bytes).work_bytes();
    std::printf("work_bytes %lu\n", static_cast<unsigned long>(most + node_bytes));
    const auto mean = [&](std::uint32_t Counters::*counter) {
        unsigned long sum = frame_count / 2;
        for (const Report& report : reports) {
            sum += report.counters.*counter;
        }
        return sum / frame_count;
    };
    std::printf("meshes %lu front_faces %lu clipped %lu masked %lu painted %lu\n", mean(&Counters::meshes),
                mean(&Counters::front_faces), mean(&Counters::clipped), mean(&Counters::masked),
                mean(&Counters::painted));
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

    const std::span<Transform> nodes = allocate<Transform>(asset.nodes().size());
    Renderer renderer{work_memory};
    std::array<Report, frame_count> reports;
    for (std::size_t second = 0; second < reports.size(); ++second) {
        sample_clip(asset, 0, second, nodes);
        // With no background, what nothing covers is black rather than left over from the last frame.
        pixels.fill(0);
        reports[second] = draw_frame(renderer, asset, nodes);
        if (!reports[second].complete()) {
            fail(argv[1], reports[second].out_of_memory ? "a frame needs more working memory"
                                                        : "a mesh is out of the renderer's range");
        }
        if (frames != nullptr && std::fwrite(pixels.data(), sizeof(pixels), 1, frames) != 1) {
            fail(argv[2], "cannot be written");
        }
    }
    if (frames != nullptr && std::fclose(frames) != 0) {
        fail(argv[2], "cannot be written");
    }
    print(reports, nodes.size_bytes());
    return EXIT_SUCCESS;
}

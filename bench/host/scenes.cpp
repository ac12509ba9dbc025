// Opening and drawing the four test scenes, which are compiled in. Device cycles come from daub-bench.elf
// instead.

#include "assets/knot.hpp"
#include "assets/maze.hpp"
#include "assets/road.hpp"
#include "assets/swarm.hpp"
#include <daub/model.hpp>

#include <benchmark/benchmark.h>

#include <vector>

namespace {

using namespace daub;

void scene_open(benchmark::State& state, std::span<const std::byte> bytes) {
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(Asset::open(bytes));
    }
    state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}

/// One iteration samples and draws one 320x240 frame, at 0, 1, ... 11 seconds in turn.
void scene_draw(benchmark::State& state, std::span<const std::byte> bytes) {
    constexpr Size size{320, 240};
    const Asset asset = *Asset::open(bytes);
    std::vector<std::byte> memory(Model::memory_bytes(asset));
    Model model{asset, memory};
    std::vector<std::uint16_t> pixels(std::size_t{size.width} * size.height);
    std::vector<std::byte> work(std::size_t{256} << 10);
    Renderer renderer{work};
    int frame = 0;
    for ([[maybe_unused]] auto _ : state) {
        model.animate({asset.clip(0)}, frame++ % 12);
        model.draw(renderer, size);
        if (!renderer.flush({pixels.data(), size.width, size.height, rgb565}).complete()) {
            state.SkipWithError("a frame is incomplete");
            break;
        }
    }
}

} // namespace

#define FOR_EACH_SCENE(function)                                                                             \
    BENCHMARK_CAPTURE(function, maze, assets::maze_bytes())->Unit(benchmark::kMicrosecond);                  \
    BENCHMARK_CAPTURE(function, road, assets::road_bytes())->Unit(benchmark::kMicrosecond);                  \
    BENCHMARK_CAPTURE(function, knot, assets::knot_bytes())->Unit(benchmark::kMicrosecond);                  \
    BENCHMARK_CAPTURE(function, swarm, assets::swarm_bytes())->Unit(benchmark::kMicrosecond)

FOR_EACH_SCENE(scene_open);
FOR_EACH_SCENE(scene_draw);

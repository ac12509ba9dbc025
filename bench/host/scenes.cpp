// The four test scenes, from source to pixels. Device cycles come from daub-bench.elf instead.

#include "compile/compile.hpp"
#include "import/load.hpp"
#include <daub/model.hpp>

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

namespace {

using namespace daub;

source::Scene load(const std::string& name) {
    return import::load(DAUB_SOURCE_DIR "/tests/scenes/" + name + ".glb");
}

void scene_convert(benchmark::State& state, const char* name) {
    const source::Scene scene = load(name);
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(compile::compile(scene));
    }
}

void scene_open(benchmark::State& state, const char* name) {
    const std::vector<std::byte> bytes = compile::compile(load(name));
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(Asset::open(bytes));
    }
    state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}

/// One iteration samples and draws one 320x240 frame, at 0, 1, ... 11 seconds in turn.
void scene_draw(benchmark::State& state, const char* name) {
    constexpr Size size{320, 240};
    const std::vector<std::byte> bytes = compile::compile(load(name));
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

#define FOR_EACH_SCENE(function, unit)                                                                       \
    BENCHMARK_CAPTURE(function, maze, "maze")->Unit(unit);                                                   \
    BENCHMARK_CAPTURE(function, road, "road")->Unit(unit);                                                   \
    BENCHMARK_CAPTURE(function, knot, "knot")->Unit(unit);                                                   \
    BENCHMARK_CAPTURE(function, swarm, "swarm")->Unit(unit)

FOR_EACH_SCENE(scene_convert, benchmark::kMillisecond);
FOR_EACH_SCENE(scene_open, benchmark::kMicrosecond);
FOR_EACH_SCENE(scene_draw, benchmark::kMicrosecond);

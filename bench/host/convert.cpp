// Converting the four test scenes, which only the desktop does.

#include "compile/compile.hpp"
#include "import/load.hpp"

#include <benchmark/benchmark.h>

#include <string>

namespace {

using namespace daub;

void scene_convert(benchmark::State& state, const std::string& name) {
    const source::Scene scene = import::load(DAUB_SOURCE_DIR "/tests/scenes/" + name + ".glb");
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(compile::compile(scene));
    }
}

} // namespace

BENCHMARK_CAPTURE(scene_convert, maze, "maze")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(scene_convert, road, "road")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(scene_convert, knot, "knot")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(scene_convert, swarm, "swarm")->Unit(benchmark::kMillisecond);

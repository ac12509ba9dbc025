// Prints a checksum for each of some seeded scenes with many effects, on every display. Every processor has
// to print the same.
#include "device/frames.hpp"
#include "effects/random_scene.hpp"

#include <cstdio>

int main() {
    using namespace daub::effects_test;
    // The meter wants a region to measure.
    meter_begin();
    meter_end();
    constexpr std::uint32_t scenes = 64;
    for (std::uint32_t seed = 0; seed < scenes; ++seed) {
        const Display& display = displays()[seed % displays().size()];
        Kit kit{display, seed};
        // Few effects take the shaders, and many the stages.
        const Scene scene = random_scene(kit, random_features(kit, 2 << seed / 8 % 4));
        const Screen screen{display, scene.panel.size, static_cast<int>(seed % 3)};
        if (!scene.draw(screen).complete() || !screen.guards_hold()) {
            return 1;
        }
        std::uint32_t checksum = 2166136261U;
        for (int y = 0; y < scene.panel.size.height; ++y) {
            for (int x = 0; x < scene.panel.size.width; ++x) {
                checksum = (checksum ^ screen.pixel(x, y)) * 16777619U;
            }
        }
        std::printf("picture %lu %s %08lx\n", static_cast<unsigned long>(seed), display.name,
                    static_cast<unsigned long>(checksum));
    }
}

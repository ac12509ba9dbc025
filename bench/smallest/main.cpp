// daub-smallest.elf MODEL.daub
// Draws a lit, textured model in RGB565 and nothing else, to show how little of the library that links.
#include "device/files.hpp"
#include "device/frames.hpp"

#include <array>

int main(int argc, char** argv) {
    using namespace daub;
    constexpr const auto& format = pixel_format<Encoding::rgb565, Effects::lit_textures>;
    static std::array<std::uint16_t, std::size_t{320} * 240> pixels;
    static std::array<std::byte, 32768> work_memory;
    if (argc != 2) {
        bench::fail("usage", "daub-smallest.elf MODEL.daub");
    }
    const OpenedAsset asset = Asset::open(bench::read_file(argv[1]), format);
    if (!asset || asset->mesh_count() == 0) {
        bench::fail(argv[1], asset ? "it has no mesh" : asset.message());
    }
    const Mesh mesh = asset->mesh(0);
    const Surface screen{pixels.data(), 320, 240, format};
    Renderer renderer{work_memory};
    meter_begin();
    renderer.begin(screen.size, Camera::perspective(Transform::translation({0, 0, mesh.radius * 3}), 50_deg));
    renderer.draw(mesh, Transform::rotation_y(30_deg));
    const Report report = renderer.flush(screen, black);
    meter_end();
    return report.complete() && report.counters.painted != 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

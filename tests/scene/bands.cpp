// Converted scenes take ways through the renderer that built meshes do not: trees, bent quads, the backlog.
#include "asset/scenes.hpp"

#include <algorithm>

namespace daub::test {
namespace {

constexpr Size size{320, 240};
constexpr Colour sky = Colour::hex(0x6090D0);

using Pixels = std::vector<std::uint16_t>;

class QueuedScene {
public:
    QueuedScene(const Converted& converted, int second) : model_{converted.asset} {
        model_.animate({converted.asset.clip(0)}, second);
        model_.draw(renderer_, size);
        renderer_.finish();
    }

    /// From the bottom band up.
    Pixels paint(int band_rows, std::size_t scratch_bytes) {
        Pixels pixels(std::size_t{size.width} * size.height);
        const Surface surface{pixels.data(), size.width, size.height, rgb565};
        std::vector<std::byte> scratch(scratch_bytes);
        for (int bottom = size.height; bottom > 0; bottom -= band_rows) {
            const int top = std::max(bottom - band_rows, 0);
            report = renderer_.paint(surface.rows(top, bottom - top), top, scratch, sky);
            REQUIRE(report.complete());
        }
        return pixels;
    }

    Report report;

private:
    Instance model_;
    std::vector<std::byte> queue_ = std::vector<std::byte>(1 << 16);
    Renderer renderer_{queue_, {}};
};

constexpr std::size_t plenty = 1 << 17;

} // namespace

TEST_CASE("Bands of a converted scene have the whole frame's pixels", "[scene]") {
    const std::string name = GENERATE("maze", "road", "knot", "swarm");
    const Converted converted{import::load(scene_path(name))};
    for (int second = 0; second < 12; ++second) {
        QueuedScene scene{converted, second};
        const Pixels whole = scene.paint(size.height, plenty);
        for (const int rows : {1, 7, 16, 100}) {
            CAPTURE(name, second, rows);
            CHECK((scene.paint(rows, plenty) == whole));
        }
    }
}

TEST_CASE("Scratch that is too small for the full backlog changes no pixel", "[scene]") {
    const Converted converted{import::load(scene_path(GENERATE("maze", "road")))};
    QueuedScene scene{converted, 3};
    const Pixels roomy = scene.paint(size.height, plenty);
    const std::size_t wanted = scene.report.scratch_bytes;
    for (const std::size_t spared : {4096U, 12288U, 20480U}) {
        CAPTURE(spared);
        CHECK((scene.paint(size.height, wanted - spared) == roomy));
        CHECK(scene.report.scratch_bytes < wanted);
    }
}

} // namespace daub::test

#include "racer/sky.hpp"

#include <daub/canvas.hpp>

namespace racer {

using namespace daub;

/// From the horizon up.
constexpr auto bands = [] {
    constexpr std::array stops{haze, Colour::hex(0xC8DCEC), Colour::hex(0x88C0F0), Colour::hex(0x5498E8),
                               Colour::hex(0x3C78D8)};
    std::array<Colour, 4 * (stops.size() - 1)> colours;
    for (std::size_t i = 0; i < colours.size(); ++i) {
        colours[i] = mix(stops[i / 4], stops[i / 4 + 1], static_cast<int>(i % 4) * 64);
    }
    return colours;
}();

void paint_sky(const Surface& screen, const Camera& camera, bool fine) {
    const auto [width, height] = screen.size;
    // Near enough to the tangent of a small pitch.
    const int horizon = round((1 - camera.pose.z_axis.y / camera.half_height) * (height / 2));
    Canvas canvas{screen};
    int bottom = horizon + std::max(height / 3, width / 4);
    constexpr int count = bands.size();
    const int stride = fine ? 1 : 2;
    for (int band = 0; band < count; band += stride) {
        const int next = band + stride;
        const int top = next == count ? 0 : horizon - height * next * (next + 24) / 1536;
        canvas.fill({0, top, width, bottom - top}, bands[static_cast<std::size_t>(band)]);
        bottom = top;
    }
}

} // namespace racer

// Each shading through the screen-space API. Items are pixels: short spans show the cost of starting a
// span, and long ones that of the pixel loop.

#include <daub/polygon.hpp>

#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

namespace {

using daub::Colour;
using daub::Texture;

constexpr int width = 320;
constexpr int height = 240;
constexpr std::size_t texture_side = 128;

enum class Texels : std::uint8_t { none, direct, indexed };

/// Paints a column as tall as the screen and state.range(0) pixels wide, from one colour to another.
void spans(benchmark::State& state, Texels kind, Colour left, Colour right) {
    std::mt19937 engine{1};
    std::vector<std::uint16_t> direct(texture_side * texture_side);
    std::vector<std::uint8_t> indices(direct.size());
    std::vector<daub::ShadeRamp> ramps(256);
    for (std::size_t i = 0; i < direct.size(); ++i) {
        direct[i] = static_cast<std::uint16_t>(engine());
        indices[i] = static_cast<std::uint8_t>(engine());
    }
    for (daub::ShadeRamp& ramp : ramps)
        ramp = daub::shade_ramp(Colour::hex(static_cast<std::uint32_t>(engine())));
    std::optional<Texture> texture;
    if (kind != Texels::none)
        texture = kind == Texels::direct ? Texture::direct(direct, texture_side)
                                         : Texture::indexed(indices, texture_side, ramps);

    // The texture lies askew, so that a span crosses its rows as well as its columns.
    const auto length = static_cast<int>(state.range(0));
    const auto corner = [](int x, int y, Colour colour) {
        return daub::ScreenVertex{{x, y}, daub::Vec2{2 * x + y, 2 * y - x} / 256, colour};
    };
    const std::array corners{corner(0, 0, left), corner(0, height, left), corner(length, height, right),
                             corner(length, 0, right)};
    std::vector<std::uint16_t> pixels(std::size_t{width} * height);
    const daub::Surface surface{pixels.data(), width, height, daub::rgb565};
    for ([[maybe_unused]] const auto iteration : state) {
        if (texture)
            daub::draw_polygon(surface, corners, *texture);
        else
            daub::draw_polygon(surface, corners);
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * length * height);
}

constexpr Colour orange = Colour::hex(0xFF8020);
constexpr Colour grey = Colour::hex(0x606060);

BENCHMARK_CAPTURE(spans, flat, Texels::none, orange, orange)->Arg(4)->Arg(32)->Arg(width);
BENCHMARK_CAPTURE(spans, gouraud, Texels::none, orange, daub::white)->Arg(4)->Arg(32)->Arg(width);
BENCHMARK_CAPTURE(spans, textured, Texels::direct, daub::white, daub::white)->Arg(4)->Arg(32)->Arg(width);
BENCHMARK_CAPTURE(spans, shaded, Texels::indexed, grey, daub::white)->Arg(4)->Arg(32)->Arg(width);
BENCHMARK_CAPTURE(spans, tinted, Texels::direct, orange, daub::white)->Arg(4)->Arg(32)->Arg(width);

} // namespace

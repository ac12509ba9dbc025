// daub-effects.elf [FORMAT [LOOK]]
// Prints the modelled cycles that a pixel of each look costs: over one quad that fills 320x240, and over 400
// quads of 16x12 pixels. Each is a whole frame through the Renderer, and the second of two, so that the
// caches are warm.
#include "device/frames.hpp"
#include <daub/daub.hpp>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string_view>

namespace {

using namespace daub;

constexpr Size picture{320, 240};
constexpr std::size_t pixel_count = std::size_t{320} * 240;
constexpr std::size_t side = 64;

/// The meter's count, through semihosting's SYS_ELAPSED.
std::uint32_t cycles() {
    std::array<std::uint32_t, 2> count{};
    asm volatile("mov r0, #0x30\n mov r1, %0\n svc 0x123456" : : "r"(count.data()) : "r0", "r1", "memory");
    return count[0];
}

/// Noise, which costs what any picture does. The palette is a cube of 8 x 8 x 4 colours.
struct Art {
    void make(Encoding texel_encoding) {
        encoding = texel_encoding;
        for (std::size_t i = 0; i < nearest.size(); ++i) {
            nearest[i] = static_cast<std::uint8_t>(i >> 12 << 5 | (i >> 7 & 7) << 2 | (i >> 3 & 3));
        }
        for (std::size_t i = 0; i < colours.size(); ++i) {
            colours[i] = static_cast<std::uint16_t>(i >> 5 << 13 | (i >> 2 & 7) << 8 | (i & 3) << 3);
            ramps[i] = shade_ramp(palette.colour(static_cast<std::uint8_t>(i)),
                                  encoding == Encoding::indexed8 ? Encoding::rgb565 : encoding);
            if (encoding == Encoding::indexed8) {
                std::ranges::transform(ramps[i], ramps[i].begin(),
                                       [&](std::uint16_t shade) { return palette.index_of_rgb565(shade); });
            }
        }
        std::minstd_rand random{1};
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            // One texel in eight is the key.
            bytes[i] = static_cast<std::uint8_t>(random() % 8 == 0 ? 0 : 1 + random() % 63);
            words[i] = ramps[bytes[i]].back();
            alphas[i] = static_cast<std::uint8_t>(32 + random() % 192);
        }
    }

    [[nodiscard]] Texture direct(std::size_t width = side) const {
        return Texture::direct(std::span{words}.first(width * width), width, encoding)
            ->with_key(ramps[0].back());
    }
    [[nodiscard]] Texture indexed() const { return *Texture::indexed(bytes, side, ramps, encoding); }

    Encoding encoding{};
    alignas(32) std::array<std::uint16_t, side * side> words{};
    std::array<std::uint8_t, side * side> bytes{};
    std::array<std::uint8_t, side * side> alphas{};
    std::array<ShadeRamp, 256> ramps{};
    std::array<std::uint16_t, 256> colours{};
    std::array<std::uint8_t, 32768> nearest{};
    Palette palette{.colours = &colours, .nearest = &nearest, .shades = &ramps, .fog_colour = {}};
};

Art art;

/// Starts as an unlit 16-bit texture.
struct Setting {
    Look look{.lighting = Lighting::none, .texture = art.direct(), .seamless = true};
    Style style;
    Pass pass{Camera::parallel({}, 240, 0, 100)};
    Vertex far_corner; ///< Colours and alphas run from the default to this one's.
    Texture sphere_map = art.direct(32);

    void light() {
        look.lighting = Lighting::smooth;
        look.texture = art.indexed();
    }

    void colour() { far_corner.colour = Colour::hex(0x2060C0); }
};

struct Case {
    const char* name;
    void (*set)(Setting& setting);
};

template <Blend Mode>
void blend(Setting& s) {
    s.look.finish.blend = Mode;
}

constexpr std::array cases{
    Case{"flat", [](Setting& s) { s.look.texture.reset(); }},
    Case{"gouraud", [](Setting& s) { s.look.texture.reset(), s.colour(); }},
    Case{"textured", [](Setting& /*s*/) {}},
    Case{"shaded", [](Setting& s) { s.light(); }},
    Case{"keyed", [](Setting& s) { s.look.finish.keyed = true; }},
    Case{"keyed-shaded", [](Setting& s) { s.light(), s.look.finish.keyed = true; }},
    Case{"half", blend<Blend::half>},
    Case{"add", blend<Blend::add>},
    Case{"subtract", blend<Blend::subtract>},
    Case{"modulate", blend<Blend::modulate>},
    Case{"modulate-x2", blend<Blend::modulate_x2>},
    Case{"constant-alpha", [](Setting& s) { s.style.alpha = 100; }},
    Case{"corner-alpha", [](Setting& s) { blend<Blend::alpha>(s), s.far_corner.alpha = 20; }},
    Case{"texel-alpha",
         [](Setting& s) { blend<Blend::alpha>(s), s.look.texture = art.direct().with_alphas(art.alphas); }},
    Case{"lit-16-bit", [](Setting& s) { s.look.lighting = Lighting::smooth; }},
    Case{"tinted", [](Setting& s) { s.colour(); }},
    Case{"four-bit",
         [](Setting& s) {
             s.look.texture = Texture::indexed4(std::span{art.bytes}.first(side * side / 2), side, art.ramps,
                                                art.encoding);
         }},
    Case{"any-size", [](Setting& s) { s.look.texture = art.direct(60); }},
    Case{"clamped", [](Setting& s) { s.look.texture = art.direct().with_wrap(Wrap::clamp, Wrap::clamp); }},
    Case{"scrolled",
         [](Setting& s) {
             s.style.uv.offset = {0.3_fx, 0.6_fx};
         }},
    Case{"toon", [](Setting& s) { s.look.lighting = Lighting::smooth, s.style.toon = Toon{}; }},
    Case{"sphere-map",
         [](Setting& s) {
             s.light(), s.look.finish.sphere_mapped = true, s.style.sphere_map = &s.sphere_map;
         }},
    Case{"linear-fog", [](Setting& s) { s.pass.fog = Fog::linear(white, 0, 60); }},
    Case{"exponential-fog", [](Setting& s) { s.pass.fog = Fog::exponential(white, 0.05_fx); }},
    Case{"dithered-gouraud", [](Setting& s) { s.look.texture.reset(), s.colour(), s.pass.dither = true; }},
    Case{"dithered-shaded", [](Setting& s) { s.light(), s.pass.dither = true; }},
    Case{"doubled", [](Setting& s) { s.pass.doubled_texels = true; }},
    Case{"doubled-shaded", [](Setting& s) { s.light(), s.pass.doubled_texels = true; }},
    Case{"flat-half", [](Setting& s) { s.look.texture.reset(), blend<Blend::half>(s); }},
    Case{"shaded+add", [](Setting& s) { s.light(), blend<Blend::add>(s); }},
    Case{"shaded+fog", [](Setting& s) { s.light(), s.pass.fog = Fog::linear(white, 0, 60); }},
    Case{"keyed+shaded+fog",
         [](Setting& s) { s.light(), s.look.finish.keyed = true, s.pass.fog = Fog::linear(white, 0, 60); }},
};

/// A wall of `count` by `count` quads, whose depth, light and colour change from left to right, with its
/// texture askew.
Mesh wall(const Setting& setting, int count) {
    static MeshBuffer<800, 2, 512, 1600> builder;
    builder.clear();
    const auto corner = [&](int column, int row) {
        const Fixed across = Fixed{column} / count;
        const Fixed upwards = Fixed{row} / count;
        const auto byte = [&](std::uint8_t last) {
            return static_cast<std::uint8_t>(round(lerp(255, last, across)));
        };
        const Vertex& last = setting.far_corner;
        return Vertex{{column * 320 / count - 160, row * 240 / count - 120, -10 - column * 40 / count},
                      {across * 3.5_fx + upwards * 0.5_fx, across * 0.5_fx - upwards * 2.5_fx},
                      {byte(last.colour.red), byte(last.colour.green), byte(last.colour.blue)},
                      {across * 2 - 1, 0.5_fx, 0.5_fx},
                      byte(last.alpha)};
    };
    for (int row = 0; row < count; ++row) {
        for (int column = 0; column < count; ++column) {
            builder.quad(setting.look, corner(column, row), corner(column + 1, row),
                         corner(column + 1, row + 1), corner(column, row + 1));
        }
    }
    return builder.mesh();
}

/// In tenths of a cycle.
unsigned long pixel_cost(const Setting& setting, const PixelFormat& format, int count) {
    alignas(32) static std::array<std::uint32_t, pixel_count> pixels;
    alignas(32) static std::array<std::byte, 128 << 10> work_memory;
    const Mesh mesh = wall(setting, count);
    Renderer renderer{work_memory};
    std::uint32_t taken = 0;
    for (int frame = 0; frame < 2; ++frame) {
        const std::uint32_t start = cycles();
        meter_begin();
        renderer.begin(picture, setting.pass);
        renderer.draw(mesh, {}, setting.style);
        const Report report = renderer.flush({pixels.data(), picture, format, &art.palette});
        meter_end();
        taken = cycles() - start;
        if (!report.complete() || report.counters.painted < static_cast<std::uint32_t>(count * count)) {
            std::puts("daub-effects: not all was drawn");
            std::exit(EXIT_FAILURE);
        }
    }
    return (taken * 10 + pixel_count / 2) / pixel_count;
}

} // namespace

int main(int argc, char** argv) {
    const std::array<std::pair<std::string_view, const PixelFormat*>, 5> formats{
        {{"rgb565", &rgb565},
         {"rgb565-swapped", &rgb565_swapped},
         {"bgr555", &bgr555},
         {"indexed8", &indexed8},
         {"xrgb8888", &xrgb8888}}};
    const auto* const format = std::ranges::find(formats, argc > 1 ? argv[1] : "rgb565",
                                                 [](const auto& entry) { return entry.first; });
    if (format == formats.end()) {
        std::puts("usage: daub-effects.elf [FORMAT [LOOK]]");
        return EXIT_FAILURE;
    }
    art.make(format->second->texel_encoding);
    for (const Case& look : cases) {
        if (argc > 2 && std::string_view{argv[2]} != look.name) {
            continue;
        }
        Setting setting;
        look.set(setting);
        const unsigned long large = pixel_cost(setting, *format->second, 1);
        const unsigned long small = pixel_cost(setting, *format->second, 20);
        std::printf("look %s %lu.%lu %lu.%lu\n", look.name, large / 10, large % 10, small / 10, small % 10);
    }
    return EXIT_SUCCESS;
}

// The canvas's costs on the modelled ARM926. Run it under daub-meter.
#include <daub/asset.hpp>
#include <daub/canvas.hpp>

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

extern "C" void meter_begin();
extern "C" void meter_end();

using namespace daub;

namespace {

constexpr Size screen{320, 240};
constexpr std::string_view line = "Score 0012345  Lap 2/3  Time 1:27";

alignas(32) std::array<std::uint16_t, screen.width * screen.height> pixels;
alignas(32) std::array<std::uint16_t, screen.width * screen.height> texels;
alignas(32) std::array<std::uint8_t, 32 * 32> indices;
alignas(32) std::array<std::uint8_t, 32 * 32> alphas;
std::array<ShadeRamp, 16> ramps;

/// Each case runs once to warm the caches, and then as a region. Its name is printed in the regions' order.
void measure(const char* name, const Panel& panel, int top, int rows, auto draw) {
    const Surface surface{pixels.data(), panel.size.width, panel.size.height, rgb565};
    Canvas canvas{surface.rows(top, rows), panel, top};
    draw(canvas);
    meter_begin();
    const bool drawn = draw(canvas);
    meter_end();
    if (!drawn) {
        std::exit(EXIT_FAILURE);
    }
    std::printf("case %s\n", name);
}

void measure(const char* name, auto draw) {
    measure(name, screen, 0, screen.height, draw);
}

Texture direct(std::size_t width, std::size_t height) {
    return *Texture::direct(std::span{texels}.first(width * height), width);
}

void measure_shapes() {
    measure("clear 320x240", [](Canvas& canvas) { return canvas.clear(white); });
    measure("fill 64x8", [](Canvas& canvas) { return canvas.fill({9, 9, 64, 8}, white); });
    measure("fill 320x40, half", [](Canvas& canvas) {
        return canvas.fill({0, 0, 320, 40}, {white, Blend::half});
    });
    measure("fill 320x40, alpha", [](Canvas& canvas) { return canvas.fill({0, 0, 320, 40}, {white, 99}); });
    measure("line 100x40", [](Canvas& canvas) { return canvas.line(9, 9, 108, 48, white); });
}

void measure_pictures() {
    const auto blit = [](const Texture& texture, const BlitStyle& style = {}) {
        return [texture, style](Canvas& canvas) { return canvas.blit(texture, 10, 10, style); };
    };
    const Texture paletted = *Texture::indexed(indices, 32, ramps);
    measure("blit 8x8", blit(direct(8, 8)));
    measure("blit 32x32", blit(direct(32, 32)));
    measure("blit 30x30", blit(direct(30, 30)));
    measure("blit 32x32, keyed", blit(direct(32, 32), {.keyed = true}));
    measure("blit 32x32, 8-bit, keyed", blit(paletted, {.keyed = true}));
    measure("blit 32x32, 4-bit, keyed",
            blit(*Texture::indexed4(std::span{indices}.first(512), 32, ramps), {.keyed = true}));
    measure("blit 32x32, add", blit(direct(32, 32), {.blend = Blend::add}));
    measure("blit 32x32, texel alpha", blit(*direct(32, 32).with_alphas(alphas)));
    measure("blit 32x32, tinted", blit(direct(32, 32), {.tint = Colour::hex(0xFF8040)}));
    measure("blit 30x30 to 90x90", [small = direct(30, 30)](Canvas& canvas) {
        return canvas.blit(small, {10, 10, 90, 90});
    });
    measure("blit 32x32 to 160x160, 8-bit, keyed", [paletted](Canvas& canvas) {
        return canvas.blit(paletted, {10, 10, 160, 160}, {.keyed = true});
    });
    const auto cover = [](const Texture& texture, const Tiling& tiling) {
        return [texture, tiling](Canvas& canvas) { return canvas.tile(texture, {0, 0, 320, 240}, tiling); };
    };
    const Panel turned{{screen.height, screen.width}, Turn::quarter};
    measure("320x240 picture", cover(direct(320, 240), {}));
    measure("320x240 picture, turned panel", turned, 0, screen.width, cover(direct(320, 240), {}));
    measure("256x240 picture, turned panel", turned, 0, screen.width,
            [wide = direct(256, 240)](Canvas& canvas) { return canvas.blit(wide, 0, 0); });
    measure("320x240 of 64x64 tiles", cover(direct(64, 64), {5, 7}));
    measure("320x240 of 64x64 tiles, turned panel", turned, 0, screen.width, cover(direct(64, 64), {5, 7}));
    measure("320x240 of 48x48 tiles", cover(direct(48, 48), {5, 7}));
    measure("blit outside the band", screen, 200, 16, blit(direct(32, 32)));
}

auto text(Font font, const TextStyle& style = {}) {
    return [font, style](Canvas& canvas) { return canvas.text(font, line, 4, 4, style); };
}

void measure_text() {
    const Font font = Font::built_in();
    measure("33 characters", text(font));
    measure("33 characters, turned panel", {{screen.height, screen.width}, Turn::quarter}, 0, screen.width,
            text(font));
    measure("33 characters, half", text(font, {.ink = {white, Blend::half}}));
    measure("33 characters outside the band", screen, 200, 16, text(font));
}

/// The words hold the font's bytes.
std::optional<Font> read_font(const char* path, std::vector<std::uint32_t>& words) {
    std::FILE* const file = std::fopen(path, "rb");
    if (file == nullptr) {
        return std::nullopt;
    }
    words.resize(1 << 18);
    words.resize(std::fread(words.data(), sizeof(words[0]), words.size(), file));
    std::fclose(file);
    const OpenedAsset asset = Asset::open(std::as_bytes(std::span{words}));
    return asset ? asset->font() : std::nullopt;
}

} // namespace

/// Any arguments are fonts that `daub convert` has made.
int main(int count, char** arguments) {
    // A quarter of the texels are the key.
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i] = static_cast<std::uint16_t>(i / 4 % 4 * 0x1234);
        indices[i % indices.size()] = static_cast<std::uint8_t>(i / 4 % 4);
        alphas[i % alphas.size()] = static_cast<std::uint8_t>(i);
    }
    measure_shapes();
    measure_pictures();
    measure_text();
    for (const char* path : std::span{arguments, static_cast<std::size_t>(count)}.subspan(1)) {
        std::vector<std::uint32_t> words;
        const std::optional<Font> font = read_font(path, words);
        if (!font) {
            std::fprintf(stderr, "%s is not a converted font\n", path);
            return EXIT_FAILURE;
        }
        measure(path, text(*font));
    }
    return EXIT_SUCCESS;
}

#include "canvas/dejavu.hpp"
#include "canvas/font_format.hpp"
#include "canvas/model.hpp"

#include <daub/debug_views.hpp>

#include <map>

using namespace canvas_model;

namespace {

Choices inked(bool covered, const Ink& ink) {
    return {covered ? std::optional{Dab{ink.colour, ink.blend, ink.alpha / 255.0}} : std::nullopt};
}

/// Noise, in blocks of just the right size so that a sanitizer sees any read past them.
struct Picture {
    Picture(Dice& dice, const PixelFormat& format) {
        const auto side = [&] {
            return static_cast<std::uint16_t>(dice.one_in(3) ? 1 << dice.between(0, 6) : dice.between(1, 60));
        };
        TextureShape& shape = texture.shape;
        shape = {
            .width = side(), .height = side(), .bits = static_cast<std::uint8_t>(4 << dice.between(0, 2))};
        if (dice.one_in(6)) {
            (dice.one_in(2) ? shape.width : shape.height) = static_cast<std::uint16_t>(
                dice.one_in(2) ? dice.between(1023, 1024) : dice.between(100, 1024));
        }
        shape.clamps = static_cast<std::uint8_t>(dice.between(0, 3));
        shape.encoding = dice.one_in(5) ? static_cast<Encoding>(dice.between(0, 2)) : format.texel_encoding;
        is_native = shape.encoding == format.texel_encoding;
        for (ShadeRamp& ramp : ramps) {
            ramp = shape.encoding == Encoding::indexed8 ? (*cube_palette().shades)[dice.byte()]
                                                        : shade_ramp(dice.colour(), shape.encoding);
        }
        shape.key = shape.bits == 16 ? ramps[3].back() : 3;
        shape.ramp_count = shape.bits == 16 ? 0 : 16;
        fill(dice);
    }

    void fill(Dice& dice) {
        const TextureShape& shape = texture.shape;
        indices.resize(shape.texel_count());
        bytes.resize(shape.texel_bytes());
        alphas.resize(dice.one_in(4) ? indices.size() : 0);
        std::ranges::generate(alphas, [&] { return dice.byte(); });
        for (std::size_t i = 0; i < indices.size(); ++i) {
            indices[i] = dice.byte() % 16;
            if (shape.bits == 16) {
                std::memcpy(&bytes[2 * i], &ramps[indices[i]].back(), 2);
            } else {
                bytes[i * shape.bits / 8] |= static_cast<std::uint8_t>(indices[i] << i * shape.bits % 8);
            }
        }
        texture = {bytes.data(), shape.bits == 16 ? nullptr : ramps.data(),
                   alphas.empty() ? nullptr : alphas.data(), shape};
    }

    BlitStyle style(Dice& dice) const {
        BlitStyle style{.keyed = dice.one_in(3), .flip_x = dice.one_in(2), .flip_y = dice.one_in(2)};
        if (dice.one_in(2)) {
            const int x = dice.between(0, texture.shape.width - 1);
            const int y = dice.between(0, texture.shape.height - 1);
            style.source = Rect{x, y, dice.between(1, texture.shape.width - x),
                                dice.between(1, texture.shape.height - y)};
        }
        if (dice.one_in(2)) {
            style.tint =
                std::array{white, dice.colour(), Colour::hex(dice.byte() * 0x10101U)}[dice.byte() % 3];
            style.alpha = dice.alpha();
            style.blend = dice.one_in(3) ? std::nullopt : std::optional{dice.blend()};
        }
        return style;
    }

    [[nodiscard]] Rect source(const BlitStyle& style) const {
        return style.source.value_or(Rect{0, 0, texture.shape.width, texture.shape.height});
    }

    [[nodiscard]] std::optional<Dab> dab(const BlitStyle& style, int x, int y) const {
        const Rect part = source(style);
        const int index = (part.y + (style.flip_y ? part.height - 1 - y : y)) * texture.shape.width + part.x +
                          (style.flip_x ? part.width - 1 - x : x);
        const auto at = static_cast<std::size_t>(index);
        const std::uint16_t value = ramps[indices[at]].back();
        if (style.keyed && (texture.shape.bits == 16 ? value : indices[at]) == texture.shape.key) {
            return std::nullopt;
        }
        const Encoding encoding = texture.shape.encoding;
        return Dab{encoding == Encoding::indexed8 ? cube_palette().colour(static_cast<std::uint8_t>(value))
                                                  : decode(value, encoding),
                   style.blend.value_or(alphas.empty() && style.alpha == 255 ? Blend::replace : Blend::alpha),
                   style.alpha / 255.0 * (alphas.empty() ? 1 : alphas[at] / 255.0), style.tint, is_native};
    }

    /// (x, y) is in a copy of `size`. A scaled step is rounded down to 2^-12 of a texel at worst.
    [[nodiscard]] Choices stretched(const BlitStyle& style, Size size, std::int64_t x, std::int64_t y) const {
        const auto texels = [](std::int64_t pixel, int count, int length) {
            const double centre = (static_cast<double>(pixel) + 0.5) * count / length;
            return std::array{static_cast<int>(centre),
                              static_cast<int>(std::max(centre - 47.0 / 4096, 0.0))};
        };
        Choices choices;
        for (const int v : texels(y, source(style).height, size.height)) {
            for (const int u : texels(x, source(style).width, size.width)) {
                choices.push_back(dab(style, u, v));
            }
        }
        return choices;
    }

    Texture texture;
    bool is_native;
    std::array<ShadeRamp, 16> ramps{};
    std::vector<std::uint8_t> indices;
    std::vector<std::uint8_t> bytes;
    std::vector<std::uint8_t> alphas;
};

/// The alphas that lie on each of the font's own pixels, from the start of the first line's baseline.
using Lettering = std::map<std::pair<std::int64_t, std::int64_t>, std::vector<int>>;

/// Gives the line's width.
int letter(const canvas::FontHeader& font, std::u32string_view line, Lettering& lettering) {
    int pen = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const canvas::Glyph& glyph = font.glyphs()[font.glyph_of(line[i])];
        for (int at = 0; at < glyph.width * glyph.height; ++at) {
            const int x = at % glyph.width;
            const int y = at / glyph.width;
            const auto boxes = std::ranges::count_if(font.boxes(glyph), [&](const canvas::InkBox& box) {
                return holds({box.x, box.y, box.width, box.height}, x, y);
            });
            if (const auto alpha = font.anti_aliased != 0 ? font.alphas(glyph)[at] : 255 * boxes;
                alpha != 0) {
                lettering[{pen + glyph.left + x, glyph.top + y}].push_back(static_cast<int>(alpha));
            }
        }
        pen += glyph.advance;
        for (const canvas::KerningPair& pair : font.pairs(glyph)) {
            pen += i + 1 < line.size() && pair.next_glyph == font.glyph_of(line[i + 1]) ? pair.pixels : 0;
        }
    }
    return pen;
}

Model text_model(const Font& font, const std::vector<std::u32string_view>& lines, int x, int y,
                 const TextStyle& style) {
    const int scale = style.scale;
    const int height = static_cast<int>(lines.size()) * font.line_height() * scale;
    std::int64_t baseline =
        std::int64_t{y} + font.ascent() * scale -
        std::array{0, height / 2, height, font.ascent() * scale}[static_cast<std::size_t>(style.vertical)];
    Lettering pixels;
    for (const std::u32string_view line : lines) {
        Lettering lettering;
        const std::int64_t left = std::int64_t{x} - letter(font.header(), line, lettering) * scale *
                                                        static_cast<int>(style.align) / 2;
        for (const auto& [place, alphas] : lettering) {
            for (int i = 0; i < scale * scale; ++i) {
                auto& all = pixels[{left + place.first * scale + i % scale,
                                    baseline + place.second * scale + i / scale}];
                all.insert(all.end(), alphas.begin(), alphas.end());
            }
        }
        baseline += font.line_height() * scale;
    }
    const Ink ink = style.ink;
    const Blend blend = font.is_anti_aliased() && ink.blend == Blend::replace ? Blend::alpha : ink.blend;
    return [pixels, ink, blend](int column, int row) -> Choices {
        const auto found = pixels.find({column, row});
        if (found == pixels.end()) {
            return {std::nullopt};
        }
        if (found->second.size() == 1) {
            return {Dab{ink.colour, blend, ink.alpha * found->second[0] / 65025.0}};
        }
        return {Dab{.colour = ink.colour, .blend = blend, .is_free = true}};
    };
}

/// What is drawn in white on black, with a row on each line.
std::string marks(Size size, const Drawing& drawing) {
    std::vector<std::uint16_t> pixels(static_cast<std::size_t>(size.width * size.height));
    Canvas canvas{Surface{pixels.data(), size.width, size.height, rgb565}};
    drawing(canvas);
    std::string text;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        text += i % static_cast<std::size_t>(size.width) == 0 ? "\n" : "";
        text += std::array{'.', '+', '#'}[(pixels[i] != 0 ? 1U : 0U) + (pixels[i] == 0xFFFF ? 1U : 0U)];
    }
    return text;
}

} // namespace

TEST_CASE("Canvas fills and outlines follow the model") {
    for_each_trial(100, [](Dice& dice, const PixelFormat& format) {
        const Rect rect = dice.rect();
        const Ink ink = dice.ink();
        const bool filled = dice.one_in(2);
        const int thickness = dice.one_in(5) ? dice.place() : dice.between(0, 6);
        check(
            dice, format,
            [&](Canvas& canvas) {
                return filled ? canvas.fill(rect, ink) : canvas.outline(rect, ink, thickness);
            },
            [&](std::int64_t x, std::int64_t y) {
                const std::int64_t depth = std::min(
                    {x - rect.x, y - rect.y, rect.width - (x - rect.x) - 1, rect.height - (y - rect.y) - 1});
                return inked(holds(rect, x, y) && (filled || depth < thickness), ink);
            });
    });
}

TEST_CASE("Canvas lines take the nearest pixel at each step, whichever way they run") {
    for_each_trial(150, [](Dice& dice, const PixelFormat& format) {
        std::array<std::array<int, 2>, 2> ends{{{dice.place(), dice.place()}, {dice.place(), dice.place()}}};
        if (dice.one_in(8)) {
            ends[0] = {dice.between(INT_MIN + 50, 0), dice.between(INT_MIN + 50, INT_MAX)};
            ends[1] = {40 - ends[0][0], 30 - ends[0][1]};
        }
        const Ink ink = dice.ink();
        const auto given = ends;
        const auto extent = [&](std::size_t axis) {
            return std::abs(std::int64_t{ends[1][axis]} - ends[0][axis]);
        };
        const std::size_t along = extent(1) > extent(0) ? 1 : 0;
        std::ranges::sort(ends, {}, [&](const auto& end) { return end[along]; });
        check(
            dice, format,
            [&](Canvas& canvas) {
                return canvas.line(given[0][0], given[0][1], given[1][0], given[1][1], ink);
            },
            [&](int x, int y) {
                const std::array<std::int64_t, 2> at{x, y};
                const std::int64_t steps = at[along] - ends[0][along];
                const std::int64_t rise = std::llround(static_cast<long double>(steps) * extent(1 - along) /
                                                       std::max<std::int64_t>(extent(along), 1));
                const std::int64_t risen = at[1 - along] - ends[0][1 - along];
                return inked(steps >= 0 && steps <= extent(along) &&
                                 risen == (ends[1][1 - along] > ends[0][1 - along] ? rise : -rise),
                             ink);
            });
    });
}

TEST_CASE("Unscaled blits copy any texture exactly") {
    for_each_trial(200, [](Dice& dice, const PixelFormat& format) {
        const Picture image{dice, format};
        const BlitStyle style = image.style(dice);
        Rect rect = image.source(style);
        rect.x = dice.one_in(4) ? dice.place() : dice.between(-rect.width, 40);
        rect.y = dice.one_in(4) ? dice.place() : dice.between(-rect.height, 30);
        check(
            dice, format, [&](Canvas& canvas) { return canvas.blit(image.texture, rect.x, rect.y, style); },
            [&](int x, int y) {
                return Choices{holds(rect, x, y) ? image.dab(style, x - rect.x, y - rect.y) : std::nullopt};
            });
    });
}

TEST_CASE("Scaled blits take the texel under each pixel's centre") {
    for_each_trial(150, [](Dice& dice, const PixelFormat& format) {
        const Picture image{dice, format};
        const BlitStyle style = image.style(dice);
        Rect rect = dice.rect();
        if (dice.one_in(4)) {
            const int scale = dice.between(2, 7);
            rect = {-5, 3, image.source(style).width * scale, image.source(style).height * scale};
        }
        check(
            dice, format, [&](Canvas& canvas) { return canvas.blit(image.texture, rect, style); },
            [&](std::int64_t x, std::int64_t y) {
                return holds(rect, x, y)
                           ? image.stretched(style, {rect.width, rect.height}, x - rect.x, y - rect.y)
                           : Choices(1);
            });
    });
}

TEST_CASE("A wide sprite has the same pixels upright as on a panel that is upside down") {
    for_each_trial(60, [](Dice& dice, const PixelFormat& format) {
        const Picture image{dice, format};
        const BlitStyle style{
            .keyed = true, .flip_x = dice.one_in(2), .tint = Colour::hex(dice.byte() * 0x10101U)};
        const Rect rect{dice.between(-9, 9), dice.between(-9, 9), dice.between(120, 330),
                        dice.between(9, 40)};
        const Size size{300, 20};
        std::array<std::vector<std::uint32_t>, 2> memory;
        const auto paint = [&](std::vector<std::uint32_t>& pixels, Turn turn) {
            pixels.resize(std::size_t{300} * 20);
            const Surface surface{pixels.data(), size, format, &cube_palette()};
            REQUIRE(Canvas{surface, {size, turn}}.blit(image.texture, rect, style));
            return surface;
        };
        const Surface upright = paint(memory[0], Turn::none);
        const Surface turned = paint(memory[1], Turn::half);
        int unlike = 0;
        for (int at = 0; at < size.width * size.height; ++at) {
            const int x = at % size.width;
            const int y = at / size.width;
            unlike += static_cast<int>(upright.colour_at(x, y) !=
                                       turned.colour_at(size.width - 1 - x, size.height - 1 - y));
        }
        CHECK(unlike == 0);
    });
}

TEST_CASE("Tiles repeat and scroll") {
    for_each_trial(150, [](Dice& dice, const PixelFormat& format) {
        const Picture image{dice, format};
        const BlitStyle style = image.style(dice);
        const Rect rect = dice.rect();
        Tiling tiling{dice.place(), dice.place()};
        if (dice.one_in(4)) {
            tiling.size = Size{dice.one_in(8) ? INT_MAX : dice.between(1, 50), dice.between(1, 50)};
        }
        const Size size = tiling.size.value_or(Size{image.source(style).width, image.source(style).height});
        const auto wrapped = [](std::int64_t value, int length) {
            return (value % length + length) % length;
        };
        check(
            dice, format, [&](Canvas& canvas) { return canvas.tile(image.texture, rect, tiling, style); },
            [&](std::int64_t x, std::int64_t y) {
                return holds(rect, x, y)
                           ? image.stretched(style, size, wrapped(x - rect.x + tiling.scroll_x, size.width),
                                             wrapped(y - rect.y + tiling.scroll_y, size.height))
                           : Choices(1);
            });
    });
}

TEST_CASE("Text follows the model") {
    const auto smooth = baked_dejavu({.pixel_height = 15, .characters = "AVЖїgj"});
    const auto solid = baked_dejavu({.pixel_height = 19, .characters = "AVЖїgj", .anti_aliased = false});
    const auto large = baked_dejavu({.pixel_height = 128, .characters = "AVЖїgj"});
    const auto tall = baked_dejavu({.pixel_height = 128, .characters = "AVЖїgj", .anti_aliased = false});
    const std::array fonts{Font::built_in(), Font::open(smooth).value(), Font::open(solid).value(),
                           Font::open(large).value(), Font::open(tall).value()};
    for_each_trial(50, [&](Dice& dice, const PixelFormat& format) {
        const Font font = fonts[dice.byte() % (dice.one_in(5) ? 5U : 3U)];
        const TextStyle style{dice.ink(), font.line_height() < 99 && dice.one_in(3) ? dice.between(2, 5) : 1,
                              static_cast<Align>(dice.between(0, 2)),
                              static_cast<VerticalAlign>(dice.between(0, 3))};
        const int x = dice.place();
        const int y = dice.place();
        check(
            dice, format, [&](Canvas& canvas) { return canvas.text(font, "AV Жї\r\ng\xFFj漢", x, y, style); },
            text_model(font, {U"AV Жї", U"g\uFFFDj\uFFFD"}, x, y, style));
    });
}

TEST_CASE("Text looks as it was drawn") {
    CHECK(marks({20, 10}, [](Canvas& canvas) {
              return canvas.text(Font::built_in(), "Яgї\xFF", 0, 0, {.shadow = Colour{0, 0, 255}});
          }) == R"(
....................
.####......#.#.#####
#.++#+......+.+#+++#
#+..#+.###..#..#+..#
.####+#.+#+.#+.#+..#
.#++#+#+.#+.#+.#+..#
#.+.#+#+.#+.#+.#+..#
#+..#+.###+.#+.#####
.+...+..+#+..+..++++
.......##.+.........)");
}

TEST_CASE("A baked glyph has the outline's area") {
    // DejaVu Sans's H is 1493 units high and 1138 wide, with stems of 202 and a bar of 170.
    const double area = (2 * 202 * 1493 + (1138 - 2 * 202) * 170) * std::pow(40.0 / 2384, 2);
    for (const bool anti_aliased : {true, false}) {
        const auto bytes =
            baked_dejavu({.pixel_height = 40, .characters = "H", .anti_aliased = anti_aliased});
        std::vector<std::uint32_t> pixels(40 * 40);
        Canvas{Surface{pixels.data(), 40, 40, xrgb8888}}.text(Font::open(bytes).value(), "H", 0, 0);
        double ink = 0;
        for (const std::uint32_t pixel : pixels) {
            ink += (pixel & 255) / 255.0;
        }
        CHECK(ink == Approx(area).epsilon(anti_aliased ? 0.02 : 0.15));
    }
}

TEST_CASE("A damaged font is refused or draws inside its surface") {
    Dice dice;
    int opened = 0;
    for (const bool anti_aliased : {true, false}) {
        const auto sound =
            baked_dejavu({.pixel_height = 8, .characters = "AVя", .anti_aliased = anti_aliased});
        for (std::size_t trial = 0; trial < 3 * sound.size(); ++trial) {
            std::vector<std::byte> bytes = sound;
            bytes[trial / 3] = std::byte{dice.byte()};
            if (const auto font = Font::open(bytes)) {
                ++opened;
                Display display{rgb565, Turn::none, false, 2};
                display.draw(
                    [&](Canvas& canvas) { return canvas.text(*font, "AVя\n?VA", 3, 9, {.wrap_width = 30}); },
                    {}, 20);
                REQUIRE(display.has_kept_guards());
            }
        }
    }
    CHECK(opened > 100);
}

TEST_CASE("The canvas refuses by name what its format lacks") {
    std::array<std::uint16_t, 64> pixels{};
    const std::array<std::uint16_t, 15> texels{1, 2, 3};
    const Texture texture = Texture::direct(texels, 5).value();
    const auto smooth = baked_dejavu({.pixel_height = 8, .characters = "A"});
    const Surface surface{pixels.data(), 8, 8, pixel_format<Encoding::rgb565, Effects::none>};
    const auto lacks = [&](const Drawing& drawing) {
        Canvas canvas{surface};
        CHECK_FALSE(drawing(canvas));
        CHECK(pixels == decltype(pixels){});
        return canvas.missing_effects();
    };
    CHECK(lacks([&](Canvas& canvas) { return canvas.clear({white, Blend::add}); }) == Effects::add);
    CHECK(lacks([&](Canvas& canvas) { return canvas.line(0, 0, 5, 5, {white, 9}); }) == Effects::alpha);
    CHECK(lacks([&](Canvas& canvas) { return canvas.blit(texture, 0, 0); }) == Effects::direct_textures);
    CHECK(lacks([&](Canvas& canvas) {
              return canvas.tile(texture, {0, 0, 8, 8}, {}, {.keyed = true});
          }) == Effects::key);
    CHECK(lacks([&](Canvas& canvas) { return canvas.text(*Font::open(smooth), "A", 0, 0); }) ==
          Effects::alpha);
    CHECK(lacks([&](Canvas& canvas) {
              return canvas.blit(texture, 0, 0, {.source = Rect{1, 0, 5, 1}});
          }) == Effects::none);
    CHECK(lacks([&](Canvas& canvas) { return canvas.blit(Texture{}, 0, 0); }) == Effects::none);

    Canvas debug{Surface{pixels.data(), 8, 8, rgb565_wireframe}};
    CHECK((debug.blit(texture, 0, 0) && debug.clear(white) && pixels == decltype(pixels){}));

    CHECK(Canvas{surface}.text(Font::built_in(), "A", 0, 0));
    CHECK(pixels[9] == 0xFFFF);
    CHECK(Canvas{Surface{pixels.data(), 8, 8, pixel_format<Encoding::rgb565, Effects::basic>}}.blit(texture,
                                                                                                    0, 0));
    CHECK(pixels[2] == 3);
}

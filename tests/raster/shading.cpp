// The colours and texels that screen-space polygons give their pixels.
#include "raster/picture.hpp"

namespace draw_test {
namespace {

using Triangle = std::array<ScreenVertex, 3>;

/// On sixteenths, so that the reference sees the corners that the rasterizer does. Never a sliver.
Triangle fat_triangle(Random& random, double radius) {
    Triangle corners{};
    double angle = random.between(0, math_test::full_turn);
    for (ScreenVertex& corner : corners) {
        const auto snap = [](double x) { return nearest(std::round(x * 16) / 16); };
        corner.position = {snap(32 + radius * std::cos(angle)), snap(32 + radius * std::sin(angle))};
        angle += random.between(1.7, 2.4);
    }
    return corners;
}

/// The value of each corner, weighted by the area opposite it.
template <class Value>
double blend(const Triangle& corners, int x, int y, Value value) {
    double sum = 0;
    double whole = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 a = corners[(i + 1) % 3].position;
        const Vec2 b = corners[(i + 2) % 3].position;
        const double area =
            (real(a.x) - x - 0.5) * (real(b.y) - y - 0.5) - (real(a.y) - y - 0.5) * (real(b.x) - x - 0.5);
        sum += area * value(corners[i]);
        whole += area;
    }
    return sum / whole;
}

/// Over the pixels that are inside.
double worst_levels_off(const Picture& picture, const Triangle& corners, const Shade& texel) {
    const std::array outline{corners[0].position, corners[1].position, corners[2].position};
    double worst = 0;
    picture.for_each([&](int x, int y) {
        if (depth_inside(outline, x + 0.5, y + 0.5) < 0.01)
            return;
        Shade tint{};
        for (std::size_t i = 0; i < 3; ++i)
            tint[i] = blend(corners, x, y, [i](const ScreenVertex& at) { return shade_of(at.colour)[i]; });
        worst = std::max(worst, levels_off(picture.at(x, y), product(tint, texel)));
    });
    return worst;
}

TEST_CASE("A flat screen polygon has the nearest RGB565 colour", "[raster]") {
    for (std::uint32_t level = 0; level < 256; ++level) {
        const Colour colour = Colour::hex(level << 16 | (255 - level) << 8 | (level ^ 0x55));
        Picture picture{{1, 1}};
        fill_polygon(picture.surface(), std::array<Vec2, 3>{{{0, 0}, {0, 3}, {3, 0}}}, colour);
        REQUIRE(levels_off(picture.at(0, 0), shade_of(colour)) <= 0.5);
    }
}

TEST_CASE("Corner colours blend linearly, alone and times either kind of texture", "[raster]") {
    const double radius = GENERATE(5.0, 30.0, 180.0, 700.0, 20000.0);
    const Colour texel = Colour::from_rgb565(0xE58C);
    const Texels direct = Texels::plain(false, texel);
    const Texels indexed = Texels::plain(true, texel);
    Random random{5};
    for (int trial = 0; trial < 20; ++trial) {
        Triangle coloured = fat_triangle(random, radius);
        Triangle grey = coloured;
        for (std::size_t i = 0; i < 3; ++i) {
            coloured[i].colour = any_colour(random);
            grey[i].colour = Colour::hex(random.bits() % 256 * 0x010101);
        }
        CAPTURE(radius, trial);
        Picture picture{{64, 64}};
        draw_polygon(picture.surface(), coloured);
        REQUIRE(worst_levels_off(picture, coloured, {1, 1, 1}) < 1);
        for (const Texels* texels : {&direct, &indexed}) {
            draw_polygon(picture.surface(), coloured, texels->texture());
            REQUIRE(worst_levels_off(picture, coloured, shade_of(texel)) < 1.5);
            // A ramp has 32 levels, each of which is two of green's.
            draw_polygon(picture.surface(), grey, texels->texture());
            REQUIRE(worst_levels_off(picture, grey, shade_of(texel)) < 2);
        }
    }
}

TEST_CASE("Each corner of a screen quad keeps its own colour", "[raster]") {
    auto corners = rectangle({0, 0}, {200, 200});
    const std::array colours{red, green, blue, white};
    for (std::size_t i = 0; i < 4; ++i)
        corners[i].colour = colours[i];
    Picture picture{{200, 200}};
    draw_polygon(picture.surface(), corners);
    CHECK(levels_off(picture.at(0, 0), shade_of(red)) <= 1);
    CHECK(levels_off(picture.at(0, 199), shade_of(green)) <= 1);
    CHECK(levels_off(picture.at(199, 199), shade_of(blue)) <= 1);
    CHECK(levels_off(picture.at(199, 0), shade_of(white)) <= 1);
}

TEST_CASE("Texture: a 16x16 texture on screen quads is an exact copy, or exact blocks", "[raster]") {
    const int zoom = GENERATE(1, 2, 3, 30);
    const int left = GENERATE(0, 1);
    const Texels texels = Texels::numbered(16, 16);
    const auto quad = rectangle({left, 0}, {16 * zoom, 16 * zoom});
    Picture whole{{16 * zoom + left, 16 * zoom}};
    Picture halves = whole;
    draw_polygon(whole.surface(), quad, texels.texture());
    draw_polygon(halves.surface(), Triangle{quad[0], quad[1], quad[2]}, texels.texture());
    draw_polygon(halves.surface(), Triangle{quad[0], quad[2], quad[3]}, texels.texture());
    CAPTURE(zoom, left);
    CHECK(whole.count_where([&](int x, int y) {
        return x >= left && whole.at(x, y) != y / zoom * 16 + (x - left) / zoom;
    }) == 0);
    CHECK(halves.differences(whole) == 0);
}

TEST_CASE("Texture: a screen quad slid in sixteenths of a pixel moves smoothly", "[raster]") {
    const Texels texels = Texels::numbered(16, 16);
    for (int sixteenths = 0; sixteenths <= 32; ++sixteenths) {
        const double slide = sixteenths / 16.0;
        Picture picture{{32, 32}};
        draw_polygon(picture.surface(), rectangle({nearest(slide - 2), -1}, {64, 64}, {0, 0}, {2, 2}),
                     texels.texture());
        CAPTURE(sixteenths);
        // Each texel's edge passes a centre within one step of when it should.
        REQUIRE(picture.count_where([&](int x, int y) {
            const auto texel = [&](double lag) {
                return wrapped((y + 1.5) / 2, 16) * 16 + wrapped((x + 2.5 - slide + lag) / 2, 16);
            };
            return picture.at(x, y) != texel(-0.07) && picture.at(x, y) != texel(0.07);
        }) == 0);
    }
}

TEST_CASE("Texture: an atlas cell ringed with pink shows none on screen polygons or slivers", "[raster]") {
    const Texels atlas = Texels::atlas(GENERATE(false, true));
    Random random{6};
    int painted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        const double angle = random.between(0, math_test::full_turn);
        const double length = std::exp2(random.between(0, 12));
        const double width = std::exp2(random.between(-5, 7));
        const Vec2 along{nearest(length * std::cos(angle)), nearest(length * std::sin(angle))};
        const Vec2 across{nearest(-width * std::sin(angle)), nearest(width * std::cos(angle))};
        const Vec2 start = Vec2{16 + random.within(8), 16 + random.within(8)} - along * (trial % 3) / 2;
        constexpr Fixed low = Texels::cell_start;
        constexpr Fixed high = Texels::cell_end;
        const std::array<ScreenVertex, 4> quad{{{start, {low, low}},
                                                {start + along, {high, low}},
                                                {start + along + across, {high, high}},
                                                {start + across, {low, high}}}};
        Picture picture{{32, 32}};
        draw_polygon(picture.surface(), quad, atlas.texture());
        CAPTURE(trial, length, width);
        REQUIRE(count_pink(picture) == 0);
        painted += picture.count(green);
    }
    CHECK(painted > 100'000);
}

TEST_CASE("Textures of any shape wrap, from negative and distant coordinates too", "[raster]") {
    const Size side = GENERATE(Size{1, 1}, Size{8, 2}, Size{2, 8}, Size{1024, 4}, Size{4, 1024});
    const int start = GENERATE(0, -3, 30000, -32768);
    const Texels texels = Texels::numbered(side.width, side.height);
    const Vec2 first{start + 0.5_fx, start + 0.5_fx};
    Picture picture{{32, 32}};
    // One texel a pixel, starting half a repeat in; a side of one texel has no such place.
    REQUIRE(draw_polygon(
        picture.surface(),
        rectangle({0, 0}, {32, 32}, first, first + Vec2{Fixed{32} / side.width, Fixed{32} / side.height}),
        texels.texture()));
    CAPTURE(side.width, side.height, start);
    CHECK(picture.count_where([&](int x, int y) {
        return picture.at(x, y) !=
               (y + side.height / 2) % side.height * side.width + (x + side.width / 2) % side.width;
    }) == 0);
}

TEST_CASE("A screen polygon may span 64 repeats or 8192 texels, and is refused beyond", "[raster]") {
    const int side = GENERATE(4, 256);
    const int repeats = std::min(64, 8192 / side);
    const Texels texels = Texels::numbered(side, side);
    Picture picture{{256, 256}};
    const Fixed too_far = repeats + Fixed::from_raw(1);
    CHECK_FALSE(draw_polygon(picture.surface(), rectangle({0, 0}, {256, 256}, {0, 0}, {too_far, 1}),
                             texels.texture()));
    CHECK_FALSE(draw_polygon(picture.surface(), rectangle({0, 0}, {256, 256}, {0, 0}, {1, too_far}),
                             texels.texture()));
    CHECK(picture.count(black) == picture.area());

    CHECK(draw_polygon(picture.surface(), rectangle({0, 0}, {256, 256}, {0, 0}, {repeats, repeats}),
                       texels.texture()));
    const double per_pixel = repeats * side / 256.0;
    const auto strays = [&](int texel, int pixel) {
        return std::abs(std::remainder(texel + 0.5 - (pixel + 0.5) * per_pixel, side)) > 0.5 + per_pixel / 4;
    };
    CHECK(picture.count_where([&](int x, int y) {
        return strays(picture.at(x, y) % side, x) || strays(picture.at(x, y) / side, y);
    }) == 0);
}

} // namespace
} // namespace draw_test

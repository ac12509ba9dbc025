// Which pixels screen-space polygons cover.
#include "raster/picture.hpp"

namespace draw_test {
namespace {

std::vector<Vec2> regular_polygon(Random& random, double x, double y, double radius, int count) {
    const double start = random.between(0, math_test::full_turn);
    const double turn = (random.bits() % 2 == 0 ? 1 : -1) * math_test::full_turn / count;
    std::vector<Vec2> corners(static_cast<std::size_t>(count));
    double angle = start;
    for (Vec2& corner : corners) {
        corner = {nearest(x + radius * std::cos(angle)), nearest(y + radius * std::sin(angle))};
        angle += turn;
    }
    return corners;
}

/// Pixels not painted once though inside by `slack`, or painted though outside by it.
int misplaced(const Picture& overdraw, std::span<const Vec2> corners, double slack) {
    return overdraw.count_where([&](int x, int y) {
        const double depth = depth_inside(corners, x + 0.5, y + 0.5);
        const int paints = overdraw_count(overdraw.at(x, y));
        return paints > 1 || (depth > slack && paints == 0) || (depth < -slack && paints == 1);
    });
}

TEST_CASE("A screen polygon covers the pixel centres inside it, whichever way it winds", "[raster]") {
    Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
        const int count = 3 + trial % 28;
        const auto corners = regular_polygon(random, random.between(0, 60), random.between(0, 80),
                                             random.between(8, 60), count);
        Picture picture{{60, 80}};
        fill_polygon(picture.surface(rgb565_overdraw), corners, white);
        CAPTURE(trial);
        REQUIRE(misplaced(picture, corners, 0.05) == 0);
        REQUIRE(picture.guards_are_intact());
    }
}

TEST_CASE("Centres on a top or left edge are painted, and those on a bottom or right edge are not",
          "[raster]") {
    Picture square{{8, 8}};
    fill_polygon(square.surface(), std::array<Vec2, 4>{{{1.5, 2.5}, {1.5, 6.5}, {4.5, 6.5}, {4.5, 2.5}}},
                 red);
    CHECK(square.count_where([&](int x, int y) {
        return (square.at(x, y) != 0) != (x >= 1 && x < 4 && y >= 2 && y < 6);
    }) == 0);

    // The diagonal runs through centres, and is the upper triangle's left edge.
    const int side = GENERATE(7, 8, 100);
    Picture upper{{side, side}};
    fill_polygon(upper.surface(), std::array<Vec2, 3>{{{0, 0}, {side, side}, {side, 0}}}, red);
    CHECK(upper.count_where([&](int x, int y) { return (upper.at(x, y) != 0) != (x >= y); }) == 0);
}

TEST_CASE("Screen polygons with no area or under three corners paint nothing", "[raster]") {
    Picture picture{{8, 8}};
    const std::array<Vec2, 3> line{{{0.5, 0.5}, {3.5, 3.5}, {7.5, 7.5}}};
    const std::array<ScreenVertex, 3> vertices{{{line[0], {}, red}, {line[1]}, {line[2]}}};
    const Texels texels = Texels::plain(false, red);
    for (std::size_t count = 0; count <= 3; ++count) {
        fill_polygon(picture.surface(), std::span{line}.first(count), red);
        draw_polygon(picture.surface(), std::span{vertices}.first(count));
        CHECK(draw_polygon(picture.surface(), std::span{vertices}.first(count), texels.texture()));
    }
    CHECK(picture.count(black) == picture.area());
}

TEST_CASE("Bounds: screen polygons on and just past each edge of small and padded targets", "[raster]") {
    const Size size = GENERATE(Size{1, 1}, Size{3, 5}, Size{239, 161});
    const int padding = GENERATE(0, 1, 6);
    const Texels direct = Texels::plain(false, white);
    const Texels indexed = Texels::plain(true, white);
    for (const Fixed past : {0_fx, 0.0625_fx, 1_fx, 3000_fx}) {
        const auto plain = rectangle({-past, -past}, {size.width + 2 * past, size.height + 2 * past});
        auto coloured = plain;
        coloured[0].colour = coloured[1].colour = red;
        const auto check = [&](auto draw) {
            Picture picture{size, padding};
            draw(picture.surface());
            CAPTURE(size.width, padding, real(past));
            CHECK(picture.count(black) == 0);
            CHECK(picture.guards_are_intact());
        };
        check([&](const Surface& surface) { draw_polygon(surface, plain); });
        check([&](const Surface& surface) { draw_polygon(surface, coloured); });
        check([&](const Surface& surface) { draw_polygon(surface, plain, direct.texture()); });
        check([&](const Surface& surface) { draw_polygon(surface, plain, indexed.texture()); });
        check([&](const Surface& surface) { draw_polygon(surface, coloured, direct.texture()); });
    }

    Picture outside{size, padding};
    for (const Vec2 corner : {Vec2{-500, 0}, Vec2{0, -500}, Vec2{size.width, 0}, Vec2{0, size.height}})
        draw_polygon(outside.surface(), rectangle(corner, {500, 500}));
    CHECK(outside.count(black) == outside.area());
    CHECK(outside.guards_are_intact());
}

TEST_CASE("Coverage: a jittered grid of screen polygons paints every pixel once", "[raster]") {
    const double cell = GENERATE(7.0, 40.0, 900.0, 3500.0);
    Random random{2};
    for (int trial = 0; trial < 10; ++trial) {
        constexpr std::size_t side = 17;
        std::array<std::array<ScreenVertex, side>, side> grid{};
        for (std::size_t i = 0; i < side * side; ++i) {
            const auto place = [&](std::size_t n) {
                // The middle corner stays in view, however large the cells.
                const double jitter = i == side * side / 2 ? 1 : cell / 5;
                return nearest(45 + (static_cast<double>(n) - 8) * cell + random.between(-jitter, jitter));
            };
            grid[i / side][i % side] = {
                {place(i % side), place(i / side)}, {}, trial % 2 == 0 ? red : any_colour(random)};
        }
        Picture picture{{90, 90}};
        for (std::size_t y = 1; y < side; ++y) {
            for (std::size_t x = 1; x < side; ++x) {
                std::array quad{grid[y - 1][x - 1], grid[y][x - 1], grid[y][x], grid[y - 1][x]};
                if (random.bits() % 2 == 0)
                    std::ranges::reverse(quad);
                draw_polygon(picture.surface(rgb565_overdraw), quad);
            }
        }
        CAPTURE(cell, trial);
        REQUIRE(picture.count_painted(1) == picture.area());
    }
}

TEST_CASE("An edge between corners at the ends of the range crosses the surface in the right place",
          "[raster]") {
    Random random{3};
    for (int trial = 0; trial < 100; ++trial) {
        const double angle = random.between(0, math_test::full_turn);
        const double x = 32000 * std::cos(angle);
        const double y = 32000 * std::sin(angle);
        const std::array<Vec2, 3> corners{{{nearest(30 + x), nearest(30 + y)},
                                           {nearest(30 - x), nearest(30 - y)},
                                           {nearest(y), nearest(-x)}}};
        Picture picture{{64, 64}};
        fill_polygon(picture.surface(rgb565_overdraw), corners, white);
        CAPTURE(trial);
        REQUIRE(misplaced(picture, corners, 0.15) == 0);
    }
}

TEST_CASE("A surface of the greatest width or height is painted to its last pixel", "[raster]") {
    Picture picture{GENERATE(Size{max_picture_side, 2}, Size{2, max_picture_side})};
    const Texels texels = Texels::plain(false, red);
    CHECK(draw_polygon(picture.surface(), rectangle({-9000, -9000}, {30000, 30000}), texels.texture()));
    CHECK(picture.count(red) == picture.area());
    CHECK(picture.guards_are_intact());
}

TEST_CASE("Hostile screen polygons stay inside the surface and the texture", "[raster][hostile]") {
    Random random{4};
    const std::array textures{Texels::numbered(1, 1), Texels::numbered(1024, 2), Texels::numbered(2, 1024),
                              Texels::atlas(true)};
    const std::array formats{&rgb565, &rgb565, &rgb565, &rgb565_wireframe, &rgb565_overdraw};
    const auto coordinate = [&] {
        const std::array choices{random.number(), random.within(50), random.within(40000), Fixed::min(),
                                 Fixed::max()};
        return choices[random.bits() % choices.size()];
    };
    int painted = 0;
    for (std::size_t trial = 0; trial < 6000; ++trial) {
        std::vector<ScreenVertex> corners(3 + random.bits() % (trial % 2 == 0 ? 2 : 20));
        const std::array colours{white, Colour{90, 90, 90}, any_colour(random)};
        const std::size_t colour_count = 1 + random.bits() % 3;
        const Vec2 uv{random.number(), random.number()};
        for (ScreenVertex& corner : corners) {
            corner = {{coordinate(), coordinate()},
                      uv + Vec2{random.within(4), trial % 16 == 0 ? random.number() : random.within(4)},
                      colours[random.bits() % colour_count]};
        }
        Picture picture{{23, 37}};
        const Surface surface = picture.surface(*formats[trial % formats.size()]);
        if (trial % 3 == 0)
            draw_polygon(surface, corners);
        else
            draw_polygon(surface, corners, textures[random.bits() % textures.size()].texture());
        CAPTURE(trial);
        REQUIRE(picture.guards_are_intact());
        painted += picture.count(black) != picture.area() ? 1 : 0;
    }
    CHECK(painted > 1500);
}

} // namespace
} // namespace draw_test

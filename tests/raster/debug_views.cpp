#include "geometry/scene.hpp"

#include <set>

namespace draw_test {
namespace {

TEST_CASE("The overdraw view counts every paint, whatever the shading", "[raster]") {
    const Texels texels = Texels::atlas(true);
    Picture picture{{500, 2}};
    for (int left = 0; left < 500; ++left) {
        auto corners = rectangle({left, 0}, {500, 2});
        corners[0].colour = left % 3 == 0 ? red : white;
        if (left % 2 == 0)
            draw_polygon(picture.surface(rgb565_overdraw), corners);
        else
            draw_polygon(picture.surface(rgb565_overdraw), corners, texels.texture());
    }
    CHECK(picture.count_where([&](int x, int y) { return overdraw_count(picture.at(x, y)) != x + 1; }) == 0);
    for (int x = 1; x < 7; ++x)
        CHECK(shade_of(picture.at(x, 0))[1] > shade_of(picture.at(x - 1, 0))[1]);
}

TEST_CASE("The overdraw view counts a frame's polygons and not its background", "[raster]") {
    const auto square = [](Fixed left) {
        return Model{}.panel(unlit(red), {left + 10, -10, 0}, {10, 0, 0}, {0, 10, 0});
    };
    const Picture picture =
        Scene{pixel_camera({96, 72}), {{square(0)}, {square(15), {}, {.layer = 1}}}}.render(rgb565_overdraw);
    CHECK(picture.count_painted(2) == 5 * 20);
    CHECK(picture.count_painted(1) == 30 * 20);
    CHECK(picture.count_painted(0) == picture.area() - 35 * 20);
}

TEST_CASE("The draw order view colours polygons by their turn, from blue through green to red", "[raster]") {
    Scene scene{pixel_camera({96, 72})};
    for (std::int8_t turn = 0; turn < 96; ++turn) {
        const Model column = Model{}.panel(unlit(white), {turn + 0.5_fx, -4, 0}, {0.5_fx, 0, 0}, {0, 4, 0});
        scene.items.insert(scene.items.begin(), {column, {}, {.layer = turn}});
    }
    const Picture picture = scene.render(rgb565_draw_order);
    std::set<std::uint16_t> colours;
    for (int x = 0; x < 96; ++x)
        colours.insert(picture.at(x, 0));
    CHECK(colours.size() == 96);
    CHECK(levels_off(picture.at(0, 0), shade_of(blue)) <= 2);
    CHECK(levels_off(picture.at(32, 0), shade_of(green)) <= 2);
    CHECK(levels_off(picture.at(64, 0), shade_of(red)) <= 2);
    CHECK(picture.count(sky) == 96 * 64);
}

TEST_CASE("The wireframe view outlines a polygon, but not where the surface cuts it", "[raster]") {
    Picture picture{{40, 90}};
    draw_polygon(picture.surface(rgb565_wireframe), rectangle({5, 3}, {50, 80}));
    CHECK(picture.count_where([&](int x, int y) {
        const bool inside = x >= 5 && y >= 3 && y < 83;
        const bool outline = inside && (x == 5 || y == 3 || y == 82);
        return (picture.at(x, y) != 0) != inside || (picture.at(x, y) == white.to_rgb565()) != outline;
    }) == 0);
}

TEST_CASE("The wireframe view hides the edges behind a face", "[raster]") {
    const Model front = Model{}.panel(unlit(red), {30, -30, 1}, {20, 0, 0}, {0, 20, 0});
    const Model behind = Model{}.panel(unlit(red), {50, -30, 0}, {10, 0, 0}, {0, 10, 0});
    const Picture picture = Scene{pixel_camera({96, 72}), {{front}, {behind}}}.render(rgb565_wireframe);
    CHECK(picture.count(white) == 4 * 39 + (20 + 2 * 9));
    CHECK(picture.count(sky) == picture.area() - 40 * 40 - 10 * 20);
}

} // namespace
} // namespace draw_test

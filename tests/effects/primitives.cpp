// Points, lines, polygons from arrays and sprites.
#include "effects/checks.hpp"

#include <cmath>
#include <map>

namespace daub::effects_test {
namespace {

/// Each time that it is painted, a pixel of xrgb8888 gains this much.
constexpr Look counting{.colour = {40, 40, 40}, .lighting = Lighting::none, .finish = {Blend::add}};

using Counts = std::map<std::pair<int, int>, int>;

/// A frame over black, into which a test draws.
struct Drawing {
    Drawing(const Panel& own, const Camera& camera, const Display& display = displays()[3])
        : panel{own}, screen{display, own.size} {
        renderer.begin(panel, camera);
    }

    [[nodiscard]] Colour at(int x, int y) const {
        const auto [column, row] = place_in_memory(panel, x, y);
        return screen.at(column, row);
    }

    /// How often each pixel of the upright picture was painted in the counting look.
    Counts counts() {
        REQUIRE(renderer.flush(screen.surface(), black).complete());
        Counts all;
        count_pixels({0, 0, panel.picture().width, panel.picture().height}, [&](int x, int y) {
            return at(x, y) != black && (all[{x, y}] = (at(x, y).red + 20) / 40) != 0;
        });
        return all;
    }

    Panel panel;
    Screen screen;
    std::vector<std::byte> memory = std::vector<std::byte>(256 << 10);
    Renderer renderer{memory};
};

Camera any_camera(Kit& kit) {
    Transform pose = kit.turn(180);
    pose.origin = kit.within(50);
    return kit.one_in(3) ? Camera::parallel(pose, kit.number(1, 100), 0, 300)
                         : Camera::perspective(pose, Angle::degrees(kit.between(20, 100)), 0.25_fx, 300);
}

/// Somewhere inside a pixel, near or far.
Vec3 point_in(Kit& kit, const Camera& camera, Size picture, int x, int y) {
    const Fixed most = kit.one_in(2) ? 4 : 250;
    return unproject(
        camera, picture,
        {x + kit.number(0.2_fx, 0.8_fx), y + kit.number(0.2_fx, 0.8_fx), kit.number(0.5_fx, most)});
}

TEST_CASE("A point is exactly the pixel that it falls in", "[effects]") {
    const Panel panel = each_mounting({61, 48});
    const Size size = panel.picture();
    Kit kit{displays()[3], each_seed() * 8 + static_cast<std::uint32_t>(panel.turn)};
    const Camera camera = any_camera(kit);
    Counts expected;
    std::vector<Vec3> positions{camera.pose * Vec3{0, 0, 1}, camera.pose * Vec3{0, 0, -301}};
    for (int i = 0; i < 300; ++i) {
        const int x = kit.between(-2, size.width + 1);
        const int y = kit.between(-2, size.height + 1);
        positions.push_back(point_in(kit, camera, size, x, y));
        if (x >= 0 && x < size.width && y >= 0 && y < size.height) {
            ++expected[{x, y}];
        }
    }
    Drawing drawing{panel, camera};
    drawing.renderer.draw(Primitives{Primitive::points, positions}, counting);
    CHECK(drawing.counts() == expected);
}

/// One pixel for each step along the longer axis, each within about half a pixel of the line.
void check_line(const Counts& counts, std::array<int, 2> from, std::array<int, 2> to, Size picture) {
    const std::size_t along = std::abs(to[0] - from[0]) >= std::abs(to[1] - from[1]) ? 0 : 1;
    const std::array sides{picture.width, picture.height};
    const auto ideal = [&](int at) {
        return from[1 - along] + (from == to ? 0
                                             : 1.0 * (at - from[along]) * (to[1 - along] - from[1 - along]) /
                                                   (to[along] - from[along]));
    };
    std::map<int, int> steps;
    for (const auto& [pixel, count] : counts) {
        const std::array at{pixel.first, pixel.second};
        steps[at[along]] += count;
        REQUIRE(std::abs(at[1 - along] - ideal(at[along])) < 0.65);
    }
    for (int at = 0; at < sides[along]; ++at) {
        const bool is_on = at >= std::min(from[along], to[along]) && at <= std::max(from[along], to[along]);
        const bool is_in_view = ideal(at) > -0.3 && ideal(at) < sides[1 - along] - 0.7;
        CAPTURE(at);
        REQUIRE(steps[at] <= (is_on ? 1 : 0));
        REQUIRE(steps[at] >= (is_on && is_in_view ? 1 : 0));
    }
}

TEST_CASE("A line has no gaps and no pixel twice", "[effects]") {
    const Panel panel = each_mounting({61, 48});
    const Size size = panel.picture();
    Kit kit{displays()[3], each_seed() * 8 + static_cast<std::uint32_t>(panel.turn)};
    for (int i = 0; i < 60; ++i) {
        const Camera camera = any_camera(kit);
        const int reach = std::array{1, 5, 30, 90}[static_cast<std::size_t>(i % 4)];
        const std::array from{kit.between(0, 47), kit.between(0, 47)};
        const std::array to{from[0] + kit.between(-reach, reach), from[1] + kit.between(-reach, reach)};
        const std::array ends{point_in(kit, camera, size, from[0], from[1]),
                              point_in(kit, camera, size, to[0], to[1])};
        Drawing drawing{panel, camera};
        drawing.renderer.draw(Primitives{Primitive::lines, ends}, counting);
        CAPTURE(i, from, to, camera.is_parallel, panel.turn, panel.mirrored);
        check_line(drawing.counts(), from, to, size);
    }
}

TEST_CASE("A line from behind the eye runs to the edge of the picture", "[effects]") {
    const Camera camera = Camera::perspective({}, 90_deg, GENERATE(0.01_fx, 0.1_fx), 100);
    std::array<Vec3, 2> ends{{{0.26_fx, -1, -10}, {0.26_fx, -1, 30}}};
    if (GENERATE(false, true)) {
        std::swap(ends[0], ends[1]);
    }
    Drawing drawing{{64, 64}, camera};
    drawing.renderer.draw(Primitives{Primitive::lines, ends}, counting);
    check_line(drawing.counts(), {32, 35}, {32 + 260, 35 + 1000}, {64, 64});
}

TEST_CASE("A strip of lines paints each joint once", "[effects]") {
    Kit kit{displays()[3], each_seed()};
    const Camera camera = any_camera(kit);
    std::vector<Vec3> positions;
    for (int x = 2; x <= 58; x += 8) {
        positions.push_back(point_in(kit, camera, {64, 48}, x, kit.between(20, 27)));
    }
    Drawing drawing{{64, 48}, camera};
    drawing.renderer.draw(Primitives{Primitive::line_strip, positions}, counting);
    std::array<int, 64> columns{};
    for (const auto& [pixel, count] : drawing.counts()) {
        columns[static_cast<std::size_t>(pixel.first)] += count;
    }
    std::array<int, 64> expected{};
    std::fill(&expected[2], &expected[59], 1);
    CHECK(columns == expected);
}

TEST_CASE("Points and lines take their colours, and their place among meshes", "[effects]") {
    Kit kit{displays()[3], 1};
    Drawing drawing{{32, 8}, pixel_camera({32, 8})};
    const Look plain{.lighting = Lighting::none};
    const Colour red{255, 0, 0};
    const Colour blue{0, 0, 255};
    drawing.renderer.draw(
        Primitives{.kind = Primitive::lines,
                   .positions = std::array<Vec3, 2>{{{0.5_fx, -1.5_fx, 4}, {31.5_fx, -1.5_fx, -4}}},
                   .colours = std::array{red, blue}},
        {});
    drawing.renderer.draw(
        Primitives{.kind = Primitive::points,
                   .positions = std::array<Vec3, 2>{{{3.5_fx, -4.5_fx, 1}, {5.5_fx, -4.5_fx, -1}}},
                   .colours = std::array{blue, red}},
        {});
    drawing.renderer.draw(build({tile(plain, {0, 0, 24, 8})}, kit));
    drawing.counts();
    CHECK(drawing.at(3, 4) == blue);
    CHECK(drawing.at(5, 4) == white);
    for (int x = 0; x < 32; ++x) {
        const Colour found = drawing.at(x, 1);
        CAPTURE(x);
        CHECK((found == white) == (x >= 16 && x < 24));
        CHECK((found == white ||
               std::abs(found.blue - x * 255 / 31) + std::abs(found.red - (31 - x) * 255 / 31) < 16));
    }
}

/// A row of polygons, as arrays in some layout and as what those mean.
class Row {
public:
    Row(Kit& kit, Primitive kind, bool indexed) : kit_{kit} {
        const std::size_t corners = kind == Primitive::quads ? 4 : 3;
        const bool is_strip = kind == Primitive::triangle_strip;
        std::vector<Vec3> positions;
        positions.reserve(8);
        for (int i = 0; i < 8; ++i) {
            positions.push_back({4 + i / 2 * 18 + kit.between(0, 4), i % 2 == 0 ? -3 : -29, 0});
        }
        using List = std::vector<std::uint16_t>;
        List order = is_strip ? List{0, 1, 2, 3, 4, 5, 6, 7} : List{0, 1, 2, 2, 1, 3, 4, 5, 7};
        order = kind == Primitive::quads ? List{0, 1, 3, 2, 2, 3, 5, 4, 4, 5, 7, 6} : order;
        for (std::size_t first = 0; first + corners <= order.size(); first += is_strip ? 1 : corners) {
            std::vector<std::size_t>& shape = shapes_.emplace_back();
            for (std::size_t i = first; i != first + corners; ++i) {
                shape.push_back(indexed ? order[i] : i);
            }
            std::swap(shape[0], shape[is_strip ? first % 2 : 0]);
        }
        std::vector<Vec3> listed(order.size());
        std::ranges::transform(order, listed.begin(), [&](std::size_t i) { return positions[i]; });
        arrays = {kind, kit.keep(indexed ? positions : listed), kit.keep(indexed ? order : List{})};
        arrays.normals = some([&] { return Vec3{0, 0, 3} + kit.within(2); });
        arrays.uvs = some([&] { return Vec2{kit.number(-1, 1), kit.number(-1, 1)}; });
        arrays.colours = some([&] { return kit.colour(); });
        arrays.alphas = some([&] { return kit.byte(); });
    }

    [[nodiscard]] std::vector<Polygon> polygons(const Look& look) const {
        std::vector<Polygon> all;
        for (const std::vector<std::size_t>& shape : shapes_) {
            std::vector<Vertex> corners;
            for (const std::size_t i : shape) {
                const auto pick = [&]<class T>(std::span<const T> values, T otherwise) {
                    const std::size_t place = values.size() == shapes_.size() ? all.size() : i;
                    return values.empty() ? otherwise : values[values.size() == 1 ? 0 : place];
                };
                corners.push_back({arrays.positions[i], pick(arrays.uvs, Vec2{}), pick(arrays.colours, white),
                                   pick(arrays.normals, Vec3{}), pick(arrays.alphas, std::uint8_t{255})});
            }
            all.push_back({look, corners});
        }
        return all;
    }

    Primitives arrays;

private:
    template <class Make>
    std::span<const std::invoke_result_t<Make>> some(Make make) {
        const std::array<std::size_t, 4> counts{0, 1, arrays.positions.size(), shapes_.size()};
        std::vector<std::invoke_result_t<Make>> values(counts[static_cast<std::size_t>(kit_.between(0, 3))]);
        std::ranges::generate(values, make);
        return kit_.keep(values);
    }

    Kit& kit_;
    std::vector<std::vector<std::size_t>> shapes_; ///< The indices of their corners' positions.
};

TEST_CASE("Triangles, strips and quads are read from arrays of every layout", "[effects]") {
    const Primitive kind = GENERATE(Primitive::triangles, Primitive::triangle_strip, Primitive::quads);
    Kit kit{displays()[3], each_seed() * 8 + static_cast<std::uint32_t>(kind)};
    for (int i = 0; i < 24; ++i) {
        const Row row{kit, kind, i % 2 == 0};
        Look look{kit.colour(150), static_cast<Lighting>(i % 3)};
        look.texture = kit.one_in(2) ? std::optional{kit.texture({2, 2}, 8)} : std::nullopt;
        look.finish.blend = kit.one_in(2) ? Blend::alpha : Blend::replace;
        Drawing drawing{{68, 32}, pixel_camera({68, 32})};
        drawing.renderer.draw(row.arrays, look);
        REQUIRE(drawing.renderer.flush(drawing.screen.surface()).complete());
        check_picture(flat_scene({68, 32}, row.polygons(look)), kit.display, drawing.screen,
                      "row" + std::to_string(i));
    }
}

TEST_CASE("Arrays that do not match are dropped and counted", "[effects]") {
    const std::array<Vec3, 6> positions{
        {{1, -1, 0}, {1, -7, 0}, {7, -1, 0}, {7, -1, 0}, {1, -7, 0}, {7, -7, 0}}};
    const std::array<Colour, 4> colours{white, white, white, white};
    const std::array<std::uint16_t, 3> past_the_end{0, 1, 6};
    Drawing drawing{{8, 8}, pixel_camera({8, 8})};
    drawing.renderer.draw(Primitives{Primitive::quads, positions}, {});
    drawing.renderer.draw(Primitives{.positions = positions, .colours = colours}, {});
    drawing.renderer.draw(Primitives{.positions = positions, .indices = past_the_end}, {});
    drawing.renderer.draw(Primitives{}, {});
    drawing.renderer.draw(Sprites{}, {});
    CHECK(drawing.renderer.flush(drawing.screen.surface()).dropped_meshes == 3);
    CHECK(drawing.screen == Screen{displays()[3], {8, 8}});
}

TEST_CASE("A sprite sized in pixels is an exact copy of its texture", "[effects]") {
    const Panel panel = each_mounting({61, 48});
    const Size picture = panel.picture();
    Kit kit{displays()[0], each_seed() * 8 + static_cast<std::uint32_t>(panel.turn)};
    for (int i = 0; i < 30; ++i) {
        const Size size = i % 3 == 0 ? Size{16, 8} : Size{kit.between(1, 33), kit.between(1, 33)};
        const Texture texture = kit.texture(size, 16);
        const Camera camera = any_camera(kit);
        const int left = kit.between(-5, 40);
        const int top = kit.between(-5, 40);
        const Vec3 centre{left + Fixed{size.width} / 2 + kit.number(-0.4_fx, 0.4_fx),
                          top + Fixed{size.height} / 2 + kit.number(-0.4_fx, 0.4_fx),
                          kit.number(0.5_fx, i % 2 == 0 ? 3 : 250)};
        const std::array sprite{Sprite{unproject(camera, picture, centre), {size.width, size.height}}};
        Drawing drawing{panel, camera, kit.display};
        drawing.renderer.draw(Sprites{sprite, SpriteSize::pixels}, {.texture = texture});
        drawing.counts();
        CAPTURE(i, size.width, size.height, left, top);
        CHECK(count_pixels({0, 0, picture.width, picture.height}, [&](int x, int y) {
                  const bool is_inside =
                      x >= left && x < left + size.width && y >= top && y < top + size.height;
                  const auto* const texels = static_cast<const std::uint16_t*>(texture.texels);
                  return drawing.at(x, y).to_rgb565() !=
                         (is_inside ? texels[(y - top) * size.width + x - left] : 0);
              }) == 0);
    }
}

TEST_CASE("Sprites of all four sizes turn, blend and take their place among meshes", "[effects]") {
    using enum Feature;
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 24; ++i) {
        Kit kit{displays()[3], seed * 24 + i};
        const Features features =
            features_of({sprites, texture8, key, alpha, turned_panel, mirrored, i % 3 == 0 ? parallel : add});
        check_scene(random_scene(kit, features), kit.display, "sprites" + std::to_string(seed * 24 + i));
    }
}

} // namespace
} // namespace daub::effects_test

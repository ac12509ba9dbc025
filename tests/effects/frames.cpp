// Whole frames with effects: panels, passes, bands and memory.
#include "effects/checks.hpp"
#include <daub/debug_views.hpp>

#include <set>
#include <string_view>
#include <thread>

namespace daub::effects_test {
namespace {

using enum Feature;

Scene busy_scene(Kit& kit) {
    return random_scene(kit, random_features(kit, 3) | features_of({alpha, key, dither, linear_fog}));
}

/// Memory that starts off the alignment, with guards on both sides.
class Guarded {
public:
    explicit Guarded(std::size_t size) : bytes_(size + 2 * margin, filler) {}

    std::span<std::byte> inside() { return std::span{bytes_}.subspan(margin, bytes_.size() - 2 * margin); }

    [[nodiscard]] bool holds() const {
        const auto is_filler = [](std::byte byte) { return byte == filler; };
        return std::all_of(bytes_.begin(), bytes_.begin() + margin, is_filler) &&
               std::all_of(bytes_.end() - margin, bytes_.end(), is_filler);
    }

private:
    static constexpr std::ptrdiff_t margin = 259;
    static constexpr std::byte filler{0x5A};
    std::vector<std::byte> bytes_;
};

TEST_CASE("Display: a letter F on a one-sided quad reads correctly on every mounting", "[effects]") {
    const Display& display = each_display();
    const Panel panel = each_mounting({12, 9});
    constexpr std::string_view letter = "####"
                                        "#..."
                                        "###."
                                        "#..."
                                        "#...";
    Kit kit{display, 1};
    std::array<std::uint8_t, letter.size()> texels{};
    std::ranges::transform(letter, texels.begin(), [](char mark) { return mark == '#' ? 1 : 0; });
    const Encoding own = display.format->texel_encoding;
    const Look look{.lighting = Lighting::none,
                    .texture = Texture::indexed(texels, 4, kit.ramps(std::array{black, white}, own), own)};
    Polygon turned_away = tile({.lighting = Lighting::none}, {0, 0, 9, 9}, 1);
    std::ranges::reverse(turned_away.corners);
    Scene scene = flat_scene(panel, {tile(look, {1, 2, 4, 5}), turned_away});
    scene.shots[0].pass.background = black;
    for (const Item::Form form : {Item::Form::mesh, Item::Form::primitives}) {
        scene.shots[0].items[0].form = scene.shots[0].items[1].form = form;
        const Screen screen = render(scene, display);
        CHECK(count_pixels({0, 0, panel.picture().width, panel.picture().height}, [&](int x, int y) {
                  const auto [column, row] = place_in_memory(panel, x, y);
                  const bool is_ink = x >= 1 && x < 5 && y >= 2 && y < 7 &&
                                      letter[static_cast<std::size_t>((y - 2) * 4 + x - 1)] == '#';
                  return screen.at(column, row) != (is_ink ? white : black);
              }) == 0);
    }
}

TEST_CASE("Passes keep to their viewports and clip rectangles, on any mounting", "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 16; ++i) {
        Kit kit{displays()[i % displays().size()], seed * 16 + i};
        Scene scene = random_scene(
            kit, features_of({passes, turned_panel, half, key, i % 2 == 0 ? parallel : sprites}));
        Shot unseen = scene.shots[0];
        (i % 2 == 0 ? unseen.pass.viewport : unseen.pass.clip) = Rect{i % 4 < 2 ? -500 : 71, 0, 50, 50};
        scene.shots.insert(scene.shots.begin() + i % 3, unseen);
        check_scene(scene, kit.display, "passes" + std::to_string(seed * 16 + i));
    }
}

TEST_CASE("A rendered picture serves as a texture", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 2};
    const Screen first = render(busy_scene(kit), display);
    const Size size = first.surface().size;
    const std::optional<Texture> texture = first.surface().as_texture();
    REQUIRE(texture.has_value() == (display.format->encoding != Encoding::xrgb8888));
    if (texture) {
        const Look look{.lighting = Lighting::none, .texture = texture};
        const Screen second =
            render(flat_scene(size, {tile(look, {0, 0, size.width, size.height})}), display);
        CHECK(second == first);
    }
    CHECK_FALSE(Screen{display, {8, 8}, 1}.surface().as_texture());
}

TEST_CASE("Memory: bands with all effects, in any order or on two threads, give the whole frame",
          "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 48; ++i) {
        Kit kit{displays()[i % displays().size()], seed * 48 + i};
        Scene scene = busy_scene(kit);
        scene.shots[0].pass.dither = i % 3 != 0;
        scene.shots[0].pass.flat_beyond = i % 5 == 0 ? std::optional{8_fx} : std::nullopt;
        const Look distant{.texture = kit.texture({64, 64}, 8, {}, 4)};
        scene.shots[0].items.push_back({{panel(distant, {-1, 0, 0}, {1, 0, 1}, {0, 1.5_fx, -2})}});
        const Screen whole = render(scene, kit.display);
        std::vector<std::byte> memory(64 << 10);
        Renderer renderer{memory, {}};
        scene.submit(renderer, kit);
        renderer.finish();
        for (const int rows : {1, 7, 16}) {
            const Screen banded{kit.display, scene.panel.size};
            const int height = scene.panel.size.height;
            // One thread takes the even bands from the top, and the other the odd ones from the bottom.
            const auto paint = [&](int first, int step) {
                std::vector<std::byte> scratch(96 << 10);
                for (int top = first; top >= 0 && top < height; top += step) {
                    (void)renderer.paint(banded.surface().rows(top, std::min(rows, height - top)), top,
                                         scratch);
                }
            };
            std::thread other{paint, (((height - 1) / rows - 1) | 1) * rows, -2 * rows};
            paint(0, 2 * rows);
            other.join();
            CAPTURE(seed, i, rows);
            CHECK(count_pixels({0, 0, scene.panel.size.width, height},
                               [&](int x, int y) { return banded.pixel(x, y) != whole.pixel(x, y); }) == 0);
        }
    }
}

/// Draws in one block, or in two. Whatever it reports as complete has to be the right picture.
Report try_memory(const Scene& scene, const Screen& right, const Display& display, std::size_t frame_bytes,
                  std::optional<std::size_t> scratch_bytes) {
    Kit kit{display, 0};
    Guarded frame{frame_bytes};
    Guarded scratch{scratch_bytes.value_or(0)};
    Renderer renderer = scratch_bytes ? Renderer{frame.inside(), scratch.inside()} : Renderer{frame.inside()};
    scene.submit(renderer, kit);
    const Screen screen{display, scene.panel.size};
    const Report report = renderer.flush(screen.surface());
    CAPTURE(frame_bytes, scratch_bytes.value_or(0), report.complete());
    REQUIRE((frame.holds() && scratch.holds() && screen.guards_hold()));
    REQUIRE((report.complete() ? screen == right : report.out_of_memory));
    return report;
}

TEST_CASE("Memory: with all effects, any size is safe and honestly reported", "[effects]") {
    const std::uint32_t seed = each_seed();
    Kit kit{displays()[seed * 2 % displays().size()], seed};
    const Scene scene =
        random_scene(kit, random_features(kit, 3) | features_of({alpha, key, primitives, sprites, point_lamps,
                                                                 passes, style_tint}));
    const Screen right = render(scene, kit.display);
    const auto attempt = [&](std::size_t frame, std::optional<std::size_t> scratch = {}) {
        return try_memory(scene, right, kit.display, frame, scratch);
    };
    const Report ample = attempt(1 << 16, 1 << 17);
    CHECK(attempt(ample.work_bytes()).complete());
    CHECK(attempt(ample.frame_bytes, ample.scratch_bytes).complete());
    // Nothing is set aside in units of less than 8, and 24 is less than all but a few of them.
    for (std::size_t size = seed % 3 * 8; size < ample.work_bytes(); size += 24) {
        Report report = attempt(size);
        for (int retry = 0; retry < 4 && !report.complete() && size % 17 == 0; ++retry) {
            report = attempt(report.work_bytes());
        }
        REQUIRE((report.complete() || size % 17 != 0));
        if (size < ample.frame_bytes) {
            REQUIRE(attempt(attempt(size, ample.scratch_bytes).frame_bytes, ample.scratch_bytes).complete());
        }
        if (size < ample.scratch_bytes) {
            attempt(ample.frame_bytes, size);
        }
    }
}

/// Gives one in a few of a scene's numbers a value of any size.
void spoil(Shot& shot, Kit& kit) {
    const auto number = [&](Fixed& value) {
        const std::int32_t any = kit.between(-32768, 32767) * 65536 + kit.between(0, 65535);
        const std::array choices{Fixed::min(), Fixed::max(), Fixed{0},
                                 Fixed::from_raw(any >> kit.between(0, 31))};
        value = kit.one_in(8) ? choices[static_cast<std::size_t>(std::min(kit.between(0, 7), 3))] : value;
    };
    const auto numbers = [&](auto&... values) { (number(values), ...); };
    const auto vectors = [&](auto&... each) { (numbers(each.x, each.y, each.z), ...); };
    const std::span<Lamp> lamps = kit.keep(std::vector(shot.pass.lamps.begin(), shot.pass.lamps.end()));
    for (Lamp& lamp : lamps) {
        number(lamp.intensity);
        vectors(lamp.position, lamp.direction, lamp.attenuation);
    }
    shot.pass.lamps = lamps;
    if (shot.pass.fog) {
        numbers(shot.pass.fog->near_distance, shot.pass.fog->far_distance);
    }
    numbers(shot.pass.camera.near_distance, shot.pass.camera.far_distance);
    for (Item& item : shot.items) {
        UvTransform& uv = item.style.uv;
        numbers(uv.offset.x, uv.offset.y, uv.u_axis.x, uv.u_axis.y, uv.v_axis.x, uv.v_axis.y);
        numbers(item.to_world.x_axis.x, item.to_world.origin.z, item.options.depth_bias);
        for (Sprite& sprite : item.sprites) {
            numbers(sprite.size.x, sprite.size.y, sprite.position.x, sprite.top_left.x);
        }
        for (Vertex& corner : item.polygons[0].corners) {
            if (item.form == Item::Form::primitives) {
                vectors(corner.position, corner.normal);
            }
        }
    }
}

TEST_CASE("Hostile effects and primitives stay in bounds and paint the same every time",
          "[effects][hostile]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 160; ++i) {
        Kit kit{displays()[i % displays().size()], seed * 160 + i};
        Scene scene = random_scene(kit, random_features(kit, 3));
        spoil(scene.shots[0], kit);
        std::array<Vec3, 6> positions{};
        std::ranges::generate(positions, [&] { return kit.within(32767 >> kit.between(0, 14)); });
        const auto picture = [&](std::byte junk) {
            Screen screen{kit.display, scene.panel.size, 2};
            std::vector<std::byte> memory(128 << 10, junk);
            Renderer renderer{memory};
            scene.submit(renderer, kit);
            renderer.draw(Primitives{static_cast<Primitive>(i % 3), positions}, {});
            renderer.flush(screen.surface());
            return screen;
        };
        const Screen first = picture(std::byte{0});
        CAPTURE(seed, i);
        CHECK(first.guards_hold());
        CHECK((first == picture(std::byte{0xFF})));
    }
}

TEST_CASE("The debug views show faces with effects as polygons", "[effects]") {
    Kit kit{displays()[0], each_seed()};
    const auto view = [](const PixelFormat& format, const Scene& scene) {
        const Display display{"debug", &format, nullptr, false, 0};
        const Screen screen{display, scene.panel.size};
        const Size size = scene.panel.size;
        std::fill_n(static_cast<std::uint16_t*>(screen.surface().pixels), size.width * size.height, 0);
        REQUIRE(scene.draw(screen).complete());
        REQUIRE(screen.guards_hold());
        std::vector<std::uint16_t> pixels(static_cast<std::size_t>(size.width * size.height));
        std::copy_n(static_cast<std::uint16_t*>(screen.surface().pixels), pixels.size(), pixels.begin());
        return pixels;
    };
    std::vector<Polygon> steps;
    for (int i = 0; i < 7; ++i) {
        const Look look{.texture = kit.texture({3, 4}, 4 << i % 3),
                        .finish = {static_cast<Blend>(i), 200, i % 2 != 0}};
        steps.push_back(tile(look, {4 * i, 0, 28 - 4 * i, 4}, i));
    }
    Scene stairs = flat_scene({28, 4}, steps);
    stairs.shots[0].pass.fog = Fog::linear(white, 0, 100);
    const std::vector<std::uint16_t> counts = view(rgb565_overdraw, stairs);
    const std::vector<std::uint16_t> turns = view(rgb565_draw_order, stairs);
    CHECK(count_pixels({0, 0, 28, 4}, [&](int x, int y) {
              return overdraw_count(counts[static_cast<std::size_t>(y * 28 + x)]) != x / 4 + 1;
          }) == 0);
    CHECK(std::set(turns.begin(), turns.end()).size() == 7);
    for (int i = 0; i < 8; ++i) {
        Scene scene = busy_scene(kit);
        for (Shot& shot : scene.shots) {
            shot.pass.background = black;
        }
        const std::vector<std::uint16_t> wires = view(rgb565_wireframe, scene);
        CHECK(std::set(wires.begin(), wires.end()).size() <= 3);
        CHECK(std::ranges::count(wires, 0xFFFF) > 0);
    }
}

} // namespace
} // namespace daub::effects_test

// What each effect does to a pixel, and the order in which faces do it.
#include "effects/checks.hpp"
#include <daub/polygon.hpp>

#include <cmath>

namespace daub::effects_test {
namespace {

using enum Feature;

Look unlit(Colour colour, const Finish& finish = {}) {
    return {.colour = colour, .lighting = Lighting::none, .finish = finish};
}

Look unlit(const Texture& texture, const Finish& finish = {}) {
    return {.lighting = Lighting::none, .texture = texture, .finish = finish};
}

Camera looking(const Vec3& eye, const Vec3& target = {}) {
    return Camera::perspective(Transform::look_at(eye, target), 45_deg, 0.25_fx, 500);
}

/// One mipmap as a texture of its own, by the layout that TextureShape describes.
Texture level_of(Texture texture, int level) {
    TextureShape& shape = texture.shape;
    for (; level != 0; --level) {
        const int texels = (shape.width * shape.height + 1) / 2 * 2;
        texture.texels = static_cast<const std::byte*>(texture.texels) + texels * shape.bits / 8;
        texture.alphas += texture.alphas != nullptr ? texels : 0;
        shape.width = static_cast<std::uint16_t>(std::max(shape.width / 2, 1));
        shape.height = static_cast<std::uint16_t>(std::max(shape.height / 2, 1));
    }
    shape.mipmaps = 0;
    return texture;
}

TEST_CASE("Each effect alone follows its formula on every display", "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::size_t feature = 0; feature != feature_names.size(); ++feature) {
        // Three seeds take each effect through all the displays.
        for (std::size_t i = seed % 3; i < displays().size(); i += 3) {
            Kit kit{displays()[i], static_cast<std::uint32_t>(seed * 1000 + feature * 8 + i)};
            check_scene(random_scene(kit, Features{}.set(feature)), kit.display,
                        feature_names[feature] + std::to_string(seed));
        }
    }
}

TEST_CASE("Random combinations of effects follow their formulas on every display", "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 64; ++i) {
        Kit kit{displays()[i % displays().size()], seed * 64 + i};
        const Features features = random_features(kit, static_cast<int>(3 + i / 8));
        check_scene(random_scene(kit, features), kit.display, "mixed" + std::to_string(seed * 64 + i));
    }
}

TEST_CASE("The reference tells slightly wrong formulas from right ones", "[effects]") {
    const Display& display = displays()[GENERATE(0U, 3U, 4U)];
    Kit kit{display, 1};
    const Colour grey{200, 200, 200};
    Scene right = flat_scene({32, 32}, {tile({.colour = grey}, {0, 0, 32, 32})});
    right.shots[0].pass.light = {{0, -1, -1}, 0.25_fx};
    Scene wrong = right;
    const auto differ = [&](auto set, auto good, auto bad) {
        set(right.shots[0], good);
        set(wrong.shots[0], bad);
    };
    const auto finish = [](Shot& shot, const Finish& own) { shot.items[0].polygons[0].look.finish = own; };
    SECTION("alpha") {
        differ(finish, Finish{Blend::alpha, 128}, Finish{Blend::alpha, 192});
    }
    SECTION("blend") {
        differ(finish, Finish{Blend::modulate}, Finish{Blend::modulate_x2});
    }
    SECTION("ambient light") {
        differ([](Shot& shot, Fixed level) { shot.pass.light.ambient = level; }, 0.25_fx, 0.55_fx);
    }
    SECTION("shininess") {
        differ(finish, Finish{.shininess = 32, .specular = white},
               Finish{.shininess = 16, .specular = white});
    }
    SECTION("fog") {
        differ([](Shot& shot, const Fog& fog) { shot.pass.fog = fog; }, Fog::linear(black, 0, 90),
               Fog::exponential(black, 1_fx / 110));
    }
    const Screen before{display, {32, 32}};
    CHECK(judge(right, display, before, render(right, display)).wrong == 0);
    CHECK(judge(right, display, before, render(wrong, display)).wrong > 256);
}

TEST_CASE("Textures up to the largest repeat, clamp and scroll", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 2};
    for (const Size size : {Size{1, 1}, {1024, 2}, {2, 1024}, {1023, 3}, {5, 1000}, {100, 60}, {256, 256}}) {
        for (const int bits : {4, 8, 16}) {
            Texture texture = kit.texture(size, bits);
            texture.shape.clamps = kit.one_in(2) ? kit.byte(1, 3) : 0;
            Polygon sheet = tile(unlit(texture), {0, 0, 40, 30});
            const Vec2 start{kit.between(-3, 3), kit.one_in(2) ? kit.between(-3, 3) : kit.between(-900, 900)};
            for (Vertex& corner : sheet.corners) {
                corner.uv =
                    start + Vec2{(corner.uv.x * 8 - 4) / size.width, (corner.uv.y * 8 - 4) / size.height};
            }
            Scene scene = flat_scene({40, 30}, {sheet});
            scene.shots[0].items[0].style.uv.offset.x = kit.one_in(2) ? 0 : kit.number(-20000, 20000);
            check_scene(scene, display, "size" + std::to_string(size.width) + '-' + std::to_string(bits));
        }
    }
}

TEST_CASE("A face takes the mipmap whose texels are nearest to its pixels in size", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 3};
    for (const Size size : {Size{64, 32}, {60, 28}}) {
        // The face's size in sixteenths of the texture's, and its level.
        for (const auto& [scale, level] :
             {std::pair{20, 0}, {13, 0}, {10, 1}, {8, 1}, {5, 2}, {2, 3}, {1, 3}}) {
            Texture texture = kit.texture(size, 4 << kit.between(0, 2), {}, 3);
            texture = kit.one_in(2) ? kit.with_alphas(texture) : texture;
            const Finish finish{.blend = texture.alphas != nullptr ? Blend::alpha : Blend::replace,
                                .keyed = kit.one_in(3)};
            const auto showing = [&, rect = Rect{0, 0, size.width * scale / 16, size.height * scale / 16}](
                                     const Texture& own) {
                return flat_scene({80, 40}, {tile(unlit(own, finish), rect)});
            };
            check_picture(showing(level_of(texture, level)), display, render(showing(texture), display),
                          "mipmap" + std::to_string(size.width * scale));
        }
    }
}

TEST_CASE("Texture: a lit, fogged cut-out shows the background through its keyed texels only", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 4};
    const std::array<std::uint8_t, 4> indices{0, 1, 2, 1};
    // The key's colour is black too, in the paletted one.
    const std::array colours{black, black, white};
    const std::array<std::uint16_t, 4> direct{1, 0, 0xFFFF, 0};
    const Encoding own = display.format->texel_encoding;
    for (const Texture& texture : {Texture::indexed(indices, 2, kit.ramps(colours, own), own).value(),
                                   Texture::direct(direct, 2).value().with_key(1)}) {
        Scene scene =
            flat_scene({16, 16}, {tile({.texture = texture, .finish = {.keyed = true}}, {0, 0, 16, 16})});
        scene.shots[0].pass.fog = Fog::linear(white, 0, 1000);
        const Screen before{display, {16, 16}};
        const Screen after = render(scene, display);
        check_picture(scene, display, after, "cut-out");
        CHECK(count_pixels({0, 0, 8, 8},
                           [&](int x, int y) { return after.pixel(x, y) == before.pixel(x, y); }) == 64);
        CHECK(count_pixels({8, 0, 8, 16}, [&](int x, int y) { return after.at(x, y).green < 24; }) == 128);
    }
}

TEST_CASE("Display: byte-swapped RGB565 is the native picture with its bytes swapped", "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 20; ++i) {
        const auto picture = [&](const Display& display) {
            Kit kit{display, seed * 20 + i};
            const Features features = random_features(kit, 4) | features_of({half, add, alpha, linear_fog});
            return render(random_scene(kit, features), display);
        };
        const Screen native = picture(displays()[0]);
        const Screen swapped = picture(displays()[1]);
        const Size size = native.surface().size;
        CAPTURE(seed, i);
        CHECK(count_pixels({0, 0, size.width, size.height}, [&](int x, int y) {
                  return swapped.pixel(x, y) != native.pixel(x, y) % 256 * 256 + native.pixel(x, y) / 256;
              }) == 0);
    }
}

TEST_CASE("Every pixel of bgr555 and xrgb8888 has its spare bits set", "[effects]") {
    const Display& display = displays()[GENERATE(2U, 3U)];
    const std::uint32_t spare = display.format->encoding == Encoding::bgr555 ? 0x8000 : 0xFF00'0000;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Kit kit{display, seed};
        const Screen screen = render(random_scene(kit, random_features(kit, 5)), display);
        const Size size = screen.surface().size;
        CHECK(count_pixels({0, 0, size.width, size.height},
                           [&](int x, int y) { return (screen.pixel(x, y) & spare) != spare; }) == 0);
    }
}

TEST_CASE("Both fogs hold over a huge floor that the near plane cuts", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 5};
    for (int i = 0; i < 8; ++i) {
        const Look look = i % 4 < 2 ? unlit(white) : unlit(kit.texture({2, 2}, 8 << i / 4));
        const Fixed reach = i % 3 == 0 ? 8000 : 400;
        Scene scene{{80, 60}, {{{looking({0, kit.number(0.5_fx, 2), 0}, {i - 4, 0, -10})}}}};
        Polygon floor = panel(look, {}, {reach, 0, 0}, {0, 0, -reach});
        for (Vertex& corner : floor.corners) {
            corner.uv = corner.uv * 60;
        }
        scene.shots[0].items.push_back({{floor}});
        scene.shots[0].pass.fog = i % 2 == 0 ? Fog::linear(black, 4, i == 0 ? 5 : kit.number(5, 60))
                                             : Fog::exponential(table_fog, kit.number(0.01_fx, 0.5_fx));
        check_scene(scene, display, "floor" + std::to_string(i));
    }
}

TEST_CASE("Dither has the right mean, in Bayer's pattern", "[effects]") {
    const Display& display = displays()[GENERATE(0U, 1U, 2U)];
    const int kind = GENERATE(range(0, 5));
    constexpr std::array<int, 16> rank{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    Kit kit{display, 6};
    const Encoding own = display.format->texel_encoding;
    const std::array<std::uint8_t, 1> index{};
    const std::array<std::uint16_t, 1> texel{0xFFFF};
    const std::array textures{Texture::indexed(index, 1, kit.ramps(std::array{white}, own), own),
                              Texture::direct(texel, 1, own)};
    for (int level = 0; level < 256; level += 3) {
        // A colour, a shade of each kind of texture, a tint and a fog.
        const auto red = static_cast<std::uint8_t>(level);
        Look look = unlit(kind == 4 ? white : Colour{red, kind == 3 ? std::uint8_t{77} : red, red});
        look.texture = kind == 0 ? std::nullopt : textures[kind == 1 ? 0 : 1];
        Scene scene = flat_scene({24, 12}, {tile(look, {0, 0, 24, 12})});
        Pass& pass = scene.shots[0].pass;
        pass.dither = true;
        pass.clip = Rect{1, 3, 23, 9};
        pass.fog = kind == 4 ? std::optional{Fog::linear(black, level - 205, level + 50)} : std::nullopt;
        const Screen screen = render(scene, display);
        std::array<int, 16> by_rank{};
        double mean = 0;
        for (int i = 0; i < 16; ++i) {
            const int value = screen.at(4 + i % 4, 4 + i / 4).red;
            by_rank[static_cast<std::size_t>(rank[static_cast<std::size_t>(i)])] = value;
            mean += value / 16.0;
        }
        CAPTURE(display.name, kind, level, by_rank);
        // Fog spends one pattern on both its share and the rounding of the mix.
        CHECK(std::abs(mean - level) < (kind == 4 ? 3.1 : 1.5));
        CHECK((kind == 4 || std::ranges::is_sorted(by_rank)));
        CHECK(count_pixels({1, 3, 23, 9}, [&](int x, int y) {
                  return screen.at(x, y) != screen.at(4 + x % 4, 4 + y % 4);
              }) == 0);
    }
}

TEST_CASE("Doubled texels fill aligned pairs of pixels, unless rows are an odd number apart", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 7};
    Scene scene = flat_scene({40, 16}, {tile(unlit(kit.texture({32, 16}, 8)), {3, 0, 32, 16})});
    const Screen single = render(scene, display, 1);
    scene.shots[0].pass.doubled_texels = true;
    CHECK(render(scene, display, 1) == single);
    const Screen doubled = render(scene, display);
    CHECK(count_pixels({4, 0, 30, 16}, [&](int x, int y) {
              const std::uint32_t own = doubled.pixel(x, y);
              return own != doubled.pixel(x ^ 1, y) ||
                     (own != single.pixel(x, y) && own != single.pixel(x ^ 1, y));
          }) == 0);
    check_picture(scene, display, doubled, "doubled");
}

TEST_CASE("Faces beyond the flat distance take their mean colour, unless they have holes", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 8};
    const int bits = GENERATE(4, 8, 16);
    const Texture motley = kit.texture({8, 8}, bits);
    const Texture plain = kit.texture({1, 1}, bits);
    Scene scene = flat_scene({80, 16}, {tile({.texture = motley}, {0, 0, 16, 16}, 1),
                                        panel({.texture = motley}, {24, -8, 0}, {8, 0, 3}, {0, 8, 0}),
                                        tile(unlit(motley, {.keyed = true}), {32, 0, 16, 16}, -1),
                                        tile({.colour = kit.colour(), .texture = plain}, {48, 0, 16, 16}, -1),
                                        tile(unlit(motley), {64, 0, 16, 16}, -1)});
    const Screen full = render(scene, display);
    scene.shots[0].pass.flat_beyond = 50;
    const Screen cheap = render(scene, display);
    CHECK(count_pixels({0, 0, 48, 16}, [&](int x, int y) { return cheap.pixel(x, y) != full.pixel(x, y); }) ==
          0);
    CHECK(count_pixels({64, 0, 16, 16},
                       [&](int x, int y) { return cheap.pixel(x, y) != cheap.pixel(64, 0); }) == 0);
    scene.shots[0].items.pop_back();
    scene.shots[0].pass.clip = Rect{0, 0, 64, 16};
    check_scene(scene, display, "flat" + std::to_string(bits));
}

TEST_CASE("A copy of a texture stands without the original, and needs its room", "[effects]") {
    Kit kit{displays()[0], 9};
    const Texture texture = kit.with_alphas(kit.texture({7, 5}, GENERATE(4, 8, 16), {}, 2));
    const auto picture = [&](const Texture& own) {
        return render(flat_scene({16, 8}, {tile(unlit(own, {Blend::alpha}), {0, 0, 7, 5}),
                                           tile(unlit(own, {Blend::alpha}), {8, 0, 3, 2})}),
                      kit.display);
    };
    for (std::size_t offset = 0; offset < 4; ++offset) {
        std::vector<std::byte> first(texture.copy_bytes());
        std::vector<std::byte> second(offset + texture.copy_bytes());
        const Texture copy =
            texture.copy_to(first).value().copy_to(std::span{second}.subspan(offset)).value();
        std::ranges::fill(first, std::byte{});
        CHECK(picture(copy) == picture(texture));
        CHECK_FALSE(texture.copy_to(std::span{first}.subspan(1)));
    }
    std::array<ShadeRamp, 7> ramps{};
    CHECK(texture.copy_ramps_to(ramps).has_value() == (texture.ramps != nullptr));
    CHECK(picture(texture.copy_ramps_to(ramps).value_or(texture)) == picture(texture));
    CHECK_FALSE(texture.copy_ramps_to(std::span{ramps}.first(6)));
}

TEST_CASE("Screen polygons blend, key and tint as faces do", "[effects]") {
    const Display& display = each_display();
    Kit kit{display, 10};
    for (int i = 0; i < 42; ++i) {
        Texture texture = kit.texture({1 + i % 5, 4}, 4 << kit.between(0, 2));
        texture = kit.one_in(2) ? kit.with_alphas(texture) : texture;
        const Finish finish{static_cast<Blend>(i % 7), kit.one_in(2) ? kit.byte() : std::uint8_t{255},
                            kit.one_in(2)};
        Polygon sheet = tile(i % 3 == 0 ? unlit(white, finish) : unlit(texture, finish), {-3, 2, 30, 19});
        const int varying = kit.between(0, 3);
        std::vector<ScreenVertex> corners;
        for (Vertex& corner : sheet.corners) {
            corner.colour = varying % 2 != 0 ? kit.colour() : white;
            corner.alpha = varying >= 2 ? kit.byte() : 255;
            corners.push_back(
                {{corner.position.x, -corner.position.y}, corner.uv, corner.colour, corner.alpha});
        }
        const Screen screen{display, {32, 24}, i % 2};
        REQUIRE((sheet.look.texture ? draw_polygon(screen.surface(), corners, texture, finish)
                                    : draw_polygon(screen.surface(), corners, finish)));
        CHECK(screen.guards_hold());
        check_picture(flat_scene({32, 24}, {sheet}), display, screen, "screen" + std::to_string(i));
    }
}

/// Glass, light, shadow or a cut-out.
Look see_through(Kit& kit) {
    Look look = kit.one_in(3) ? unlit(kit.texture({2, 2}, 8), {.keyed = true})
                              : unlit(kit.colour(), {static_cast<Blend>(kit.between(1, 5))});
    look.finish.alpha = look.finish.blend == Blend::alpha ? 190 : 255;
    look.double_sided = true;
    return look;
}

TEST_CASE("Order: see-through faces cross each other and opaque ones, in one mesh or several", "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 24; ++i) {
        Kit kit{displays()[3], seed * 24 + i};
        Scene scene{{80, 60}, {{{looking(Vec3{0, 0, 6} + kit.within(2))}, {{}}}}};
        std::vector<Item>& items = scene.shots[0].items;
        for (int face = 0; face < 5; ++face) {
            const Transform turn = kit.turn(60);
            const Look look = face == 2 ? unlit(kit.colour()) : see_through(kit);
            const Polygon sheet = panel(look, kit.within(1), turn.x_axis * 1.5_fx, turn.y_axis);
            (face != 0 && i % 3 != 0 && kit.one_in(static_cast<int>(i % 3)) ? items.emplace_back()
                                                                            : items.back())
                .polygons.push_back(sheet);
        }
        check_scene(scene, kit.display, "crossing" + std::to_string(seed * 24 + i));
    }
}

TEST_CASE("Order: a tree of three crossed cut-outs is right from all round, inside a room", "[effects]") {
    Kit kit{displays()[0], 11};
    const Look leaves{.lighting = Lighting::none,
                      .texture = kit.texture({4, 4}, 8),
                      .double_sided = true,
                      .finish = {.keyed = true}};
    Item tree{.polygons = {}, .form = GENERATE(Item::Form::mesh, Item::Form::primitives)};
    Item room;
    for (int i = 0; i < 6; ++i) {
        const Transform turn = Transform::rotation_y(Angle::degrees(60 * i));
        room.polygons.push_back(
            panel(unlit(kit.colour()), turn.z_axis * -7, turn.x_axis * 4.0415_fx, {0, 9, 0}));
        if (i < 3) {
            tree.polygons.push_back(panel(leaves, {}, turn.x_axis * 2, {0, 2, 0}));
        }
    }
    const Item window{{panel(see_through(kit), {0, 1, -7}, {1, 0, 3}, {0, 1, 0})}};
    const Item mover{{panel(unlit(white), {1, -1, 0}, {1.5_fx, 0, 0}, {0, 0.2_fx, -1})}};
    for (int degrees = 0; degrees < 360; degrees += 23) {
        const Camera camera = looking(Transform::rotation_y(Angle::degrees(degrees)) * Vec3{0, 1, 5.5_fx});
        check_scene({{80, 60}, {{{camera}, {tree, window, mover, room}}}}, kit.display,
                    "tree" + std::to_string(degrees));
    }
}

TEST_CASE("Order: decals in one plane are laid on in the order given", "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 16; ++i) {
        Kit kit{displays()[3], seed * 16 + i};
        const Transform tilt = kit.turn(50);
        const bool is_one_mesh = i % 2 == 0;
        Shot shot{{looking(Vec3{0, 0, 7} + kit.within(1))},
                  {{{panel(unlit(kit.colour()), {}, {3, 0, 0}, {0, 3, 0})}, tilt}}};
        for (int decal = 0; decal < 4; ++decal) {
            const Vec3 centre{kit.number(-1, 1), kit.number(-1, 1), 0};
            const Look look = !is_one_mesh && decal == 2 ? unlit(kit.colour()) : see_through(kit);
            (is_one_mesh ? shot.items.back() : shot.items.emplace_back(Item{{}, tilt}))
                .polygons.push_back(panel(look, centre, {1, 0, 0}, {0, 1, 0}));
        }
        check_scene({{80, 60}, {shot}}, kit.display, "decals" + std::to_string(seed * 16 + i));
    }
}

TEST_CASE("Lamps light a mesh under uneven and mirrored transforms, deforming or not", "[effects]") {
    const std::uint32_t seed = each_seed();
    for (std::uint32_t i = 0; i < 12; ++i) {
        Kit kit{displays()[3], seed * 12 + i};
        const Features features =
            features_of({directional_lamps, point_lamps, spot_lamps, specular, emissive, uneven, mirrored,
                         deforming, double_sided, i % 3 == 0 ? sphere_map : smooth_light});
        check_scene(random_scene(kit, features), kit.display, "lamps" + std::to_string(seed * 12 + i));
    }
}

} // namespace
} // namespace daub::effects_test

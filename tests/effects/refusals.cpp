// Pixel formats that name few effects.
#include "asset/scenes.hpp"
#include "effects/checks.hpp"

#include <bit>
#include <utility>

namespace daub::effects_test {
namespace {

constexpr std::size_t effect_count = std::popcount(static_cast<std::uint32_t>(Effects::all));

constexpr Effects effect(std::size_t bit) {
    return static_cast<Effects>(1U << bit);
}

/// For each effect, a format that lacks only it, one with only it, and one with it and the basic ones.
template <std::size_t... Bits>
constexpr auto formats_for(std::index_sequence<Bits...> /*bits*/) {
    return std::array<const PixelFormat*, 3 * sizeof...(Bits) + 1>{
        &pixel_format<Encoding::rgb565, Effects::all - effect(Bits)>...,
        &pixel_format<Encoding::rgb565, effect(Bits)>...,
        &pixel_format<Encoding::rgb565, Effects::basic | effect(Bits)>...,
        &pixel_format<Encoding::rgb565, Effects::none>};
}

constexpr auto formats = formats_for(std::make_index_sequence<effect_count>{});

/// What it reports as missing. If nothing is, the picture has to be right.
Effects missing_in(const PixelFormat& format, const Scene& scene, const Screen& right) {
    const Display display{"few", &format, nullptr, false, 0};
    const Screen screen{display, scene.panel.size};
    const Report report = scene.draw(screen);
    CAPTURE(format.effects, report.missing_effects);
    REQUIRE(screen.guards_hold());
    REQUIRE(report.complete() == !any(report.missing_effects));
    REQUIRE_FALSE(any(report.missing_effects & format.effects));
    CHECK((!report.complete() || screen == right));
    return report.missing_effects;
}

TEST_CASE("A format draws a scene rightly, or names what it lacks", "[effects]") {
    Effects named = Effects::none;
    for (std::uint32_t i = 0; i < 2 * feature_names.size(); ++i) {
        Kit kit{displays()[0], i};
        Scene scene =
            random_scene(kit, i < feature_names.size() ? Features{}.set(i) : random_features(kit, 12));
        if (i == 0) {
            scene.shots[0].pass.flat_beyond = 8;
        } else if (i == 1) {
            scene.shots[0].items[0].polygons[0].look.texture = kit.texture({8, 8}, 16, {}, 2);
        }
        const Screen right = render(scene, kit.display);
        CAPTURE(i);
        for (const PixelFormat* format : formats) {
            named |= missing_in(*format, scene, right);
        }
    }
    CHECK(named == Effects::all);
}

TEST_CASE("A format that has a mesh's effects draws it", "[effects]") {
    using enum Feature;
    const Features of_materials =
        features_of({texture4, texture8, texture16, any_size, clamp, key, half, add, subtract, alpha,
                     modulate, constant_alpha, corner_alpha, texel_alpha, corner_colours, flat_light,
                     smooth_light, emissive, specular});
    for (std::uint32_t i = 0; i < 100; ++i) {
        Kit kit{displays()[0], i};
        Scene scene = random_scene(kit, random_features(kit, 6) & of_materials);
        std::vector<Item>& items = scene.shots[0].items;
        items = {items[1]};
        const Effects needs = build(items[0].polygons, kit).effects;
        const Screen right = render(scene, kit.display);
        for (const PixelFormat* format : formats) {
            if (!any(needs - format->effects)) {
                CAPTURE(i, needs, format->effects);
                CHECK(missing_in(*format, scene, right) == Effects::none);
            }
        }
    }
}

TEST_CASE("Effects are named as they are spelt", "[effects]") {
    CHECK(std::string{name_of(Effects::smooth_colours)} == "smooth_colours");
    CHECK(std::string{name_of(Effects::fog | Effects::styles)} == "fog");
    CHECK(std::string{name_of(Effects::styles)} == "styles");
    CHECK(std::string{name_of(Effects::none)} == "none");
    CHECK(std::string{describe_missing(Effects::sphere_map)} == "the pixel format lacks Effects::sphere_map");
}

TEST_CASE("An asset is refused by the name of an effect that the format lacks", "[effects]") {
    const test::Converted yard{test::yard()};
    REQUIRE(any(yard.asset.effects()));
    for (const PixelFormat* format : formats) {
        const Effects lacking = yard.asset.effects() - format->effects;
        const OpenedAsset opened = Asset::open(yard.bytes, *format);
        CHECK(opened.missing_effects() == lacking);
        CHECK(opened.error() == (any(lacking) ? AssetError::missing_effect : AssetError::none));
        CHECK((!any(lacking) || std::string{opened.message()}.ends_with(name_of(lacking))));
    }
    CHECK(Asset::open(yard.bytes, bgr555));
    CHECK(Asset::open(yard.bytes, pixel_format<Encoding::bgr555, Effects::all - Effects::recoding>)
              .missing_effects() == Effects::recoding);
}

} // namespace
} // namespace daub::effects_test

#pragma once

#include "effects/random_scene.hpp"
#include "effects/reference.hpp"
#include "pictures/seeds.hpp"

namespace daub::effects_test {

using pictures::each_seed;

/// Runs the calling test once for each.
inline const Display& each_display() {
    return displays()[GENERATE(range(std::size_t{0}, displays().size()))];
}

/// The eight ways to mount some memory.
inline Panel each_mounting(Size size) {
    const int way = GENERATE(range(0, 8));
    return {size, static_cast<Turn>(way % 4), way >= 4};
}

inline Features features_of(std::initializer_list<Feature> some) {
    Features features;
    for (const Feature one : some) {
        features.set(static_cast<std::size_t>(one));
    }
    return features;
}

/// Fails the test if anything is left out or a guard is touched.
inline Screen render(const Scene& scene, const Display& display, int padding = 0) {
    Screen screen{display, scene.panel.size, padding};
    REQUIRE(scene.draw(screen).complete());
    REQUIRE(screen.guards_hold());
    return screen;
}

/// Two pixels may stray, as where faces cross at a shallow angle or a sliver passes between the rays.
inline void check_picture(const Scene& expected, const Display& display, const Screen& screen,
                          const std::string& name) {
    const Verdict verdict =
        judge(expected, display, {display, expected.panel.size}, screen, name + '-' + display.name);
    INFO(name << " in " << display.name << ": " << verdict.first);
    CHECK(verdict.wrong <= 2);
}

inline void check_scene(const Scene& scene, const Display& display, const std::string& name) {
    check_picture(scene, display, render(scene, display), name);
}

/// One pass with the pixel camera, and an item for each polygon.
inline Scene flat_scene(const Panel& panel, const std::vector<Polygon>& polygons) {
    Scene scene{panel, {{{pixel_camera(panel.picture())}}}};
    for (const Polygon& polygon : polygons) {
        scene.shots[0].items.push_back({{polygon}});
    }
    return scene;
}

/// How many pixels of a rectangle meet a condition on x and y.
template <class Condition>
int count_pixels(const Rect& rect, Condition condition) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
            count += condition(x, y) ? 1 : 0;
        }
    }
    return count;
}

} // namespace daub::effects_test

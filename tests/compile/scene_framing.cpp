#include "asset/scenes.hpp"
#include "scene/pageant.hpp"

#include <map>

namespace {

using namespace daub;

constexpr compile::Options transparent{.background = std::nullopt};

/// The box round the covered pixels, as shares of the picture's sides.
struct Silhouette {
    glm::dvec2 least{1};
    glm::dvec2 most{0};

    void add(const source::Image& image) {
        const glm::dvec2 size{image.width, image.height};
        auto texel = image.texels.begin();
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                if ((*texel++)[3] != 0) {
                    least = glm::min(least, glm::dvec2{x, y} / size);
                    most = glm::max(most, glm::dvec2{x + 1, y + 1} / size);
                }
            }
        }
    }

    void check_well_framed() const {
        CHECK(std::min(least.x, least.y) > 0.02);
        CHECK(std::max(most.x, most.y) < 0.98);
        CHECK(std::max(most.x - least.x, most.y - least.y) > 0.8);
        CHECK(glm::distance((least + most) / 2.0, glm::dvec2{0.5}) < 0.03);
    }
};

} // namespace

TEST_CASE("An added camera fills pictures of any shape with models of any shape and size",
          "[compile][framing]") {
    const glm::dvec3 shape =
        GENERATE(glm::dvec3{1}, glm::dvec3{1, 12, 1}, glm::dvec3{20, 1, 2}, glm::dvec3{5, 0, 5});
    const double unit = GENERATE(0.0001, 1.0, 30000.0);
    source::Scene scene = test::cube_kit();
    test::add_node(scene, "box", 0, glm::dvec3{40, -7, 3} * unit).scale = shape * unit;
    const test::Converted converted{scene, transparent};
    for (const Size size : {Size{320, 240}, Size{100, 400}, Size{400, 100}}) {
        CAPTURE(shape.x, shape.y, unit, size.width);
        Silhouette silhouette;
        silhouette.add(converted.picture(0, size));
        silhouette.check_well_framed();
    }
}

TEST_CASE("An added camera holds the whole of the first clip", "[compile][framing]") {
    source::Scene scene = test::cube_kit();
    test::add_node(scene, "box", 0);
    test::add_move(scene, 0, {6, 3, 0});
    const test::Converted converted{scene, transparent};
    Silhouette silhouette;
    silhouette.add(converted.picture(0));
    silhouette.add(converted.picture(2));
    silhouette.check_well_framed();
}

TEST_CASE("An added camera holds a skin as its joints and morph targets move it", "[compile][framing]") {
    source::Scene scene = test::cube_kit();
    test::add_worm(scene);
    const test::Converted converted{scene, transparent};
    Silhouette silhouette;
    for (int eighths = 0; eighths <= 16; ++eighths) {
        silhouette.add(converted.picture(eighths / 8.0));
    }
    silhouette.check_well_framed();
}

TEST_CASE("An added camera goes behind a board that faces away", "[compile][framing]") {
    source::Scene scene = test::cube_kit();
    scene.meshes[0].triangles.erase(scene.meshes[0].triangles.begin(), scene.meshes[0].triangles.end() - 2);
    test::add_node(scene, "board", 0);
    Silhouette silhouette;
    silhouette.add(test::Converted{scene, transparent}.picture());
    silhouette.check_well_framed();
}

TEST_CASE("An added camera and sun show three sides of a box in three shades", "[compile][framing]") {
    source::Scene scene = test::cube_kit();
    test::add_node(scene, "box", 0);
    const test::Converted converted{scene, transparent};
    const Vec3 eye = test::Instance{converted.asset}.view({320, 240}).pose.origin;
    CHECK((eye.z > eye.x && eye.x > eye.y && eye.y > 0));

    std::map<int, int> reds;
    for (const auto& texel : converted.picture().texels) {
        ++reds[texel[0]];
    }
    REQUIRE(reds.size() == 4); // With the background.
    for (auto darker = reds.begin(), lighter = std::next(darker); lighter != reds.end();
         ++darker, ++lighter) {
        CHECK(lighter->first - darker->first > 30);
        CHECK(lighter->second > 2000);
    }
}

TEST_CASE("A scene with nothing to see gives its background", "[compile][framing]") {
    source::Scene scene = test::cube_kit();
    if (GENERATE(false, true)) {
        test::add_node(scene, "shrunk", 0).scale = glm::dvec3{0};
    }
    const test::Converted converted{scene, {.background = white}};
    const source::Image picture = converted.picture(0, {4, 4});
    CHECK(picture.texels == decltype(picture.texels)(16, {255, 255, 255, 255}));
}

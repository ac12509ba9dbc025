#include "asset/scenes.hpp"
#include "oracle/measure.hpp"
#include "source/scratch.hpp"

#include <cmath>

namespace {

using namespace daub;

source::Camera& camera_of(source::Scene& yard) {
    return yard.nodes[5].camera.value(); // NOLINT(*-unchecked-optional-access)
}

void scale_lens(source::Scene& yard, double factor) {
    camera_of(yard).near_distance *= factor;
    camera_of(yard).far_distance = 50 * factor;
}

/// The yard with every length multiplied, and no node's scale changed.
source::Scene yard_in_units(double factor) {
    source::Scene scene = test::yard();
    for (source::Mesh& mesh : scene.meshes) {
        for (source::Triangle& triangle : mesh.triangles) {
            for (source::Vertex& corner : triangle.corners) {
                corner.position *= factor;
            }
        }
    }
    for (source::Node& node : scene.nodes) {
        node.translation *= factor;
    }
    for (source::Key& key : scene.clips[0].tracks[0].keys) {
        key.value *= factor;
    }
    scale_lens(scene, factor);
    return scene;
}

/// Of the pixels, those that differ visibly from the plain yard's.
double wrong_percent(const source::Scene& scene, const compile::Options& options) {
    const source::Image plain = test::Converted{test::yard(), options}.picture(1);
    return oracle::score(test::Converted{scene, options}.picture(1), {plain, plain}).wrong_percent;
}

double worst_percent(const source::Scene& scene) {
    return std::max(wrong_percent(scene, {}), wrong_percent(scene, {.separate = true}));
}

} // namespace

TEST_CASE("A scene looks the same in any unit", "[compile][units]") {
    const double factor = GENERATE(1e-9, 0.001, 0.05, 1000.0, 1e6, 1e12);
    CAPTURE(factor);
    CHECK(worst_percent(yard_in_units(factor)) < 0.05);
}

TEST_CASE("A scene looks the same under a root's scale", "[compile][units]") {
    const double factor = GENERATE(1e-6, 0.001, 1000.0, 1e6);
    CAPTURE(factor);
    source::Scene scaled = test::yard();
    scaled.nodes[0].scale = glm::dvec3{factor};
    scale_lens(scaled, factor);
    CHECK(worst_percent(scaled) < 0.05);

    source::Scene undone = yard_in_units(1 / factor);
    undone.nodes[0].scale = glm::dvec3{factor};
    camera_of(undone).near_distance = 0.1;
    camera_of(undone).far_distance = 50;
    CHECK(worst_percent(undone) < 0.05);
    CHECK(test::Converted{undone}.asset.unit_exponent() == 0);
}

TEST_CASE("A scene looks the same far from the origin", "[compile][units]") {
    const double distance = GENERATE(3000.0, 9000.0, 100'000.0);
    CAPTURE(distance);
    source::Scene scene = test::yard();
    scene.nodes[0].translation = glm::dvec3{1, -0.5, 1} * distance;
    CHECK(worst_percent(scene) < 0.05);
}

TEST_CASE("A very uneven scale on a separate node keeps its shape", "[compile][units]") {
    source::Scene scene = test::yard();
    scene.nodes[1].scale.x /= 1e6;
    scene.nodes[1].mesh = scene.meshes.size();
    scene.meshes.push_back(scene.meshes[1]);
    for (source::Triangle& triangle : scene.meshes.back().triangles) {
        for (source::Vertex& corner : triangle.corners) {
            corner.position.x *= 1e6;
        }
    }
    CHECK(wrong_percent(scene, {.separate = true}) < 0.05);
}

TEST_CASE("The unit exponent leads back to the source's lengths", "[compile][units]") {
    const double factor = GENERATE(0.001, 1.0, 1e6);
    const test::Converted converted{yard_in_units(factor)};
    const int exponent = converted.asset.unit_exponent();
    CHECK((exponent == 0) == (factor == 1));
    const Fixed z = converted.world()[converted.node("eye")].origin.z;
    CHECK(std::ldexp(z.raw, exponent - 16) == Approx(6 * factor).epsilon(1e-4));
}

TEST_CASE("A missing or enormous far distance becomes one that holds the scene", "[compile][units]") {
    source::Scene scene = test::yard();
    camera_of(scene).far_distance = GENERATE(std::optional<double>{}, std::optional{1e20});
    CHECK(worst_percent(scene) < 0.05);
    const test::Converted converted{scene};
    CHECK(converted.asset.unit_exponent() == 0);
    CHECK(test::Instance{converted.asset}.view({320, 240}).far_distance < 100);
}

TEST_CASE("What cannot fit is refused by name", "[compile][units]") {
    source::Scene scene = test::yard();
    SECTION("a stray node") {
        test::add_node(scene, "stray", {}, {1e12, 0, 0});
        CHECK_REFUSED(compile::compile(scene), "node 'stray' is too far from the origin");
    }
    SECTION("a long clip") {
        scene.clips[0].tracks[0].keys[1].seconds = 40000;
        CHECK_REFUSED(compile::compile(scene), "a key of node 'cart' in clip 'move'");
    }
    SECTION("a pinhole camera") {
        camera_of(scene).field_of_view = 1e-9;
        CHECK_REFUSED(compile::compile(scene), "the camera of node 'eye'");
    }
    SECTION("scales that overflow a double") {
        for (int i = 0; i < 12; ++i) {
            test::add_node(scene, "giant", 0, {1, 0, 0}, scene.nodes.size() - 1).scale = glm::dvec3{1e30};
        }
        CHECK_REFUSED(compile::compile(scene), "is scaled beyond");
        CHECK_REFUSED(compile::compile(scene, {.separate = true}), "node 'giant' is scaled beyond");
    }
}

#include "asset/scenes.hpp"

namespace {

using namespace daub;

glm::dvec3 in_doubles(const Vec3& v) {
    return glm::dvec3{v.x.raw, v.y.raw, v.z.raw} / 65536.0;
}

/// The largest distance between matching columns.
double worst_error(const std::vector<Transform>& actual, const std::vector<glm::dmat4>& expected) {
    double worst = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto& [x, y, z, origin] = actual.at(i);
        const glm::dmat4x3 columns{in_doubles(x), in_doubles(y), in_doubles(z), in_doubles(origin)};
        for (int column = 0; column < 4; ++column) {
            worst = std::max(worst, glm::distance(columns[column], glm::dvec3{expected[i][column]}));
        }
    }
    return worst;
}

/// Keeps the source's node numbers.
constexpr compile::Options separate{.separate = true};

/// A chain of three nodes with every kind of track, listed out of node order.
source::Scene arm(source::Interpolation interpolation) {
    source::Scene scene = test::cube_kit();
    test::add_node(scene, "shoulder", 0, {1, 2, 3});
    test::add_node(scene, "elbow", 0, {2, 0, 0}, 0);
    test::add_node(scene, "hand", 0, {0, 1, 0}, 1);
    using enum source::Property;
    scene.clips.push_back(
        {"wave",
         {{2, translation, interpolation, {{1, {0, 1, 0, 0}}, {1.5, {3, 1, -2, 0}}, {4, {0, 0, 1, 0}}}},
          // The second key has the sign that would take the long way round.
          {0, rotation, interpolation, {{0.5, {0, 0, 0, 1}}, {2, {0, -0.8, 0, -0.6}}, {3, {0.6, 0, 0, 0.8}}}},
          {1, scale, interpolation, {{0, {1, 1, 1, 0}}, {3, {2, 0.5, -1, 0}}}},
          {1, rotation, interpolation, {{2, {0, 0, 0.6, 0.8}}}}}});
    scene.clips.push_back(
        {"lift", {{0, translation, interpolation, {{0, {0, 0, 0, 0}}, {1, {0, 8, 0, 0}}}}}});
    return scene;
}

} // namespace

TEST_CASE("A clip is sampled as the source is, before, at, between and after its keys", "[scene]") {
    const source::Scene scene = arm(GENERATE(source::Interpolation::step, source::Interpolation::linear));
    const test::Converted converted{scene, separate};
    for (int eighths = -8; eighths <= 40; ++eighths) {
        CAPTURE(eighths);
        CHECK(worst_error(converted.world(Fixed{eighths} / 8), source::pose(scene, eighths / 8.0)) < 0.001);
    }
    CHECK(converted.world(Fixed::max()) == converted.world(4));
    CHECK(converted.world(Fixed::min()) == converted.world(0));
}

TEST_CASE("The test scenes are sampled as their sources are", "[scene]") {
    const source::Scene scene = import::load(test::scene_path(GENERATE("maze", "road", "knot", "swarm")));
    const test::Converted converted{scene, separate};
    for (int halves = 0; halves < 24; ++halves) {
        CHECK(worst_error(converted.world(Fixed{halves} / 2), source::pose(scene, halves / 2.0)) < 0.001);
    }
}

TEST_CASE("Nodes and clips are found by name", "[scene]") {
    const source::Scene scene = arm(source::Interpolation::linear);
    const test::Converted converted{scene, separate};
    const Asset asset = converted.asset;
    CHECK(find_node(asset, "hand") == std::size_t{2});
    CHECK_FALSE(find_node(asset, "han"));
    CHECK(find_clip(asset, "lift") == std::size_t{1});
    CHECK_FALSE(find_clip(asset, "hand"));
    CHECK(asset.clip_seconds(0) == 4);

    std::vector<Transform> nodes(asset.nodes().size());
    sample_clip(asset, 1, 0.25_fx, nodes);
    concatenate(asset, nodes);
    CHECK(nodes[2].origin == Vec3{2, 3, 0});
}

TEST_CASE("A missing clip gives the rest pose", "[scene]") {
    const source::Scene scene = arm(source::Interpolation::linear);
    const test::Converted converted{scene, separate};
    std::vector<Transform> rest(converted.asset.nodes().size());
    std::vector<Transform> missing = rest;
    rest_pose(converted.asset, rest);
    sample_clip(converted.asset, 2, 1, missing);
    CHECK(missing == rest);
    concatenate(converted.asset, rest);
    CHECK(worst_error(rest, source::rest_pose(scene)) < 0.001);
}

TEST_CASE("Cameras and the sun follow their nodes", "[scene]") {
    source::Scene scene = test::cube_kit();
    test::add_node(scene, "rig", 0);
    test::add_node(scene, "eye", {}, {0, 0, 5}, 0).camera =
        source::Camera{false, glm::radians(90.0), 0, 0.5, 70};
    test::add_node(scene, "map", {}, {0, 0, 9}).camera = source::Camera{true, 0, 6, 0, 20};
    test::add_node(scene, "sun", {}).sun = true;
    scene.nodes.back().rotation = glm::angleAxis(glm::radians(-90.0), glm::dvec3{1, 0, 0});
    test::add_move(scene, 0, {4, 0, 0});
    const test::Converted converted{scene, {.ambient = 0.25}};
    const std::vector<Transform> world = converted.world(1);
    REQUIRE(converted.asset.camera_count() == 2);

    // An authored camera keeps its vertical field of view in a narrow picture.
    const Camera eye = scene_camera(converted.asset, world, {10, 240});
    CHECK(eye.pose.origin == Vec3{2, 0, 5});
    CHECK(
        (!eye.is_parallel && eye.half_height == 1 && eye.near_distance == 0.5_fx && eye.far_distance == 70));
    const Camera map = scene_camera(converted.asset, world, {320, 240}, 1);
    CHECK((map.is_parallel && map.half_height == 3 && map.near_distance == 0 && map.far_distance == 20));

    const Light light = scene_light(converted.asset, world);
    CHECK(glm::distance(in_doubles(light.direction), {0, -1, 0}) < 0.001);
    CHECK(light.ambient == 0.25_fx);
}

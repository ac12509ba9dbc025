#include "scene/pageant.hpp"

namespace {

using namespace daub;

using test::in_doubles;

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
    test::Instance model{asset};
    CHECK(model.find("hand") == model.nodes()[2]);
    CHECK(model.find("han") == nullptr);
    CHECK(model.find("hands") == nullptr);
    CHECK_FALSE(asset.find_clip("hand"));
    CHECK(asset.clip(0).seconds == 4);

    model.animate({asset.find_clip("lift").value_or(Clip{})}, 0.25_fx);
    CHECK(model.find("hand")->world().origin == Vec3{2, 3, 0});
}

TEST_CASE("What no clip drives goes back to rest, and instances keep apart", "[scene]") {
    const source::Scene scene = arm(source::Interpolation::linear);
    const test::Converted converted{scene, separate};
    test::Instance first{converted.asset};
    test::Instance second{converted.asset};
    first.animate({converted.asset.clip(0)}, 2);
    second.animate({converted.asset.clip(0)}, 2);
    first.animate({converted.asset.clip(2)}, 2);
    const auto world_of = [](const Model& model) {
        std::vector<Transform> world;
        std::ranges::transform(model.nodes(), std::back_inserter(world), &Node::world);
        return world;
    };
    CHECK(worst_error(world_of(first), source::rest_pose(scene)) < 0.001);
    CHECK(worst_error(world_of(second), source::pose(scene, 2)) < 0.001);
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
    test::Instance model{converted.asset};
    model.animate({converted.asset.clip(0)}, 1);
    REQUIRE((model.camera_at(1) != nullptr && model.camera_at(2) == nullptr));

    // An authored camera keeps its vertical field of view in a narrow picture.
    const Camera eye = model.view({10, 240});
    CHECK(eye.pose.origin == Vec3{2, 0, 5});
    CHECK(
        (!eye.is_parallel && eye.half_height == 1 && eye.near_distance == 0.5_fx && eye.far_distance == 70));
    const Camera map = model.camera_at(1)->camera({320, 240});
    CHECK((map.is_parallel && map.half_height == 3 && map.near_distance == 0 && map.far_distance == 20));

    CHECK(glm::distance(in_doubles(-model.sun->world().z_axis), {0, -1, 0}) < 0.001);
    CHECK(model.pass.light.ambient == 0.25_fx);
}

#include "catch.hpp"
#include "source/sample.hpp"
#include "source/scene.hpp"

using namespace daub::source;

namespace {

// A root that the track moves, with a child one unit along its x axis.
Scene arm(Property property, Interpolation interpolation, const std::vector<Key>& keys) {
    Scene scene;
    scene.nodes.resize(2);
    scene.nodes[1].parent = 0;
    scene.nodes[1].translation = {1, 0, 0};
    scene.clips.push_back({"", {{0, property, interpolation, keys}}});
    return scene;
}

glm::dvec3 tip(const Scene& scene, double seconds) {
    return pose(scene, seconds)[1][3];
}

} // namespace

TEST_CASE("a pose mixes linear keys and holds the first and last") {
    const Scene scene =
        arm(Property::translation, Interpolation::linear, {{1, {0, 2, 0, 0}}, {3, {0, 6, 0, 0}}});
    CHECK(tip(scene, 0) == glm::dvec3{1, 2, 0});
    CHECK(tip(scene, 1.5) == glm::dvec3{1, 3, 0});
    CHECK(tip(scene, 9) == glm::dvec3{1, 6, 0});
    CHECK(rest_pose(scene)[1][3] == glm::dvec4{1, 0, 0, 1});
}

TEST_CASE("a step takes effect at its time, although the file rounded that up") {
    const Scene scene =
        arm(Property::scale, Interpolation::step, {{0, glm::dvec4{2}}, {0.1F, glm::dvec4{5}}});
    CHECK(tip(scene, 0.099).x == 2);
    CHECK(tip(scene, 0.1).x == 5);
}

TEST_CASE("a rotation takes the short way at a steady rate") {
    const double half = -std::sqrt(0.5);
    const Scene scene =
        arm(Property::rotation, Interpolation::linear, {{0, {0, 0, 0, 1}}, {3, {0, 0, half, half}}});
    CHECK(tip(scene, 1).y == Approx(0.5));
}

TEST_CASE("a node scales, then turns, then moves") {
    Scene scene = arm(Property::translation, Interpolation::step, {{0, {10, 0, 0, 0}}});
    scene.nodes[0].scale = {2, 3, 4};
    scene.nodes[0].rotation = glm::angleAxis(glm::radians(90.0), glm::dvec3{0, 0, 1});
    CHECK(glm::distance(tip(scene, 0), {10, 2, 0}) < 1e-12);
}

TEST_CASE("a spline has Catmull-Rom slopes for uneven keys, and rests at its ends") {
    const Track track{
        0, Property::translation, Interpolation::spline, {{0, {}}, {1, {2, 0, 0, 0}}, {4, {8, 0, 0, 0}}}};
    // The slope at the middle key is 2 a second; halfway, a span of d seconds adds d / 8 of its slopes'
    // difference.
    CHECK(sample(track, 0.5).x == Approx(1 - 2.0 / 8));
    CHECK(sample(track, 2.5).x == Approx(5 + 3 * 2.0 / 8));
}

TEST_CASE("a period leads the last key into the first, and equal times make a jump") {
    Track track{0, Property::alpha, Interpolation::linear, {{1, {}}, {2, glm::dvec4{1}}, {2, glm::dvec4{6}}}};
    track.period = 4;
    for (const auto& [seconds, expected] :
         {std::pair{1.5, 0.5}, {2.0, 6.0}, {3.0, 4.0}, {0.5, 1.0}, {-1.0, 4.0}, {9.5, 0.5}}) {
        CHECK(sample(track, seconds).x == Approx(expected));
    }
}

TEST_CASE("about one axis, slerp is linear in the angle and squad is its spline, the long way too") {
    const bool curved = GENERATE(false, true);
    Track angles{0, Property::uv_rotation, curved ? Interpolation::spline : Interpolation::linear, {}};
    Track turns{0, Property::rotation, curved ? Interpolation::squad : Interpolation::slerp, {}};
    angles.period = turns.period = GENERATE(std::optional<double>{}, std::optional{7.0});
    for (const auto& [seconds, angle] : {std::pair{0.5, 0.0}, {1.0, 1.0}, {3.0, 4.5}, {6.0, 2.0}}) {
        angles.keys.push_back({seconds, {angle, 0, 0, 0}});
        turns.keys.push_back({seconds, {0, std::sin(angle / 2), 0, std::cos(angle / 2)}});
    }
    for (int step = 0; step < 70; ++step) {
        const double angle = sample(angles, step / 10.0).x;
        CHECK(glm::distance(sample(turns, step / 10.0), {0, std::sin(angle / 2), 0, std::cos(angle / 2)}) <
              1e-9);
    }
}

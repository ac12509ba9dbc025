#include "asset/scenes.hpp"
#include "compile/scene/placement.hpp"
#include "oracle/measure.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace {

using namespace daub;

std::ptrdiff_t drawn_nodes(Asset asset) {
    return std::ranges::count(test::Instance{asset}.nodes(), Node::Kind::mesh, &Node::kind);
}

source::Scene row_of_cubes(int count) {
    source::Scene scene = test::cube_kit();
    for (int i = 0; i < count; ++i) {
        test::add_node(scene, "", 0, {2 * i, 0, 0});
    }
    return scene;
}

} // namespace

TEST_CASE("What moves together becomes one mesh, and every node survives", "[compile][bake]") {
    const source::Scene scene = test::yard();
    const test::Converted baked{scene};
    CHECK(drawn_nodes(baked.asset) == 2);
    CHECK(test::Instance{baked.asset}.find("cart")->kind() == Node::Kind::mesh);

    const test::Converted separate{scene, {.separate = true}};
    CHECK(drawn_nodes(separate.asset) == 4);
    for (const source::Node& node : scene.nodes) {
        CHECK(baked.world(1)[baked.node(node.name)] == separate.world(1)[separate.node(node.name)]);
    }
}

TEST_CASE("Baked or separate, a scene looks as Mesa draws it", "[compile][bake]") {
    const source::Scene scene = test::yard();
    const test::Converted converted{scene, {.separate = GENERATE(false, true)}};
    for (const double seconds : {0.0, 1.5}) {
        const oracle::Bounds bounds = oracle::draw_bounds(scene, oracle::view_at(scene, seconds));
        CHECK(oracle::score(converted.picture(seconds), bounds).wrong_percent < 0.1);
    }
}

TEST_CASE("Normals stay square to their faces under a mirror and a shear", "[compile][bake]") {
    const glm::dmat4 turn = glm::rotate(glm::dmat4{1}, 0.6, glm::dvec3{1, 2, 3});
    source::Mesh placed;
    compile::append_placed(test::unit_cube({1, 1, 1}),
                           glm::scale(glm::dmat4{1}, {GENERATE(3.0, -3.0), 1, 0.2}) * turn, placed);
    REQUIRE(placed.triangles.size() == 12);
    for (const source::Triangle& triangle : placed.triangles) {
        const auto& [a, b, c] = triangle.corners;
        const glm::dvec3 front = glm::normalize(glm::cross(b.position - a.position, c.position - a.position));
        CHECK(glm::dot(front, a.position) > 0);
        CHECK(glm::distance(front, a.normal) < 1e-9);
    }
}

TEST_CASE("Identical groups share a mesh", "[compile][bake]") {
    const test::Converted swarm{import::load(test::scene_path("swarm"))};
    CHECK(drawn_nodes(swarm.asset) == 40);
    CHECK(swarm.asset.mesh_count() == 4);

    // So many would stay instanced if each cart's parts counted as copies.
    source::Scene scene = test::cube_kit();
    for (std::size_t cart = 0; cart < 400; ++cart) {
        test::add_node(scene, "", 0, {2 * cart, 0, 0});
        test::add_node(scene, "", 0, {0, 2, 0}, 2 * cart);
        test::add_move(scene, 2 * cart, {0, 0, 1});
    }
    const test::Converted carts{scene};
    CHECK(drawn_nodes(carts.asset) == 400);
    CHECK(carts.asset.mesh_count() == 1);
}

TEST_CASE("A mesh whose copies would add over 4000 triangles stays instanced", "[compile][bake]") {
    CHECK(drawn_nodes(test::Converted{row_of_cubes(334)}.asset) == 1);
    const test::Converted many{row_of_cubes(335)};
    CHECK(drawn_nodes(many.asset) == 335);
    CHECK(many.asset.mesh_count() == 1);
}

TEST_CASE("A track that never moves its node does not prevent baking, and one in any clip does",
          "[compile][bake]") {
    source::Scene scene = row_of_cubes(3);
    test::add_move(scene, 1, {0, 0, 0});
    CHECK(drawn_nodes(test::Converted{scene}.asset) == 1);

    scene.clips.push_back(scene.clips[0]);
    scene.clips[1].tracks[0].keys[1].value.y = 1;
    CHECK(drawn_nodes(test::Converted{scene}.asset) == 2);
}

TEST_CASE("A clip keeps its length when its longest track is idle", "[compile][bake]") {
    source::Scene scene = row_of_cubes(2);
    test::add_move(scene, 0, {0, 0, 0});
    test::add_move(scene, 1, {0, 1, 0});
    scene.clips[0].tracks[0].keys[1].seconds = 5;
    CHECK(test::Converted{scene}.asset.clip(0).seconds == 5);
}

TEST_CASE("A scene always converts to the same bytes", "[compile]") {
    const source::Scene scene = import::load(test::scene_path("road"));
    const bool same = compile::compile(scene) == compile::compile(source::Scene{scene});
    CHECK(same);
}

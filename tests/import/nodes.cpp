#include "catch.hpp"
#include "import/gltf_file.hpp"
#include "import/limits.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

using namespace daub;
using test::close_to;
using test::GltfFile;

TEST_CASE("only glTF's default scene is kept, parents first") {
    GltfFile file;
    file.root.update(R"({"scene": 1, "scenes": [{"nodes": [1]}, {"nodes": [2]}],
        "nodes": [{"name": "child", "mesh": 1}, {"mesh": 0}, {"name": "root", "children": [0]}]})"_json);
    file.root["meshes"][1] = file.root["meshes"][0];
    const source::Scene scene = file.load();
    REQUIRE(scene.nodes.size() == 2);
    CHECK(scene.nodes[1].name == "child");
    CHECK(scene.nodes[1].parent == 0U);
    CHECK(scene.nodes[1].mesh == 0U);
    CHECK(scene.meshes.size() == 1);

    file.root.erase("scene");
    file.root.erase("scenes");
    CHECK(file.load().nodes.size() == 3);
    file.root["nodes"][0]["children"] = {2};
    CHECK_REFUSED(file.load(), "own ancestor");
}

TEST_CASE("a glTF matrix survives decomposition, even mirrored, tiny or flat") {
    const auto scale =
        GENERATE(glm::dvec3{1, 2, 3}, glm::dvec3{1, -2, 3}, glm::dvec3{-1}, glm::dvec3{1e-7},
                 glm::dvec3{2, 0, -3}, glm::dvec3{0, 0, 3}, glm::dvec3{0, 3, 0}, glm::dvec3{0});
    const glm::dmat4 matrix =
        glm::scale(glm::rotate(glm::translate(glm::dmat4{1}, {4, 5, 6}), 2.0, {1, 2, 3}), scale);
    GltfFile file;
    file.root["nodes"][0]["matrix"] =
        std::vector<double>(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
    const glm::dmat4 loaded = source::rest_pose(file.load()).at(0);
    for (int i = 0; i < 4; ++i) {
        CHECK(glm::distance(loaded[i], matrix[i]) < 1e-12);
    }
}

TEST_CASE("glTF cameras and the first directional light are kept") {
    GltfFile file;
    file.root.update(R"({"scenes": [{"nodes": [0, 1, 2]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
                    {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 3, "znear": 0, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}, {"type": "directional"}]}},
        "nodes": [{"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
                  {"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 1}}},
                  {"extensions": {"KHR_lights_punctual": {"light": 1}}}]})"_json);
    const std::vector<source::Node> nodes = file.load().nodes;
    const source::Camera perspective = nodes.at(0).camera.value();
    CHECK_FALSE(perspective.parallel);
    CHECK(perspective.field_of_view == 0.5);
    CHECK(perspective.near_distance == 0.25);
    CHECK_FALSE(perspective.far_distance);
    const source::Camera parallel = nodes.at(1).camera.value();
    CHECK(parallel.parallel);
    CHECK(parallel.height == 6);
    CHECK(parallel.far_distance == 9.0);
    CHECK(std::array{nodes[0].sun, nodes[1].sun, nodes.at(2).sun} == std::array{false, true, false});
    file.root["cameras"][0]["perspective"]["yfov"] = 60;
    CHECK_REFUSED(file.load(), "camera 0 needs a yfov");
}

TEST_CASE("glTF channels move their node, and those for morphs or extensions are left out") {
    GltfFile file;
    file.add_channel("translation", "LINEAR", {0, 2}, {0, 0, 0, 8, 0, 0});
    file.add_channel("rotation", "STEP", {0, 1}, {0, 0, 0, 1, 0, 0, 2, 0});
    file.add_channel("weights", "LINEAR", {0}, {0, 0, 0});
    file.root["animations"][0]["channels"].push_back(R"({"sampler": 0, "target": {"path": "pointer"}})"_json);
    const source::Scene scene = file.load();
    CHECK(scene.clips.at(0).tracks.size() == 2);
    CHECK(close_to(source::pose(scene, 0.5)[0] * glm::dvec4{1, 0, 0, 1}, {3, 0, 0}));
    CHECK(close_to(source::pose(scene, 1.5)[0] * glm::dvec4{1, 0, 0, 1}, {5, 0, 0}));
}

TEST_CASE("a glTF spline is resampled closely") {
    GltfFile file;
    // x is t cubed and y is t; the slopes of 99 lie outside the curve.
    file.add_channel("translation", "CUBICSPLINE", {0, 2},
                     {99, 99, 99, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 99, 99, 99});
    const source::Scene scene = file.load();
    for (const double t : {0.3, 1.0, 1.7, 2.0}) {
        CHECK(glm::distance(source::pose(scene, t)[0][3], {t * t * t, t, 0, 1}) < 0.025);
    }
}

TEST_CASE("glTF animations with unfit keys are refused") {
    GltfFile file;
    file.add_channel("scale", "LINEAR", {1, 0}, {1, 1, 1, 2, 2, 2});
    CHECK_REFUSED(file.load(), "go backwards");
    file.root["animations"][0]["samplers"][0]["interpolation"] = "CUBICSPLINE";
    CHECK_REFUSED(file.load(), "2 times and 2 values");
}

TEST_CASE("the longest chain of glTF nodes loads, and one more is refused") {
    GltfFile file;
    for (std::size_t i = 1; i < import::max_nodes; ++i) {
        file.root["nodes"][i - 1]["children"] = {i};
    }
    file.root["nodes"].push_back(nlohmann::json::object());
    CHECK(file.load().nodes.size() == import::max_nodes);
    file.root["nodes"].push_back(nlohmann::json::object());
    CHECK_REFUSED(file.load(), "65536 nodes");
}

TEST_CASE("every instance counts towards the triangle limit") {
    GltfFile file;
    file.root["accessors"][0].erase("bufferView");
    file.root["accessors"][0]["count"] = 3 * (import::max_triangles / 2 + 1);
    file.root["nodes"] = R"([{"mesh": 0, "children": [1]}, {"mesh": 0}])"_json;
    CHECK_REFUSED(file.load(), "limit of 2000000 triangles");
}

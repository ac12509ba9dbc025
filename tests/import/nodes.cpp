#include "catch.hpp"
#include "import/gltf_file.hpp"
#include "import/limits.hpp"
#include "source/evaluate.hpp"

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

TEST_CASE("glTF cameras are kept, and a lone white directional light is the sun") {
    GltfFile file;
    file.root.update(R"({"scenes": [{"nodes": [0, 1, 2]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
                    {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 3, "znear": 0, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}, {"type": "directional"}]}},
        "nodes": [{"camera": 0},
                  {"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 1}}},
                  {}]})"_json);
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

TEST_CASE("a matrix that shears becomes a chain of two nodes") {
    std::mt19937 random{1};
    std::uniform_real_distribution<double> any{-2, 2};
    for (int round = 0; round < 50; ++round) {
        glm::dmat4 matrix{1};
        for (int i = 0; i < 12; ++i) {
            matrix[i / 3][i % 3] = any(random);
        }
        matrix[2] = round % 5 == 0 ? matrix[0] + matrix[1] : matrix[2];
        GltfFile file;
        file.root["nodes"][0]["matrix"] =
            std::vector<double>(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
        const source::Scene scene = file.load();
        REQUIRE(scene.nodes.at(1).mesh);
        for (int i = 0; i < 4; ++i) {
            CHECK(glm::distance(source::rest_pose(scene)[1][i], matrix[i]) < 1e-9);
        }
    }
}

TEST_CASE("glTF lights are scaled alike whatever their unit") {
    const double unit = GENERATE(1.0, 683.0);
    GltfFile file;
    file.root.update(R"({"scenes": [{"nodes": [0, 1, 2]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "color": [1, 0.25, 0]},
            {"type": "spot", "spot": {"innerConeAngle": 0.5, "outerConeAngle": 0.5}}]}},
        "nodes": [{"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}},
                  {"translation": [0, 0, 1000], "extensions": {"KHR_lights_punctual": {"light": 1}}}]})"_json);
    // At the mesh, the spot gives four times what the directional light does: twice as much in sRGB.
    file.root["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"] = unit;
    file.root["extensions"]["KHR_lights_punctual"]["lights"][1]["intensity"] = 4e6 * unit;
    const std::vector<source::Node> nodes = file.load().nodes;
    CHECK_FALSE(nodes.at(1).sun);
    CHECK(close_to(nodes[1].light.value().colour, {1, 0.5370987, 0}));
    CHECK(nodes[1].light->intensity == Approx(0.35));
    const source::Light spot = nodes.at(2).light.value();
    CHECK(spot.kind == source::Light::Kind::spot);
    CHECK(spot.intensity / glm::dot(spot.attenuation, {1, 1e3, 1e6}) == Approx(0.7));
    CHECK(std::pair{spot.spot_angle, spot.spot_exponent} == std::pair{0.5, 0.0});
    CHECK(nodes.at(3).light.value().kind == source::Light::Kind::ambient);
}

TEST_CASE("a glTF skin moves its mesh, whose own node does not") {
    GltfFile file;
    // The second joint is not in the scene.
    file.root["nodes"] = R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 0, 8]},
        {"translation": [0, 4, 0]}])"_json;
    file.root["scenes"][0]["nodes"] = {0, 1};
    file.root["skins"][0]["joints"] = {1, 2};
    file.attribute("JOINTS_0") =
        file.add_accessor<std::uint8_t>("VEC4", {0, 9, 9, 9, 0, 1, 0, 0, 1, 0, 0, 0});
    file.attribute("WEIGHTS_0") = file.add_accessor<float>("VEC4", {1, 0, 0, 0, 1, 3, 0, 0, 1, 0, 0, 0});
    const auto corners = [&] {
        return source::freeze(file.load(), 0, 0).meshes.at(0).triangles.at(0).corners;
    };
    CHECK(close_to(corners()[0].position, {0, 0, 8}));
    CHECK(close_to(corners()[1].position, {1, 3, 2}));
    CHECK(file.load().counts.bones == 2);

    const std::size_t matrices =
        file.add_accessor<float>("VEC16", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -8, 1,
                                           2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0,  1});
    file.root["accessors"][matrices]["type"] = "MAT4";
    file.root["skins"][0]["inverseBindMatrices"] = matrices;
    CHECK(close_to(corners()[0].position, {0, 0, 0}));
    CHECK(close_to(corners()[2].position, {0, 6, 0}));
    file.root["skins"][0]["joints"] = {1};
    CHECK_REFUSED(file.load(), "joint 1 of a skin that has 1");
}

TEST_CASE("glTF morph targets follow their weights and their channel") {
    GltfFile file;
    file.primitive()["targets"][0]["POSITION"] =
        file.add_accessor<float>("VEC3", {0, 0, 4, 0, 0, 0, 0, 0, 0});
    file.primitive()["targets"][1]["POSITION"] =
        file.add_accessor<float>("VEC3", {8, 0, 0, 0, 0, 0, 0, 0, 0});
    file.root["meshes"][0]["weights"] = {0.5, 0};
    file.add_channel("weights", "LINEAR", {0, 2}, {0, 0, 0});
    file.root["animations"][0]["samplers"][0]["output"] = file.add_accessor<float>("SCALAR", {0, 1, 1, -1});
    const auto first = [&](std::size_t clip, double seconds) {
        return source::freeze(file.load(), clip, seconds).meshes.at(0).triangles.at(0).corners[0].position;
    };
    CHECK(close_to(first(1, 0), {0, 0, 2}));
    CHECK(close_to(first(0, 0.5), {4, 0, 1}));
}

TEST_CASE("glTF channels move their node, and those for absent morphs or extensions are left out") {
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

TEST_CASE("a glTF spline follows its slopes") {
    GltfFile file;
    // x is t cubed and y is t; the slopes of 99 lie outside the curve.
    file.add_channel("translation", "CUBICSPLINE", {0, 2},
                     {99, 99, 99, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 99, 99, 99});
    const source::Scene scene = file.load();
    for (const double t : {0.3, 1.0, 1.7, 2.0}) {
        CHECK(glm::distance(source::pose(scene, t)[0][3], {t * t * t, t, 0, 1}) < 1e-9);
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

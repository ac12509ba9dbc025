#include "catch.hpp"
#include "import/gltf_file.hpp"

using namespace daub;
using test::close_to;
using test::GltfFile;

TEST_CASE("glTF normals are made unit length, or taken from the face") {
    GltfFile file;
    CHECK(file.corner(1).normal == glm::dvec3{0, 0, 1});
    file.attribute("POSITION") = file.add_accessor<float>("VEC3", {0, 0, 0, 0, 2, 0, 0, 0, 2});
    file.attribute("NORMAL") = file.add_accessor<float>("VEC3", {0, 3, 4, 0, 0, 0, 0, 0, 1});
    CHECK(close_to(file.corner(0).normal, {0, 0.6, 0.8}));
    CHECK(file.corner(1).normal == glm::dvec3{1, 0, 0});
}

TEST_CASE("glTF strips and fans keep their winding") {
    GltfFile file;
    file.attribute("POSITION") = file.add_accessor<float>("VEC3", {0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0});
    SECTION("strip") {
        file.primitive()["mode"] = 5;
    }
    SECTION("strip with joins") {
        file.primitive()["mode"] = 5;
        file.primitive()["indices"] = file.add_accessor<std::uint16_t>("SCALAR", {0, 1, 2, 2, 2, 1, 3});
    }
    SECTION("fan") {
        file.primitive()["mode"] = 6;
        file.primitive()["indices"] = file.add_accessor<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    }
    const auto triangles = file.triangles();
    REQUIRE(triangles.size() == 2);
    CHECK(triangles[0].corners[0].normal.z == -1);
    CHECK(triangles[1].corners[0].normal.z == -1);
}

TEST_CASE("glTF points and lines are kept, unlit and with no texture") {
    const auto [mode, points, lines] =
        GENERATE(table<int, std::size_t, std::size_t>({{0, 3, 0}, {1, 0, 1}, {2, 0, 3}, {3, 0, 2}}));
    GltfFile file;
    file.add_texture();
    file.primitive()["mode"] = mode;
    const source::Scene scene = file.load();
    const source::Mesh& mesh = scene.meshes.at(0);
    CHECK(std::array{mesh.points.size(), mesh.lines.size(), mesh.triangles.size(), scene.counts.triangles} ==
          std::array<std::size_t, 4>{points, lines, 0, 0});
    CHECK((mode != 2 || mesh.lines[2].corners[1].position == glm::dvec3{0}));
    CHECK_FALSE(scene.materials.at(0).lit);
    CHECK_FALSE(scene.materials.at(0).image);
}

TEST_CASE("glTF alpha counts only in the modes that ask for it") {
    GltfFile file;
    file.surface()["baseColorFactor"] = {1, 1, 1, 0.5};
    CHECK(file.corner(0).alpha == 1);
    file.root["materials"][0].update(R"({"alphaMode": "MASK", "alphaCutoff": 0.25})"_json);
    CHECK(file.load().materials.at(0).alpha_cutoff == 0.25);
    file.attribute("COLOR_0") = file.add_accessor("VEC3", std::vector<float>(9, 1));
    CHECK(file.corner(0).alpha == 0.5);
    file.root["materials"][0]["alphaMode"] = "BLEND";
    file.attribute("COLOR_0") = file.add_accessor("VEC4", std::vector<float>(12, 0.5));
    CHECK(file.corner(0).alpha == 0.25);
    CHECK(file.load().materials.at(0).blend == source::Blend::alpha);
    CHECK_FALSE(file.load().materials.at(0).alpha_cutoff);
}

TEST_CASE("a glTF material glows, and one that only glows is unlit") {
    GltfFile file;
    file.root["materials"][0]["emissiveFactor"] = {0.25, 0, 1};
    CHECK(close_to(file.load().materials.at(0).emissive, {0.5370987, 0, 1}));
    file.surface()["baseColorFactor"] = {0, 0, 0, 1};
    CHECK_FALSE(file.load().materials.at(0).lit);
    CHECK(close_to(file.corner(0).colour, {0.5370987, 0, 1}));
}

TEMPLATE_TEST_CASE("glTF integers are read plain and normalised", "", std::int8_t, std::uint8_t, std::int16_t,
                   std::uint16_t, std::uint32_t) {
    using Limits = std::numeric_limits<TestType>;
    const std::vector<TestType> numbers{Limits::max(), Limits::min(), 0, 1, 0, 0, 0, 1, 0};
    GltfFile file;
    file.attribute("POSITION") = file.add_accessor("VEC3", numbers);
    CHECK(file.corner(0).position == glm::dvec3{Limits::max(), Limits::min(), 0});
    file.attribute("POSITION") = file.add_accessor("VEC3", numbers, true);
    CHECK(file.corner(0).position == glm::dvec3{1, Limits::is_signed ? -1 : 0, 0});
}

TEST_CASE("glTF accessors follow offset and stride") {
    GltfFile file;
    file.attribute("POSITION") = file.add_accessor<float>("VEC3", {9, 0, 0, 0, 9, 1, 2, 3, 9, 4, 5, 6});
    file.root["bufferViews"][1]["byteStride"] = 16;
    file.root["accessors"][1].update({{"byteOffset", 4.0}, {"count", 3}});
    CHECK(file.corner(2).position == glm::dvec3{4, 5, 6});
    file.root["accessors"][1]["byteOffset"] = 8;
    CHECK_REFUSED(file.load(), "accessor 1 runs past the end of buffer view 1");
}

TEST_CASE("glTF sparse accessors replace stored values or zeros") {
    GltfFile file;
    nlohmann::json sparse{{"count", 2}, {"indices", {{"componentType", 5121}}}};
    sparse["indices"]["bufferView"] = file.add_view<std::uint8_t>({0, 2});
    sparse["values"]["bufferView"] = file.add_view<float>({4, 5, 6, 7, 8, 9});
    file.root["accessors"][0]["sparse"] = sparse;
    CHECK(file.corner(1).position == glm::dvec3{1, 0, 0});
    CHECK(file.corner(2).position == glm::dvec3{7, 8, 9});
    file.root["accessors"][0].erase("bufferView");
    CHECK(file.corner(0).position == glm::dvec3{4, 5, 6});
    CHECK(file.corner(1).position == glm::dvec3{0});
    for (const auto& wrong : {std::vector<std::uint8_t>{2, 0}, std::vector<std::uint8_t>{0, 3}}) {
        file.root["accessors"][0]["sparse"]["indices"]["bufferView"] = file.add_view(wrong);
        CHECK_REFUSED(file.load(), "sparse indices");
    }
}

TEST_CASE("glTF colours multiply as linear light and become sRGB") {
    GltfFile file;
    CHECK(file.corner(0).colour == glm::dvec3{1});
    file.surface()["baseColorFactor"] = {0.5, 0.002, 1, 1};
    file.attribute("COLOR_0") = file.add_accessor<float>("VEC4", {0.5, 0.5, 7, 1, 0, 0, 0, 0, 0, 0, 0, 0});
    CHECK(close_to(file.corner(0).colour, {0.5370987, 0.01292, 1}));
}

TEST_CASE("glTF materials keep lighting, sides and wrapping") {
    GltfFile file;
    CHECK(file.load().materials.at(0).lit);
    file.add_texture();
    file.root["materials"][0].update(
        R"({"doubleSided": true, "extensions": {"KHR_materials_unlit": {}}})"_json);
    file.root["samplers"][0] = {{"wrapS", 33071}, {"wrapT", 33648}};
    file.root["textures"][0]["sampler"] = 0;
    const source::Material material = file.load().materials.at(0);
    CHECK_FALSE(material.lit);
    CHECK(material.double_sided);
    CHECK(material.wrap_u == source::Wrap::clamp);
    CHECK(material.wrap_v == source::Wrap::mirror);
}

TEST_CASE("a glTF texture picks its coordinates and transforms them") {
    GltfFile file;
    file.add_texture();
    file.attribute("TEXCOORD_1") = file.add_accessor<float>("VEC2", {1, 2, 0, 0, 0, 0});
    nlohmann::json& texture = file.surface()["baseColorTexture"];
    texture["texCoord"] = 1;
    CHECK(file.corner(0).uv == glm::dvec2{1, 2});
    texture["texCoord"] = 0;
    texture["extensions"]["KHR_texture_transform"] =
        R"({"texCoord": 1, "scale": [2, 3], "rotation": 1.57079632679, "offset": [10, 20]})"_json;
    CHECK(close_to({file.corner(0).uv, 0}, {16, 18, 0}));
}

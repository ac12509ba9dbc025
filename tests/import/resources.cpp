#include "catch.hpp"
#include "import/gltf_file.hpp"

using namespace daub;
using test::GltfFile;

TEST_CASE("glTF text finds its files by percent-encoded names") {
    GltfFile file;
    file.add_texture();
    file.scratch.write("a+b 100%.bin", file.binary + "padding");
    file.scratch.write("caf\xC3\xA9 $x.png", source::encode_png(GltfFile::picture()));
    file.root["buffers"][0]["uri"] = "a+b%20100%.bin";
    file.root["images"][0] = {{"uri", "caf%C3%a9 $x.png"}};
    const source::Scene scene = file.load_bytes("\xEF\xBB\xBF\r\n" + file.root.dump());
    CHECK(scene.meshes.at(0).triangles.size() == 1);
    CHECK(scene.images.at(0).texels == GltfFile::picture().texels);
}

TEST_CASE("a glTF image may be a data URI") {
    GltfFile file;
    file.add_texture();
    // A one-texel PPM: "P6 1 1 255 abc".
    file.root["images"][0] = {{"uri", "data:image/x-portable-pixmap;base64,UDYgMSAxIDI1NSBhYmM="}};
    CHECK(file.load().images.at(0).texels.at(0) == std::array<std::uint8_t, 4>{'a', 'b', 'c', 255});
}

TEST_CASE("a missing glTF image is an error only when it is used") {
    GltfFile file;
    file.add_texture();
    file.root["images"][1] = {{"uri", "no%20such.png"}};
    CHECK(file.load().images.at(0).texels == GltfFile::picture().texels);
    file.root["textures"][0]["source"] = 1;
    CHECK_REFUSED(file.load(), "no such.png: No such file");
    file.root["images"][1]["uri"] = ".";
    CHECK_REFUSED(file.load(), "not a regular file");
}

TEST_CASE("glTF materials share an image") {
    GltfFile file;
    file.add_texture();
    file.root["materials"][1] = file.root["materials"][0];
    file.root["meshes"][0]["primitives"].push_back(nlohmann::json(file.primitive()));
    file.primitive()["material"] = 1;
    const source::Scene scene = file.load();
    CHECK(scene.images.size() == 1);
    CHECK(scene.materials.at(1).image == 0U);
}

TEST_CASE("the benchmark scenes import whole") {
    const auto [name, expected] = GENERATE(
        table<std::string, std::size_t>({{"maze", 936}, {"road", 1124}, {"knot", 1152}, {"swarm", 3200}}));
    const source::Scene scene = import::load(DAUB_SOURCE_DIR "/tests/scenes/" + name + ".glb");
    std::size_t triangles = 0;
    for (const source::Node& node : scene.nodes) {
        triangles += node.mesh ? scene.meshes[*node.mesh].triangles.size() : 0;
    }
    CHECK(triangles == expected);
}

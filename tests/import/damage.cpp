#include "catch.hpp"
#include "import/gltf_file.hpp"

using namespace daub;
using nlohmann::json;
using test::GltfFile;
using test::is_sound;

namespace {

// Returns whether the file loaded.
bool check_sound_or_refused(const GltfFile& file, const std::string& bytes) {
    try {
        const source::Scene scene = file.load_bytes(bytes);
        CHECK(is_sound(scene));
        return true;
    } catch (const std::runtime_error& error) {
        CHECK(std::string{error.what()}.find('\n') == std::string::npos);
        return false;
    }
}

} // namespace

TEST_CASE("a faulty glTF property is refused by name") {
    const auto [where, value, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"/asset/version", R"("1.0")", R"(version "1.0")"},
        {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])", "extension KHR_draco_mesh_compression"},
        {"/scene", "3", "scene 3 does not exist"},
        {"/nodes/0/children", "[0]", "node 0 is its own ancestor"},
        {"/nodes/0/children", "[5]", "node 5 does not exist"},
        {"/nodes/0/mesh", "4294967296", R"("mesh" must be a whole number)"},
        {"/nodes/0/children", "1", R"("children" must be a list)"},
        {"/nodes/0/mesh", "1", "mesh 1 does not exist"},
        {"/nodes/0/scale", "[1, 1]", "node 0's scale has 2 numbers"},
        {"/nodes/0/scale", R"([1, "2", 1])", R"("scale" must be a number)"},
        {"/nodes/0/scale", "[1, 1e300, 1]", R"("scale" is out of range)"},
        {"/nodes/0/rotation", "[0, 0, 0, 0]", "length zero"},
        {"/materials/0/alphaMode", R"("DITHER")", "alpha mode DITHER"},
        {"/nodes/0/skin", "0", "skin 0 does not exist"},
        {"/buffers/0/uri", R"("../gone.bin")", "outside the model's folder"},
        {"/accessors/0/type", R"("VEC2")", "accessor 0 has 2 components"},
        {"/accessors/0/count", "6", "accessor 0 runs past"},
        {"/accessors/0/byteOffset", "-4", R"("byteOffset" must be a whole number)"},
        {"/bufferViews/0/byteOffset", "4", "buffer view 0 runs past"},
        {"/bufferViews/0/byteStride", "4", "longer than their stride"},
        {"/buffers/0/byteLength", "40", "holds 36 bytes instead of 40"},
        {"/buffers/0/uri", R"("gone.bin")", "gone.bin: No such file"},
    }));
    GltfFile file;
    file.root[json::json_pointer{where}] = json::parse(value);
    CHECK_REFUSED(file.load(), cause);
}

TEST_CASE("faulty glTF vertex data is refused") {
    GltfFile file;
    file.primitive()["indices"] = file.add_accessor<std::uint32_t>("SCALAR", {0, 1, 3});
    CHECK_REFUSED(file.load(), "vertex 3 of 3");
    file.primitive().erase("indices");
    file.attribute("NORMAL") = file.add_accessor<float>("VEC3", {0, 0, 1});
    CHECK_REFUSED(file.load(), "element 1 is used");
    file.attribute("NORMAL") = file.add_accessor("VEC3", std::vector<float>(9, std::nanf("")));
    CHECK_REFUSED(file.load(), "out of range: nan");
}

TEST_CASE("what is not a whole glTF file is refused") {
    const GltfFile file;
    CHECK_REFUSED(file.load_bytes(""), "model: the file is empty");
    CHECK_REFUSED(file.load_bytes(R"({"asset": {"version": "1.0"}, "scene": "main"})"), "export as glTF 2.0");
    CHECK_REFUSED(file.load_bytes("{}"), "no asset version");
    CHECK_REFUSED(file.load_bytes("{\n\"asset\": ,"), "line 2");
    CHECK_REFUSED(file.load_bytes(file.glb().substr(0, file.glb().size() - 1)), "cut short");
    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
    CHECK_REFUSED(file.load_bytes(R"({"asset": {"version": "2.0"}, "x": )" + deep + "}"), "nested");
}

TEST_CASE("a mutated glTF file gives a sound scene or a one-line error") {
    GltfFile file;
    file.use_every_feature();
    REQUIRE(is_sound(file.load()));
    const json original = file.root;
    const std::string original_bytes = file.glb();
    const json leaves = original.flatten();
    const json values =
        R"([0, 1, 2, 3, 5, -1, 0.5, 5126, 2147483647, 1e29, 1e-200, null, "", [], {}, [1], true])"_json;
    std::mt19937 random{1};
    constexpr int rounds = 1000;
    int loaded = 0;
    for (int round = 0; round < rounds; ++round) {
        CAPTURE(round);
        json::json_pointer where{std::next(leaves.begin(), static_cast<int>(random() % leaves.size())).key()};
        file.root = original;
        file.root[random() % 4 == 0 ? where.parent_pointer() : where] = values[random() % values.size()];
        loaded += check_sound_or_refused(file, file.glb()) ? 1 : 0;

        std::string bytes = original_bytes;
        const std::size_t from_end = random() % (round % 2 == 0 ? bytes.size() : file.binary.size());
        bytes[bytes.size() - 1 - from_end] = static_cast<char>(random());
        loaded += check_sound_or_refused(file, bytes) ? 1 : 0;
    }
    // Both outcomes must be common, or the mutations probe little.
    CHECK(loaded > rounds / 4);
    CHECK(loaded < 2 * rounds - rounds / 4);
}

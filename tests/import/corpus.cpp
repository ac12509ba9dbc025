// Files made by other people. They are not part of the project, so each test says if it finds none.
#include "catch.hpp"
#include "import/load.hpp"
#include "import/sound.hpp"
#include "source/image.hpp"
#include "source/scratch.hpp"

#include <fstream>

using namespace daub;
namespace fs = std::filesystem;

namespace {

const fs::path corpus = DAUB_SOURCE_DIR "/../shared/corpus";

bool is_there(const fs::path& folder) {
    if (!fs::exists(folder)) {
        WARN("skipped: there is no " << folder);
    }
    return fs::exists(folder);
}

std::vector<std::string> split_at_tabs(const std::string& line) {
    std::vector<std::string> fields;
    std::istringstream stream{line};
    for (std::string field; std::getline(stream, field, '\t');) {
        fields.push_back(field);
    }
    return fields;
}

// The farthest that any corner gets from where it starts in the first clip, as a share of its mesh's size.
double liveliness(const source::Scene& scene) {
    const std::vector<source::Mesh> start = source::freeze(scene, 0, 0).meshes;
    const std::vector<source::Mesh> later =
        source::freeze(scene, 0, duration(scene.clips.at(0)) * 0.3).meshes;
    double most = 0;
    for (std::size_t mesh = 0; mesh < start.size(); ++mesh) {
        double size = 0;
        double travel = 0;
        for (std::size_t i = 0; i < start[mesh].triangles.size(); ++i) {
            const glm::dvec3& from = start[mesh].triangles[i].corners[0].position;
            size = std::max(size, glm::distance(from, start[mesh].triangles[0].corners[1].position));
            travel =
                std::max(travel, glm::distance(from, later.at(mesh).triangles.at(i).corners[0].position));
        }
        most = std::max(most, travel / size);
    }
    return most;
}

} // namespace

TEST_CASE("every M3G and MBAC file of the corpus imports with the counts of its manifest", "[corpus]") {
    if (!is_there(corpus)) {
        return;
    }
    std::ifstream manifest{corpus / "manifest.tsv"};
    int models = 0;
    for (std::string line; std::getline(manifest, line);) {
        // Path, format, version, bytes, vertices, polygons, triangles, bones, actions, frames.
        const std::vector<std::string> row = split_at_tabs(line);
        const fs::path path = corpus / row.at(0);
        CAPTURE(path);
        if (row.at(2) == "2.0") {
            CHECK_REFUSED(import::load(path), "M3G version 2.0");
        } else if (row[1] == "m3g" || row[1] == "mbac") {
            const source::Scene scene = import::load(path);
            CHECK(test::is_sound(scene));
            CHECK(std::array{scene.counts.vertices, scene.counts.triangles, scene.counts.bones} ==
                  std::array<std::size_t, 3>{std::stoul(row.at(4)), std::stoul(row.at(6)),
                                             std::stoul(row.at(7))});
            CHECK_FALSE(source::freeze(scene, 0, 0).meshes.empty());
            ++models;
        } else if (row[1] == "mtra") {
            const source::Scene scene =
                import::load(path.parent_path() / "test_model_robo.mbac", {.animations = {path.string()}});
            CHECK((test::is_sound(scene) && scene.clips.size() == std::stoul(row.at(8))));
            CHECK(scene.clips.at(0).length.value() * 30 == Approx(std::stod(row.at(9))));
        }
    }
    CHECK(models >= 29);
}

TEST_CASE("the characters of the corpus move", "[corpus]") {
    if (!is_there(corpus)) {
        return;
    }
    const auto [model, clip] = GENERATE(table<std::string, std::string>({
        {"m3g/wtk-demo3d/skaterboy.m3g", "all"},
        {"m3g/wtk-demo3d/pogoroo.m3g", "all"},
        {"m3g/m3g-viewer/robot.m3g", "all"},
        {"mascot/hi-tutorial/test_model_robo.mbac", "action_01"},
        {"mascot/hi-tutorial/test_model_robo.mbac", "action_02"},
        {"models/kenney-platformer/character.glb", "walk"},
    }));
    CAPTURE(model, clip);
    CHECK(liveliness(import::load(corpus / model, {.animations = {clip}})) > 0.1);
}

TEST_CASE("models from other programs import, and the broken ones are refused", "[corpus]") {
    const fs::path folder = GENERATE(corpus / "models", fs::path{"/usr/share/assimp/models/OBJ"},
                                     fs::path{"/usr/share/assimp/models/glTF2"});
    if (!is_there(folder)) {
        return;
    }
    const std::set<std::string> refused{"box_UTF16BE.obj",
                                        "BoxTextured-glTF-techniqueWebGL",
                                        "BoxWithInfinites.glb",
                                        "IndexOutOfRange",
                                        "MissingBin",
                                        "RecursiveNodes",
                                        "SchemaFailures",
                                        "NoScene.gltf",
                                        "draco",
                                        "badArray.gltf",
                                        "badNumber.gltf",
                                        "badUint.gltf"};
    const std::set<fs::path> extensions{".obj", ".gltf", ".glb"};
    for (const fs::path& path : fs::recursive_directory_iterator{folder}) {
        CAPTURE(path);
        if (!extensions.contains(path.extension())) {
            continue;
        }
        if (refused.contains(path.filename().string()) ||
            refused.contains(path.parent_path().filename().string())) {
            CHECK_REFUSED(import::load(path), path.string());
        } else {
            CHECK(test::is_sound(import::load(path)));
        }
    }
}

TEST_CASE("every PngSuite image decodes, interlaced as plain and with its transparency", "[corpus]") {
    if (!is_there(corpus)) {
        return;
    }
    const auto read = [](const std::string& name) {
        return source::decode_image(source::read_file(corpus / "pngsuite" / name), name);
    };
    for (const fs::path& path : fs::directory_iterator{corpus / "pngsuite"}) {
        // A name tells the test: "basi" is interlaced, "sNN" is NN texels wide, and "tb" has a transparent
        // surround.
        const std::string name = path.filename().string();
        CAPTURE(name);
        const source::Image image = read(name);
        CHECK(image.width == (name[0] == 's' ? std::stoi(name.substr(1, 2)) : 32));
        CHECK((!name.starts_with("basi") || image.texels == read("basn" + name.substr(4)).texels));
        CHECK((!name.starts_with("tb") || (image.texels[0][3] == 0 && image.texels[16 * 32 + 16][3] == 255)));
    }
}

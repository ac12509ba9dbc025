#include "catch.hpp"
#include "import/gltf_file.hpp"

#include <numbers>

using namespace daub;
using test::close_to;
using test::warns;

namespace {

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

struct Folder : test::Scratch {
    import::Options options;

    source::Scene load(const std::string& text) const {
        source::Scene scene = import::load(write("model.obj", text), options);
        CHECK(test::is_sound(scene));
        return scene;
    }

    source::Scene load_material(const std::string& text) const {
        write("lib.mtl", "newmtl m\n" + text);
        return load("mtllib lib.mtl\nusemtl m\n" + corners + "vt 0 1\nvt 1 1\nvt 0 0\nf 1/1 2/2 3/3\n");
    }
};

bool same_triangle(const source::Scene& a, const source::Scene& b) {
    return std::ranges::equal(test::posed(a), test::posed(b),
                              [](const source::Vertex& p, const source::Vertex& q) {
                                  return p.position == q.position && p.normal == q.normal && p.uv == q.uv &&
                                         close_to(p.colour, q.colour) && p.alpha == q.alpha;
                              });
}

// Cuts the polygon in a tilted plane, and checks that its triangles all face one way and have its area.
void check_tiling(const std::vector<glm::dvec2>& points) {
    std::string text;
    std::string face = "f";
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::dvec2& next = points[(i + 1) % points.size()];
        area += points[i].x * next.y - next.x * points[i].y;
        text += "v " + std::to_string(points[i].x) + " " + std::to_string(points[i].y) + " " +
                std::to_string(2 * points[i].x) + "\n";
        face += " " + std::to_string(i + 1);
    }
    const std::vector<source::Triangle> triangles = Folder{}.load(text + face).meshes.at(0).triangles;
    CHECK(triangles.size() == points.size() - 2);
    double covered = 0;
    for (const source::Triangle& triangle : triangles) {
        const auto& [a, b, c] = triangle.corners;
        covered += std::abs(glm::cross(b.position - a.position, c.position - a.position).z);
    }
    CHECK(covered == Approx(std::abs(area)));
}

} // namespace

TEST_CASE("an OBJ and a glTF of one model give the same triangle") {
    test::GltfFile gltf;
    gltf.add_texture();
    gltf.surface()["baseColorFactor"] = {0.5, 0.25, 1, 0.5};
    gltf.root["materials"][0]["alphaMode"] = "BLEND";
    const Folder folder;
    folder.write("t.png", source::encode_png(test::GltfFile::picture()));
    const source::Scene scene = folder.load_material("Kd 0.5 0.25 1\nd 0.5\nmap_Kd t.png\n");
    CHECK(same_triangle(scene, gltf.load()));
    CHECK(scene.images.at(0).texels == gltf.load().images.at(0).texels);
    CHECK(scene.materials.at(0).blend == source::Blend::alpha);
}

TEST_CASE("an OBJ reads the same however it was saved") {
    const std::string text = GENERATE(
        "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n", "v 0 0 0\rv 1 0 0\rv 0 1 0\rf -3 -2 -1",
        "  v\t0  0 0 \n\nv +1.0e0 0 0 1 # one\n# C:\\\nv 0 1 \\\n 0\nf 1 2 3 #face\n",
        "f 1/1/1 2/2/2 3/3/3\nv 0 0 0\nv 1 0 0\nv 0 1 0\n",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn nan nan nan\ng\nusemtl (null)\nf 1//1 2//1 3//1\n");
    CHECK(same_triangle(Folder{}.load(text), Folder{}.load(corners + "f 1 2 3\n")));
}

TEST_CASE("OBJ polygons of any size and shape are tiled exactly") {
    check_tiling({{0, 0}, {2, 1}, {4, 0}, {2, 4}});
    check_tiling({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 1}});
    check_tiling({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}});
    std::mt19937 random{1};
    for (const int count : {5, 6, 7, 8, 9, 10, 20, 21, 300, 1001}) {
        std::vector<glm::dvec2> star;
        for (int i = 0; i < count; ++i) {
            const double angle = (count % 2 == 0 ? 2 : -2) * std::numbers::pi * i / count;
            star.push_back(glm::round(static_cast<double>(1000 + random() % 9000) *
                                      glm::dvec2{std::cos(angle), std::sin(angle)}));
        }
        check_tiling(star);
    }
}

TEST_CASE("missing OBJ normals are smooth only within a smoothing group") {
    const auto normal = [](const std::string& first, const std::string& second) {
        return test::posed(
                   Folder{}.load(corners + "v 0 0 1\n" + first + "\nf 1 2 3\n" + second + "\nf 1 3 4\n"))[0]
            .normal;
    };
    CHECK(close_to(normal("s 1", ""), glm::normalize(glm::dvec3{1, 0, 1})));
    CHECK(normal("s 1", "s 2") == glm::dvec3{0, 0, 1});
    CHECK(normal("s off", "") == glm::dvec3{0, 0, 1});
}

TEST_CASE("OBJ objects, colours, lines and points are kept") {
    const std::string red = GENERATE("1 0.2 0", "255 51 0");
    const source::Scene scene = Folder{}.load(
        "v 0 0 0 " + red + "\nv 1 0 0\nv 0 1 0\no left arm\nf 1 2 3\nl 1 2 3\nusemtl x\np 1\ng b\np 2 3\n");
    CHECK(close_to(test::posed(scene)[0].colour, {1, 0.2, 0}));
    CHECK(test::posed(scene)[1].colour == glm::dvec3{1});
    CHECK(scene.nodes.at(0).name == "left arm");
    CHECK(std::array{scene.meshes[0].lines.size(), scene.meshes[0].points.size(),
                     scene.meshes.at(1).points.size(),
                     scene.counts.triangles} == std::array<std::size_t, 4>{2, 1, 2, 1});
    CHECK(Folder{}.load(corners).meshes.at(0).points.size() == 3);
}

TEST_CASE("OBJ libraries and textures are found as their authors name them") {
    const std::string name =
        GENERATE("My Maps\\WOOD 1.PNG", ".\\..\\my lib\\my maps\\wood 1.png",
                 "-clamp on \"My Maps/Wood 1.png\"", "C:\\Users\\Ann\\beside.png", "/home/ann/beside.png");
    const Folder folder;
    std::filesystem::create_directories(folder.path() / "My Lib/My Maps");
    folder.write("My Lib/My Maps/Wood 1.png", source::encode_png(test::GltfFile::picture()));
    folder.write("My Lib/beside.png", source::encode_png(test::GltfFile::picture()));
    folder.write("My Lib/a b.mtl", "\xEF\xBB\xBFnewmtl Material #25 \r\nKd 0 0 0\r\nmap_Kd " + name +
                                       "\r\nnewmtl Material #26\r\n");
    const source::Scene scene =
        folder.load("usemtl Material #25\n" + corners + "f 1 2 3\nmtllib my lib\\a b.mtl\n");
    CHECK((scene.materials.at(0).image && scene.warnings.empty()));
    CHECK(test::posed(scene)[0].colour == glm::dvec3{1});
}

TEST_CASE("MTL terms become a material, and what is missing gives a warning") {
    Folder folder;
    CHECK(test::posed(folder.load_material(""))[0].colour == glm::dvec3{1});
    CHECK(close_to(test::posed(folder.load_material("Kd 0.25"))[0].colour, glm::dvec3{0.5370987}));
    CHECK(folder.load_material("Ke 0 1 0").materials.at(0).emissive == glm::dvec3{0, 1, 0});
    CHECK(test::posed(folder.load_material("Tr 0.25"))[0].alpha == 0.75);
    CHECK(warns(folder.load_material("map_Kd gone.png"), "gone.png is missing"));
    CHECK(warns(folder.load("mtllib gone.mtl\n" + corners), "gone.mtl is missing"));
    CHECK_REFUSED(folder.load_material("map_Kd ../t.png"), "outside the model's folder");
    CHECK_REFUSED(folder.load_material("Kd 0,5 1 1"), "lib.mtl line 2");

    folder.write("t.png", source::encode_png(test::GltfFile::picture()));
    folder.write("mask.png", source::encode_png({"", 2, 1, {{0, 0, 0, 255}, {255, 255, 255, 255}}}));
    const source::Scene cut = folder.load_material("map_Kd -s 2 3 1 -o 1 0 0 t.png\nmap_d mask.png");
    CHECK((cut.materials.at(0).alpha_cutoff && cut.images.at(0).texels[0][3] == 0 &&
           cut.images[0].texels[1][3] == 255));
    CHECK(test::posed(cut)[1].uv == glm::dvec2{3, -2});

    folder.options.textures = {folder.path() / "t.png"};
    CHECK(folder.load_material("").materials.at(0).image == 0U);
    CHECK(warns(folder.load(corners + "f 1 2 3"), "no place for the texture"));
}

TEST_CASE("a faulty OBJ is refused by its line, and another format with the way out") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"f 1 2 4", "line 4 uses a vertex beyond the 3"},
        {"f 1 2 -4", "line 4 uses a vertex beyond the 3"},
        {"vt 0 0\nf 1/1 2/1 3/2", "line 5 uses a texture coordinate"},
        {"f 0 1 2", "line 4: \"0\" is not a corner"},
        {"f 1 2 99999999999", "is not a corner"},
        {"v 0,5 1 1", "decimal points"},
        {"v 1 1", "line 4: a vertex needs three numbers"},
        {"v 1 nan 1", "line 4: a vertex needs three numbers"},
        {"v 1 1e99 1\nf 1 2 4", "out of range"},
    }));
    const Folder folder;
    const std::string faulty = corners + text;
    CHECK_REFUSED(folder.load(faulty), cause);
    CHECK_REFUSED(import::load(folder.write("a.fbx", std::string{"Kaydara FBX Binary"})),
                  "Blender and export glTF");
    CHECK_REFUSED(folder.load("\xFF\xFEv"), "save it as UTF-8");
}

#include "catch.hpp"
#include "import/load.hpp"
#include "import/mascot_writer.hpp"
#include "import/sound.hpp"
#include "source/scratch.hpp"

#include <numbers>

using namespace daub;
using test::BmpFile;
using test::Bytes;
using test::close_to;
using test::MbacFile;
using test::mtra_file;

namespace {

struct Folder : test::Scratch {
    import::Options options;

    source::Scene load(const MbacFile& file = {}) const {
        source::Scene scene = import::load(write("hero.mbac", file.bytes()), options);
        CHECK(test::is_sound(scene));
        return scene;
    }
};

// Where the square's last corner is: (1, 0, 0) in the second bone.
glm::dvec3 far_corner(source::Scene scene, double seconds, std::size_t clip = 0) {
    scene.pattern_mask = 4;
    return source::freeze(scene, clip, seconds).meshes.at(0).triangles.back().corners[2].position;
}

} // namespace

TEST_CASE("every MBAC version and format gives the same square") {
    const auto [version, vertices, normals, polygons, lone_table] =
        GENERATE(table<int, int, int, int, bool>({{2, 1, 0, 1, false},
                                                  {3, 1, 0, 1, false},
                                                  {4, 1, 1, 1, false},
                                                  {4, 2, 2, 2, false},
                                                  {4, 2, 0, 2, false},
                                                  {5, 1, 2, 1, false},
                                                  {5, 2, 1, 2, false},
                                                  {5, 2, 1, 2, true},
                                                  {5, 2, 2, 3, false},
                                                  {5, 1, 0, 3, false}}));
    const source::Scene scene = Folder{}.load({version, vertices, normals, polygons, 0x20, lone_table});
    CHECK(std::array{scene.counts.triangles, scene.counts.vertices, scene.counts.bones} ==
          std::array<std::size_t, 3>{polygons == 3 ? 4U : 3U, 4, 2});
    for (const source::Triangle& triangle : scene.meshes.at(0).triangles) {
        const auto& [a, b, c] = triangle.corners;
        CHECK(close_to(glm::cross(b.position - a.position, c.position - a.position), {0, 0, 1}));
    }
    const auto& [a, b, c] = scene.meshes[0].triangles.back().corners;
    CHECK(std::array{a.position, b.position, c.position} ==
          std::array<glm::dvec3, 3>{{{0, 1, 0}, {1, 0, 0}, {1, 1, 0}}});
    CHECK(close_to(a.normal, {0, 0, 1}));
    CHECK(close_to(b.normal, normals == 0 ? a.normal : glm::dvec3{-0.5, 0, 0.866}, 1e-3));
    CHECK(close_to(c.normal, normals == 0 ? a.normal : glm::dvec3{0.7071, 0.7071, 0}, 1e-3));
    CHECK(close_to(far_corner(scene, 0), {1, 1, 0}));
}

TEST_CASE("MBAC attributes become materials") {
    Folder folder;
    folder.write("hero.bmp", BmpFile{}.bytes());
    const auto look = [&](const MbacFile& file) {
        return folder.load(file).materials.at(file.polygon_format == 3 ? 1 : 0);
    };
    CHECK(look({.attributes = 0x4}).blend == source::Blend::add);
    CHECK(look({.attributes = 0x6}).blend == source::Blend::subtract);
    CHECK(look({.attributes = 0x10}).double_sided);
    CHECK(look({.attributes = 0x200}).depth_key == source::DepthKey::farthest);
    CHECK(look({.attributes = 0x60}).sphere_mapped);
    CHECK_FALSE(look({.attributes = 0x40}).sphere_mapped);
    CHECK_FALSE(look({.normal_format = 0, .attributes = 0x20}).lit);
    const source::Material oldest = look({3, 1, 0, 1, 0x6});
    CHECK((oldest.alpha_cutoff && oldest.double_sided && !oldest.lit &&
           oldest.blend == source::Blend::replace));

    const source::Scene scene = folder.load();
    CHECK((scene.materials.at(0).lit && scene.materials[0].blend == source::Blend::half));
    CHECK(scene.meshes[0].triangles[0].corners[0].colour == glm::dvec3{1, 0.2, 0});
    CHECK(scene.meshes[0].triangles[1].corners[1].uv == glm::dvec2{2.5 / 3, 1.5 / 2});
}

TEST_CASE("only palette index 0 is the key, and only where a polygon asks") {
    Folder folder;
    folder.write("HERO.BMP", GENERATE(BmpFile{}, BmpFile{.depth = 4}, BmpFile{.top_down = true},
                                      BmpFile{.os2 = true}, BmpFile{.offset_error = -8})
                                 .bytes());
    const source::Scene keyed = folder.load({.attributes = 1});
    CHECK(keyed.materials.at(1).alpha_cutoff);
    constexpr std::array<std::uint8_t, 4> blue{0, 0, 255, 255};
    CHECK(keyed.images.at(0).texels == std::vector{{255, 0, 0, 0}, {255, 0, 0, 255}, blue, blue, blue, blue});
    CHECK(folder.load().images.at(0).texels[0] == std::array<std::uint8_t, 4>{255, 0, 0, 255});
}

TEST_CASE("textures fill MBAC slots in order, and an empty slot is grey") {
    Folder folder;
    const source::Scene bare = folder.load({.attributes = 0});
    CHECK((bare.materials.at(1).lit && !bare.materials[1].image && test::warns(bare, "slot 1 is empty")));
    folder.write("b.bmp", BmpFile{}.bytes());
    CHECK(test::warns(folder.load(), "b.bmp, the only BMP"));

    folder.options.textures = {folder.path() / "b.bmp", folder.write("a.bmp", BmpFile{}.bytes()),
                               folder.path() / "b.bmp"};
    folder.options.sphere_map = folder.path() / "a.bmp";
    const source::Scene scene = folder.load();
    CHECK(scene.images.at(scene.materials.at(1).image.value()).name == "b.bmp");
    CHECK(scene.images.at(scene.materials.at(2).image.value()).name == "a.bmp");
    CHECK(test::warns(scene, "no place for the texture"));
    CHECK((scene.sphere_map == 2U && scene.materials[0].sphere_mapped));
    CHECK_FALSE(folder.load({.attributes = 0x60}).materials[0].sphere_mapped);
}

TEST_CASE("MBAC patterns follow the default, an action's keys, or the option") {
    Folder folder;
    const auto shown = [&](double seconds) {
        return source::freeze(folder.load(), 0, seconds).meshes.at(0).triangles.size();
    };
    CHECK(shown(0) == 1);
    folder.write("hero.mtra", mtra_file({Bytes{}.u8({1})}));
    CHECK(shown(0) == 1);
    folder.write("hero.mtra",
                 mtra_file({Bytes{}.u8({1})}, 5, Bytes{}.u16({2, 15}).u32({4}).u16({30}).u32({6})));
    CHECK(std::array{shown(0.49), shown(0.5), shown(1)} == std::array<std::size_t, 3>{1, 3, 4});
    folder.options.pattern = 4;
    CHECK(shown(1) == 3);
}

TEST_CASE("an action follows Mascot's formula between its keys") {
    const int version = GENERATE(2, 3, 4, 5);
    const int rest_scale = GENERATE(1, 3);
    Folder folder;
    folder.write("hero.mtra", mtra_file({test::full_record()}, version));
    const source::Scene scene = folder.load({.second_bone_scale = 4096 * rest_scale});
    CHECK((scene.clips.at(0).name == "hero" && scene.clips[0].loops && scene.clips[0].length == 2.0));
    for (int step = 1; step < 50; ++step) {
        const double t = std::min(step / 41.0, 1.0);
        const double x = t / std::hypot(t, 1 - t);
        const double z = (1 - t) / std::hypot(t, 1 - t);
        const double roll = 2.5 * std::numbers::pi * t;
        const glm::dvec3 rolled = (1 + t) * glm::dvec3{std::cos(roll), std::sin(roll), 0};
        const glm::dvec3 expected{rest_scale * z * rolled.x, 1 + rolled.y, t - x * rolled.x};
        CHECK(close_to(far_corner(scene, step / 41.0), expected, 0.005 * rest_scale));
    }
}

TEST_CASE("each type of MTRA record poses its bone, in clips that can be chosen") {
    Folder folder;
    const std::string moves =
        mtra_file({Bytes{}.u8({0}).u16({0, -4096, 0, 256, 8192, 0, 0, 0, 0, 0, 4096, 0}),
                   Bytes{}.u8({3}).u16({0, 0, 128, 1, 0, 0, 0, 4096, 2048}),
                   Bytes{}.u8({4}).u16({1, 0, 0, 0, -4096, 1, 0, 1024}), Bytes{}.u8({5}).u16({1, 0, 9, 0, 0}),
                   Bytes{}.u8({6}).u16({1, 0, -128, 0, 0, 0, 0})});
    folder.options.animations = {folder.write("moves.mtra", moves).string()};
    const source::Scene scene = folder.load();
    const std::array<glm::dvec3, 5> expected{{{2, 3, 0}, {-1, 1, 1}, {0, 0, 0}, {0, 1, -1}, {0, 1, 0}}};
    for (std::size_t i = 0; i < expected.size(); ++i) {
        CHECK(close_to(far_corner(scene, 1, i), expected[i]));
    }
    folder.options.animations = {"moves.3", "moves"};
    CHECK(folder.load().clips.at(0).name == "moves.3");
    CHECK(folder.load().clips.at(1).name == "moves.0");
    folder.options.animations = {"moves", "dance"};
    CHECK_REFUSED(folder.load(), "no clip called dance; the model has moves.0, moves.1");
}

TEST_CASE("faulty Mascot files are refused by their cause") {
    Folder folder;
    CHECK_REFUSED(folder.load({.version = 6}), "MBAC version 6");
    CHECK_REFUSED(folder.load({.version = 4}), "polygon format 3 is not part of MBAC version 4");
    CHECK_REFUSED(folder.load({.last_index = 4}), "vertex 4 of 4");
    CHECK_REFUSED(folder.load({.second_parent = 1}), "bone 1 has the parent 1");
    CHECK_REFUSED(folder.load({.second_bone_vertices = 3}), "own 5 vertices of 4");
    const auto changed = [&](std::size_t place, char value) {
        std::string bytes = MbacFile{}.bytes();
        bytes.at(place) = value;
        return import::load(folder.write("hero.mbac", bytes));
    };
    CHECK_REFUSED(changed(10, 0), "more polygons than the header");
    CHECK_REFUSED(changed(10, 2), "fewer polygons than the header");
    CHECK_REFUSED(changed(22, 34), "34 patterns");
    CHECK_REFUSED(changed(62, 9), "a run of vertices passes the 4");

    CHECK_REFUSED(import::load(folder.write("hero.mtra", mtra_file({Bytes{}.u8({7})}))), "with --animation");
    CHECK_REFUSED(folder.load(), "record type 7");
    folder.write("hero.mtra", mtra_file({Bytes{}.u8({5}).u16({2, 9, 0, 0, 1, 8, 0, 0, 1})}));
    CHECK_REFUSED(folder.load(), "go backwards");
    CHECK_REFUSED(import::load(folder.write("packed.mbac", std::string(4, 7))), "scrambled");
}

TEST_CASE("a Mascot file that is cut anywhere is refused") {
    const auto [name, whole] =
        GENERATE(table<std::string, std::string>({{"hero.mbac", MbacFile{}.bytes()},
                                                  {"hero.mtra", mtra_file({test::full_record()})},
                                                  {"hero.bmp", BmpFile{}.bytes()}}));
    const Folder folder;
    folder.load();
    for (std::size_t size = 4; size < whole.size(); ++size) {
        folder.write(name, whole.substr(0, size));
        CHECK_REFUSED(import::load(folder.path() / "hero.mbac"), "cut short");
    }
}

// Runs the daub command as a user would.
#include "asset/scenes.hpp"
#include "source/image.hpp"
#include "source/scratch.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

namespace {

using namespace daub;
namespace fs = std::filesystem;
using Texel = std::array<std::uint8_t, 4>;

/// A working directory that holds knot.glb.
class Shell {
public:
    Shell() { fs::copy_file(test::scene_path("knot"), path("knot.glb")); }

    fs::path path(const std::string& name) const { return scratch_.path() / name; }
    void write(const std::string& name, const std::string& content) const { scratch_.write(name, content); }

    std::string read(const std::string& name) const {
        const std::vector<std::byte> bytes = source::read_file(path(name));
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    /// The exit status, or -1 after a signal.
    int daub(const std::string& arguments) const {
        const std::string command = "cd '" + scratch_.path().string() + "' && exec '" DAUB_TOOL "' " +
                                    arguments + " >stdout 2>stderr";
        const int status = std::system(command.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    source::Image render(const std::string& arguments) const {
        REQUIRE(daub("render -o out.png " + arguments) == 0);
        CHECK(read("stderr").empty());
        return source::decode_image(source::read_file(path("out.png")), "out.png");
    }

    void check_fails(const std::string& arguments, const std::string& cause) const {
        CAPTURE(arguments);
        CHECK(daub(arguments) == 1);
        const std::string message = read("stderr");
        CAPTURE(message);
        CHECK(message.find(cause) != std::string::npos);
        CHECK(std::ranges::count(message, '\n') == 1);
    }

private:
    test::Scratch scratch_;
};

bool same(const source::Image& a, const source::Image& b) {
    return a.width == b.width && a.texels == b.texels;
}

} // namespace

TEST_CASE("A scene and its asset render alike, at 320x240 on 6090d0", "[cli]") {
    const Shell shell;
    const source::Image direct = shell.render("knot.glb");
    CHECK((direct.width == 320 && direct.height == 240));
    CHECK(direct.texels[0] == Texel{0x63, 0x92, 0xCE, 255}); // The nearest in RGB565.
    CHECK(std::ranges::count(direct.texels, direct.texels[0]) < 60000);

    const std::string name = GENERATE("knot.daub", "knot.bin");
    REQUIRE(shell.daub("convert knot.glb -o " + name) == 0);
    CHECK(same(shell.render(name), direct));
}

TEST_CASE("An asset keeps its options, and render's own override them", "[cli]") {
    const Shell shell;
    REQUIRE(shell.daub("convert knot.glb -o knot.daub --background FF0000 --ambient 1") == 0);
    const source::Image stored = shell.render("knot.daub");
    CHECK(stored.texels[0] == Texel{255, 0, 0, 255});
    CHECK(same(stored, shell.render("knot.glb --background ff0000 --ambient 1")));
    CHECK_FALSE(same(stored, shell.render("knot.daub --ambient 0.3")));
    CHECK(same(shell.render("knot.daub --background 6090d0 --ambient 0.3"), shell.render("knot.glb")));
}

TEST_CASE("Frames are stacked from top to bottom", "[cli]") {
    const Shell shell;
    const source::Image stack = shell.render("knot.glb --size 50x31 --time 1 --frames 3 --fps 0.5");
    CHECK((stack.width == 50 && stack.height == 93));
    std::vector<Texel> expected;
    for (const std::string seconds : {"1", "3", "5"}) {
        const source::Image frame = shell.render("knot.glb --size 50x31 --time " + seconds);
        CHECK(std::search(expected.begin(), expected.end(), frame.texels.begin(), frame.texels.end()) ==
              expected.end());
        expected.insert(expected.end(), frame.texels.begin(), frame.texels.end());
    }
    CHECK(same(stack, {"", 50, 93, expected}));
}

TEST_CASE("White is 255, and no background is transparent", "[cli]") {
    const Shell shell;
    shell.write("triangle.gltf",
                R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "corners"}]})");
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    source::write_file(shell.path("corners"), std::as_bytes(std::span{corners}));

    const source::Image image = shell.render("triangle.gltf --ambient 1 --background none");
    const auto covered = std::ranges::count(image.texels, Texel{255, 255, 255, 255});
    CHECK(covered > 10000);
    CHECK(std::ranges::count(image.texels, Texel{0, 0, 0, 0}) == 320 * 240 - covered);
}

TEST_CASE("The longest sides can be drawn", "[cli]") {
    const Shell shell;
    CHECK(shell.render("knot.glb --size 8192x2").width == 8192);
    CHECK(shell.render("knot.glb --size 2x8192").height == 8192);
}

TEST_CASE("A failure gives one line and leaves an older output intact", "[cli]") {
    const Shell shell;
    REQUIRE(shell.daub("convert knot.glb -o knot.daub") == 0);
    shell.write("short.daub", shell.read("knot.daub").substr(0, 1000));
    shell.write("short.glb", shell.read("knot.glb").substr(0, 1000));
    shell.write("text.daub", "hello");
    shell.write("old", "older output");

    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"convert absent.glb", "absent.glb"},
             {"convert 'two\nlines.glb'", "lines.glb"},
             {"convert short.glb", "short.glb"},
             {"convert knot.daub", "already a .daub file"},
             {"convert knot.glb --size 4x4", "--size"},
             {"convert knot.glb --ambient 1.5", "--ambient"},
             {"convert knot.glb --ambient nan", "--ambient"},
             {"convert knot.glb --background 12345", "--background"},
             {"convert knot.glb --background 0x1234", "--background"},
             {"render short.daub", "short.daub: the asset is truncated"},
             {"render text.daub", "not a Daub asset"},
             {"render knot.glb --size 0x10", "--size"},
             {"render knot.glb --size 8193x10", "--size"},
             {"render knot.glb --size 320", "--size"},
             {"render knot.glb --size 3x2x1", "--size"},
             {"render knot.glb --time inf", "--time"},
             {"render knot.glb --frames 0", "--frames"},
             {"render knot.glb --fps 0", "--fps"},
             {"render knot.glb --frames 2000000000", "pixels in all"},
             {"render", "IN"},
         }) {
        shell.check_fails(arguments + " -o old", cause);
        CHECK(shell.read("old") == "older output");
    }
    shell.check_fails("", "convert or render");
    shell.check_fails("paint", "paint");
    shell.check_fails("convert knot.glb", "--output");
    shell.check_fails("render knot.glb -o absent/out.png", "absent/out.png");
}

TEST_CASE("An output that is the input is refused, under any name", "[cli]") {
    const Shell shell;
    fs::create_symlink("knot.glb", shell.path("link"));
    const std::string before = shell.read("knot.glb");
    shell.check_fails("convert knot.glb -o ./knot.glb", "overwrite the input");
    shell.check_fails("render knot.glb -o link", "overwrite the input");
    CHECK((shell.read("knot.glb") == before));
}

TEST_CASE("Help names the options", "[cli]") {
    const Shell shell;
    CHECK(shell.daub("render --help") == 0);
    CHECK(shell.read("stdout").find("--size WxH") != std::string::npos);
}

// Runs the daub command as a user would.
#include "cli/shell.hpp"

#include <stb/stb_image.h>

#include <cstring>

using namespace daub;
using namespace daub::test;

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
             {"render knot.glb --format rgb332", "--format takes rgb565, "},
             {"render knot.glb --band-rows 0", "--band-rows"},
             {"render knot.glb --fog ffffff,9,3", "--fog"},
             {"render knot.glb --camera nobody", "no camera called nobody"},
             {"render knot.glb --eye 1,2", "--eye"},
             {"render knot.daub --animation swim", "no clip called swim"},
             {"convert knot.glb --animation swim", "no clip called swim"},
             {"convert knot.glb --texture absent.png", "absent.png"},
             {"convert knot.glb --colors 257", "--colors"},
             {"convert knot.glb --max-texture 2048", "--max-texture"},
             {"convert knot.glb --range 7E-20", "--range"},
             {"convert knot.glb --palette knot.daub", "holds no palette"},
             {"convert knot.glb --palette knot.daub --format bgr555", "only for --format indexed8"},
             {"palette knot.daub", "before they are converted"},
             {"render", "IN"},
         }) {
        shell.check_fails(arguments + " -o old", cause);
        CHECK(shell.read("old") == "older output");
    }
    shell.check_fails("", "convert, render");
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
    for (const std::string command : {"", "convert", "render", "view", "info", "palette"}) {
        CHECK(shell.daub(command + " --help") == 0);
        CHECK(shell.read("stdout").find("Examples:\n  daub " + command) != std::string::npos);
    }
    CHECK(shell.daub("--version") == 0);
    CHECK(shell.read("stdout").starts_with("daub 0."));
}

TEST_CASE("Every format draws the same scene, in bands of any height", "[cli]") {
    const Shell shell;
    const std::string format = GENERATE("rgb565", "rgb565-swapped", "bgr555", "indexed8", "xrgb8888");
    const std::string effects = GENERATE("", " --fog c0c0c0,2,40");
    CAPTURE(format, effects);
    const std::string scene = "'" + scene_path("road") + "'" + effects;
    const source::Image whole = shell.render(scene + " --format " + format);
    const source::Image usual = shell.render(scene);
    CHECK(share_unlike(whole, usual, 20) < 0.002);
    CHECK(same(whole, usual) == format.starts_with("rgb565"));
    CHECK(same(usual, shell.render("'" + scene_path("road") + "'")) == effects.empty());

    REQUIRE(shell.daub("convert " + scene + " -o road.daub --format " + format) == 0);
    const std::string in_bands = "road.daub --format " + format + " --band-rows ";
    for (const std::string rows : {"1", "7", "16", "1000"}) {
        CHECK(same(shell.render(in_bands + rows), whole));
    }
    CHECK(same(shell.render("road.daub"), format == "xrgb8888" ? usual : whole));

    // An asset for one display can still be seen on another.
    REQUIRE(shell.daub("convert " + scene + " -o usual.daub") == 0);
    CHECK(share_unlike(shell.render("usual.daub --format " + format), usual, 20) < 0.002);
    if (format == "indexed8") {
        shell.check_fails("render road.daub -o out.png --format rgb565", "converted for indexed8");
    }
}

TEST_CASE("Dither changes pixels a little, and each debug view a lot", "[cli]") {
    const Shell shell;
    const source::Image plain = shell.render("knot.glb");
    const source::Image dithered = shell.render("knot.glb --dither");
    CHECK(share_unlike(dithered, plain, 0) > 0.02);
    CHECK(share_unlike(dithered, plain, 20) < 0.001);
    for (const std::string view : {"order", "overdraw", "wireframe"}) {
        const source::Image shown = shell.render("knot.glb --debug " + view);
        CHECK(share_unlike(shown, plain, 20) > 0.1);
        CHECK(share_unlike(shell.render("knot.glb --format indexed8 --band-rows 240 --debug " + view), shown,
                           20) < 0.01);
    }
}

TEST_CASE("Camera options look from where they say", "[cli]") {
    const Shell shell;
    // A red square in front of a larger green one, both two-sided, and far enough away to change the units.
    shell.write("pair.obj", "v 89999 -1 1 1 0 0\nv 90001 -1 1 1 0 0\nv 90001 1 1 1 0 0\nv 89999 1 1 1 0 0\n"
                            "v 89998 -2 0 0 1 0\nv 90002 -2 0 0 1 0\nv 90002 2 0 0 1 0\nv 89998 2 0 0 1 0\n"
                            "f 1 2 3 4\nf 4 3 2 1\nf 5 6 7 8\nf 8 7 6 5\n");
    const auto reds = [&](const std::string& camera) {
        const source::Image image = shell.render("pair.obj --ambient 1 --size 200x200 " + camera);
        return std::ranges::count(image.texels, Texel{255, 0, 0, 255});
    };
    // From 10 away at 90 degrees, a side of 2 takes a tenth of the picture.
    CHECK(reds("--eye 90000,0,11 --target 90000,0,0 --fov 90") == 20 * 20);
    CHECK(reds("--eye 90000,0,11 --target 90000,0,0 --fov 90 --zoom 2") == 40 * 40);
    CHECK(reds("--orbit 0,0") > 3000);
    CHECK(reds("--orbit 180,0") == 0);
    CHECK(reds("--orbit -30,20 --turntable --frames 2") == reds("--orbit -30,20") + reds("--orbit 150,20"));
    CHECK(reds("--camera daub.camera") == reds(""));
}

TEST_CASE("A GIF holds the frames of the PNG, and loops", "[cli]") {
    const Shell shell;
    const std::string options = "knot.glb --size 64x48 --turntable --frames 6 --fps 25 --background none";
    const source::Image stack = shell.render(options);
    REQUIRE(shell.daub("render -o out.gif " + options) == 0);
    const std::string gif = shell.read("out.gif");
    CHECK(gif.find("NETSCAPE2.0") != std::string::npos);

    // stb_image shares no code with the encoder.
    source::Image frames;
    int count = 0;
    int* delays = nullptr;
    stbi_uc* const texels =
        stbi_load_gif_from_memory(reinterpret_cast<const stbi_uc*>(gif.data()), static_cast<int>(gif.size()),
                                  &delays, &frames.width, &frames.height, &count, nullptr, 4);
    REQUIRE((count == 6 && frames.width == 64 && frames.height == 48));
    CHECK(delays[5] == 40);
    frames.texels.resize(stack.texels.size());
    std::memcpy(frames.texels.data(), texels, frames.texels.size() * sizeof(Texel));
    stbi_image_free(texels);
    stbi_image_free(delays);
    for (std::size_t i = 0; i < stack.texels.size(); ++i) {
        // That decoder keeps the last frame where the next is clear.
        frames.texels[i] =
            stack.texels[i][3] == 0 && i >= std::size_t{64} * 48 ? stack.texels[i] : frames.texels[i];
    }
    CHECK(share_unlike(frames, stack, 20) < 0.001);
}

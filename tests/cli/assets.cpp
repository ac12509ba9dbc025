// Models, images and fonts on their way through the daub command.
#include "cli/shell.hpp"
#include "import/gltf_file.hpp"
#include "import/mascot_writer.hpp"
#include "oracle/draw.hpp"
#include "oracle/measure.hpp"

#include <zlib.h>

using namespace daub;
using namespace daub::test;
using nlohmann::json;

namespace {

constexpr Texel pink{255, 0, 255, 255};

source::Image picture(int width, int height, const std::function<Texel(int, int)>& texel) {
    source::Image image{"", width, height, {}};
    for (int i = 0; i < width * height; ++i) {
        image.texels.push_back(texel(i % width, i / width));
    }
    return image;
}

Texel rgba(int red, int green, int blue, int alpha = 255) {
    const glm::u8vec4 bytes{red, green, blue, alpha};
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

json info(const Shell& shell, const std::string& arguments) {
    REQUIRE(shell.daub("info --json " + arguments) == 0);
    return json::parse(shell.read("stdout"));
}

/// A square from (0, 0) to (1, 1) that shows a square of an image.
void write_square(const Shell& shell, const std::string& image, double low, double high) {
    const std::string from = std::to_string(low);
    const std::string to = std::to_string(high);
    shell.write("square.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd " + image + '\n');
    shell.write("square.obj", "mtllib square.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt " +
                                  from + ' ' + from + "\nvt " + to + ' ' + from + "\nvt " + to + ' ' + to +
                                  "\nvt " + from + ' ' + to + "\nf 1/1 2/2 3/3 4/4\n");
}

/// Two by two: clear, white, opaque black and red.
std::string four_bit_png() {
    using namespace std::string_literals;
    const auto word = [](uLong value) {
        return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                           static_cast<char>(value >> 8), static_cast<char>(value)};
    };
    const auto chunk = [&](const std::string& body) {
        return word(body.size() - 4) + body +
               word(crc32(0, reinterpret_cast<const Bytef*>(body.data()), static_cast<uInt>(body.size())));
    };
    const std::array<Bytef, 4> rows{0, 0x01, 0, 0x23};
    std::string packed(64, '\0');
    uLongf size = packed.size();
    REQUIRE(compress(reinterpret_cast<Bytef*>(packed.data()), &size, rows.data(), rows.size()) == Z_OK);
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR" + word(2) + word(2) + "\4\3\0\0\0"s) +
           chunk("PLTE\0\0\0\xFF\xFF\xFF\0\0\0\xFF\0\0"s) + chunk("tRNS\0"s) +
           chunk("IDAT" + packed.substr(0, size)) + chunk("IEND");
}

} // namespace

TEST_CASE("A 4-bit PNG keeps its clear entry, its black and its white, in every format", "[cli]") {
    const Shell shell;
    const std::string format = GENERATE("rgb565", "rgb565-swapped", "bgr555", "indexed8", "xrgb8888");
    const std::string colours = GENERATE("", " --colors 16", " --swappable");
    CAPTURE(format, colours);
    shell.write("icon.png", four_bit_png());
    REQUIRE(shell.daub("convert icon.png -o icon.daub --format " + format + colours) == 0);
    CHECK(shell.render("icon.daub --background none --band-rows 1 --format " + format).texels ==
          std::vector<Texel>{{0, 0, 0, 0}, {255, 255, 255, 255}, {0, 0, 0, 255}, {255, 0, 0, 255}});
    CHECK((info(shell, "icon.daub")["textures"][0]["bits"] == 4) == (colours == " --colors 16"));
}

TEST_CASE("An image keeps its size and alphas, or takes a key", "[cli]") {
    const Shell shell;
    const source::Image glow =
        picture(37, 21, [](int x, int y) { return rgba(7 * x, 12 * y, 0, y < 10 ? 255 : 128); });
    shell.write("glow.png", glow);
    CHECK(share_unlike(shell.render("glow.png --background none"), glow, 14) == 0);
    CHECK(shell.render("glow.png --max-texture 10").texels.size() == 10 * 6);
    CHECK(shell.render("glow.png --background none").texels[0][3] == 255);
    CHECK(shell.render("glow.png --background none --key 000000").texels[0][3] == 0);
}

TEST_CASE("Every valid PngSuite file comes back as it went in", "[cli]") {
    const fs::path folder = DAUB_SOURCE_DIR "/../shared/corpus/pngsuite";
    if (!fs::exists(folder)) {
        WARN("skipped: there is no corpus beside the source");
        return;
    }
    const Shell shell;
    int count = 0;
    for (const fs::path& file : fs::recursive_directory_iterator{folder}) {
        if (file.extension() == ".png") {
            CAPTURE(file);
            source::Image expected = source::decode_image(source::read_file(file), "");
            for (Texel& texel : expected.texels) {
                texel = rgba(texel[0] * texel[3] / 255, texel[1] * texel[3] / 255, texel[2] * texel[3] / 255);
            }
            CHECK(share_unlike(shell.render("'" + file.string() + "' --background 000000"), expected, 12) ==
                  0);
            ++count;
        }
    }
    CHECK(count > 50);
}

TEST_CASE("glTF's alpha modes, sides and wrap modes look as in Mesa", "[cli]") {
    const std::string mode = GENERATE("OPAQUE", "MASK", "BLEND");
    const int wrap = GENERATE(10497, 33071, 33648);
    CAPTURE(mode, wrap);
    GltfFile file;
    // Two triangles that cross, of which one turns its back.
    file.attribute("POSITION") =
        file.add_accessor<float>("VEC3", {-3, -2, 1, 3, -2, -1, 0, 3, 0, -3, 2, -1, 3, 2, 1, 0, -3, 0});
    file.add_texture();
    file.attribute("TEXCOORD_0") =
        file.add_accessor<float>("VEC2", {-1, 2, 2, 2, 0.5, -1, -1, 0, 2, 0, 0.5, 2});
    file.root["images"][0]["bufferView"] = file.add_view(source::encode_png(
        picture(5, 3, [](int x, int y) { return rgba(60 * x, 120 * y, 0, (x + 2 * y) % 4 * 85); })));
    file.root["samplers"][0] = {{"wrapS", wrap}, {"wrapT", wrap}};
    file.root["textures"][0]["sampler"] = 0;
    file.root["materials"][0]["alphaMode"] = mode;
    file.root["materials"][0]["doubleSided"] = true;
    file.root["cameras"][0] = {{"type", "perspective"}, {"perspective", {{"yfov", 1}, {"znear", 0.1}}}};
    file.root["nodes"][1] = {{"camera", 0}, {"translation", {0, 0, 5}}};
    file.root["scenes"][0]["nodes"][1] = 1;

    const Shell shell;
    shell.write("model.glb", file.glb());
    const source::Scene scene = file.load();
    oracle::View view = oracle::view_at(scene, 0);
    view.ambient = 1;
    const oracle::Bounds bounds = oracle::draw_bounds(scene, view);
    for (const std::string format : {"rgb565", "bgr555", "indexed8", "xrgb8888"}) {
        CAPTURE(format);
        const source::Image drawn = shell.render("model.glb --ambient 1 --band-rows 16 --format " + format);
        CHECK(oracle::score(drawn, bounds).wrong_percent < (format == "indexed8" ? 1 : 0.05));
    }
    const source::Image alone = shell.render("model.glb --background none");
    CHECK(std::ranges::any_of(alone.texels, [](const Texel& texel) { return std::abs(texel[3] - 85) < 8; }) ==
          (mode == "BLEND"));
}

TEST_CASE("A skinned export with quads, two materials and tiling coordinates opens no seam", "[cli]") {
    // A strip of four quads up the Y axis, in two primitives that meet at y = 2. Its top bends away.
    GltfFile file;
    file.add_texture();
    file.root["materials"][1] = {{"pbrMetallicRoughness", {{"baseColorFactor", {0, 1, 0, 1}}}}};
    for (const int part : {0, 1}) {
        std::vector<float> positions;
        std::vector<float> uvs;
        std::vector<float> weights;
        std::vector<std::uint8_t> joints;
        for (int i = 0; i < 6; ++i) {
            const auto x = static_cast<float>(i % 2);
            const int row = 2 * part + i / 2;
            const auto y = static_cast<float>(row);
            positions.insert(positions.end(), {4 * x - 2, y, 0});
            uvs.insert(uvs.end(), {5 * x - 2.5F, -1.5F * y});
            weights.insert(weights.end(), {1 - y / 4, y / 4, 0, 0});
            joints.insert(joints.end(), {0, 1, 0, 0});
        }
        file.root["meshes"][0]["primitives"][static_cast<std::size_t>(part)] = {
            {"material", part},
            {"indices", file.add_accessor<std::uint16_t>("SCALAR", {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4})},
            {"attributes",
             {{"POSITION", file.add_accessor("VEC3", positions)},
              {"TEXCOORD_0", file.add_accessor("VEC2", uvs)},
              {"WEIGHTS_0", file.add_accessor("VEC4", weights)},
              {"JOINTS_0", file.add_accessor("VEC4", joints)}}}};
    }
    file.root["nodes"] =
        R"([{"name": "top"}, {"name": "root", "children": [0]}, {"mesh": 0, "skin": 0}])"_json;
    file.root["skins"][0]["joints"] = {1, 0};
    file.root["scenes"][0]["nodes"] = {1, 2};
    file.add_channel("rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, -0.2F, 0, 0.1F, 0.9746794F});

    const Shell shell;
    shell.write("strip.glb", file.glb());
    REQUIRE(shell.daub("convert strip.glb -o strip.daub") == 0);
    CHECK(info(shell, "strip.glb")["source"] == R"({"triangles": 8, "vertices": 12, "bones": 2})"_json);
    // From this near, the strip fills the picture and the join runs across it.
    const std::string close =
        "strip.daub --ambient 1 --background ff00ff --eye 0,2,2 --target 0,2,0 --fov 30";
    const source::Image frames = shell.render(close + " --frames 12 --fps 11");
    CHECK(std::ranges::count(frames.texels, pink) == 0);
    for (const Texel& colour : {rgba(255, 0, 0), rgba(0, 0, 255), rgba(0, 255, 0)}) {
        CHECK(std::ranges::count(frames.texels, colour) > 10000);
    }
    CHECK_FALSE(same(shell.render(close), shell.render(close + " --time 1")));
}

TEST_CASE("A cell of an atlas never shows its neighbours, however it is reduced", "[cli]") {
    const Shell shell;
    shell.write("atlas.png", picture(100, 100, [](int x, int y) {
                    const bool inside = std::min(x, y) >= 31 && std::max(x, y) < 69;
                    return inside ? rgba(0, 100 + (x * 7 + y * 13) % 150, 0) : pink;
                }));
    write_square(shell, "atlas.png", 0.31, 0.69);
    const std::string options = GENERATE("", "--max-texture 16", "--max-texture 2", "--mipmaps", "--colors 4",
                                         "--mipmaps --max-texture 32 --format indexed8");
    CAPTURE(options);
    const std::string film = "square.obj --ambient 1 --background 000000 --turntable --frames 12 " + options;
    for (const std::string size : {" --size 200x200", " --size 14x14"}) {
        const source::Image frames = shell.render(film + size);
        CHECK(std::ranges::any_of(frames.texels, [](const Texel& texel) { return texel[1] > 100; }));
        CHECK(std::ranges::none_of(frames.texels, [](const Texel& texel) { return texel[0] > 16; }));
    }
}

TEST_CASE("Textures come from options, or from outside only by permission, and warnings are told", "[cli]") {
    const Shell shell;
    fs::create_directory(shell.path("art"));
    shell.write("blue.png", picture(1, 1, [](int, int) { return rgba(0, 0, 255); }));
    write_square(shell, "../blue.png", 0, 1);
    fs::copy(shell.path("square.obj"), shell.path("art"));
    fs::rename(shell.path("square.mtl"), shell.path("art/square.mtl"));
    const auto blues = [](const source::Image& image) {
        return std::ranges::count(image.texels, rgba(0, 0, 255));
    };
    shell.check_fails("convert art/square.obj -o out.daub", "--allow-outside-files");
    CHECK(blues(shell.render("art/square.obj --ambient 1 --allow-outside-files")) > 10000);

    REQUIRE(shell.daub("render square.obj -o out.png --ambient 1 --texture blue.png --texture blue.png") ==
            0);
    CHECK(blues(shell.image("out.png")) > 10000);
    CHECK(shell.read("stderr").find("daub: warning: square.obj: the model has no place for the texture") !=
          std::string::npos);

    const source::Image shiny = shell.render("knot.glb --sphere-map blue.png --background 000000");
    CHECK(std::ranges::count_if(shiny.texels, [](const Texel& texel) { return texel[2] == 255; }) > 10000);
}

TEST_CASE("Assets share one palette, and hold little of it", "[cli]") {
    const Shell shell;
    const source::Image badge = picture(8, 8, [](int x, int y) { return rgba(x * 30, 255, y * 30); });
    shell.write("badge.png", badge);
    REQUIRE(shell.daub("palette knot.glb badge.png -o colours.daub --blend-tables --fog 808080,1,9") == 0);
    REQUIRE(shell.daub("convert knot.glb -o knot.daub --palette colours.daub") == 0);
    CHECK(share_unlike(shell.render("knot.daub --palette colours.daub"), shell.render("knot.glb"), 20) <
          0.002);
    CHECK(same(shell.render("knot.daub"), shell.render("knot.daub --palette colours.daub")));
    CHECK(share_unlike(shell.render("badge.png --palette colours.daub"), badge, 20) == 0);
    CHECK(info(shell, "knot.daub")["rom"]["palette"] < 17'000);
    CHECK(info(shell, "colours.daub")["rom"]["palette"] > 240'000);

    REQUIRE(shell.daub("palette badge.png -o other.daub") == 0);
    shell.check_fails("render knot.daub -o out.png --palette other.daub", "another palette");
}

TEST_CASE("Simplified models keep their outline", "[cli]") {
    const Shell shell;
    const json whole = info(shell, "knot.glb");
    const int triangles = whole["source"]["triangles"];
    const std::string fewer = "knot.glb --max-triangles " + std::to_string(triangles / 4);
    CHECK(info(shell, fewer)["meshes"][0]["positions"] < whole["meshes"][0]["positions"].get<int>() * 2 / 3);
    const source::Image fine = shell.render("knot.glb");
    CHECK(share_unlike(shell.render(fewer), fine, 100) < 0.1);

    REQUIRE(shell.daub("convert knot.glb -o knot.daub --lods 2") == 0);
    CHECK(same(shell.render("knot.daub"), fine));
    CHECK_FALSE(same(shell.render("knot.daub --detail 1"), fine));
    CHECK(share_unlike(shell.render("knot.daub --detail 1"), fine, 100) < 0.12);
}

TEST_CASE("Info accounts for every byte, and conversion is reproducible", "[cli]") {
    const Shell shell;
    const std::string options = " --format indexed8 --mipmaps --lods 1";
    REQUIRE(shell.daub("convert knot.glb -o one.daub" + options) == 0);
    REQUIRE(shell.daub("convert '" + scene_path("knot") + "' -o two.daub" + options) == 0);
    CHECK((shell.read("one.daub") == shell.read("two.daub")));

    const json facts = info(shell, "one.daub");
    std::size_t sum = 0;
    for (const json& bytes : facts["rom"]) {
        sum += bytes.get<std::size_t>();
    }
    CHECK(facts["rom"]["total"] == shell.read("one.daub").size());
    CHECK(sum == 2 * shell.read("one.daub").size());
    CHECK(facts["rom"]["other"] < 1000);
    CHECK(facts["memory"]["work"] > 1000);
    CHECK(shell.daub("info knot.glb") == 0);
    CHECK(shell.read("stdout").find("triangles ") != std::string::npos);
}

TEST_CASE("Source output compiles, whatever the names", "[cli]") {
    GltfFile file;
    for (const std::string name :
         {"class", "Left Wheel.001", "left-wheel 001", "*/ #error\n", "Жук", "9", "__"}) {
        file.root["scenes"][0]["nodes"].push_back(file.root["nodes"].size());
        file.root["nodes"].push_back({{"name", name}});
    }
    file.add_channel("translation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0});
    file.root["animations"][0]["name"] = "Run!";
    const Shell shell;
    shell.write("model.glb", file.glb());
    REQUIRE(shell.daub("convert model.glb -o model.daub") == 0);

    const std::string extension = GENERATE(".c", ".h", ".cpp", ".hpp");
    const bool is_c = extension.size() == 2;
    const std::string language = is_c ? " -x c" : " -x c++";
    REQUIRE(shell.daub("convert model.glb -o '3 cars" + extension + "'") == 0);
    shell.write("main.txt", std::string{is_c ? "#include \"3 cars.h\"\n"
                                             : "#include \"3 cars.hpp\"\nusing namespace assets;\n"} +
                                R"(#include <stdio.h>
        int main(void) {
            const int sum = asset_3_cars_node_class + asset_3_cars_node_left_wheel_001_2 + asset_3_cars_node_u416u443u43a;
            fwrite(asset_3_cars_data, 1, asset_3_cars_size, stdout);
            return sum + 16 * asset_3_cars_clip_run + 32 * ((size_t)asset_3_cars_data % 4 != 0);
        })");
    const int status =
        shell.run(std::string{"'" DAUB_COMPILER "' -Wall -Wextra -pedantic -Werror -o program "} +
                  (is_c ? "-std=c99" : "-std=c++20") + language + " main.txt" +
                  (extension.starts_with(".c") ? language + " '3 cars" + extension + "'" : ""));
    INFO(shell.read("stderr"));
    REQUIRE(status == 0);
    CHECK(shell.run("./program") == 1 + 3 + 5);
    CHECK((shell.read("stdout") == shell.read("model.daub")));

    shell.write("ship.h", "void fly(void);\n");
    shell.check_fails("convert model.glb -o ship.c", "will not replace it");
    CHECK(shell.read("ship.h") == "void fly(void);\n");
}

TEST_CASE("A font is baked at a size, with the characters asked for", "[cli]") {
    const std::string font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (!fs::exists(font)) {
        WARN("skipped: DejaVu Sans is not installed");
        return;
    }
    const Shell shell;
    shell.write("lines.txt", "я\n");
    REQUIRE(shell.daub("convert " + font +
                       " -o sans.daub --font-size 24 --range 30-39,U+416 --characters ab "
                       "--characters-from lines.txt --range 4E00") == 0);
    CHECK(shell.read("stderr").find("lacks 1 of the characters, such as U+4E00") != std::string::npos);
    const std::vector<std::byte> bytes = source::read_file(shell.path("sans.daub"));
    const OpenedAsset asset = Asset::open(bytes);
    REQUIRE((asset && asset->font()));
    for (const char32_t character : std::u32string_view{U"09Жabя"}) {
        CHECK(asset->font()->has(character));
    }
    CHECK_FALSE(asset->font()->has('c'));
    CHECK(std::abs(asset->font()->line_height() - 24) <= 1);
    CHECK(std::ranges::count(shell.render("sans.daub --text Ж9").texels, rgba(255, 255, 255)) > 20);
}

TEST_CASE("A still picture skips a blank start, unless it is asked for", "[cli]") {
    const Shell shell;
    GltfFile file;
    file.add_channel("scale", "LINEAR", {0, 2}, {0, 0, 0, 1, 1, 1});
    shell.write("grow.glb", file.glb());
    const source::Image still = shell.render("grow.glb");
    CHECK(same(still, shell.render("grow.glb --time 1")));
    CHECK_FALSE(same(still, shell.render("grow.glb --time 0")));
}

TEST_CASE("The pattern mask chooses a figure's faces", "[cli]") {
    const Shell shell;
    shell.write("hero.mbac", MbacFile{}.bytes());
    shell.write("hero.bmp", BmpFile{}.bytes());
    const auto covered = [&](const std::string& mask) {
        REQUIRE(shell.daub("render hero.mbac -o out.png --background none --eye 0.5,0.5,4 --target 0.5,0.5,0 "
                           "--pattern " +
                           mask) == 0);
        const source::Image image = shell.image("out.png");
        return static_cast<double>(
            std::ranges::count_if(image.texels, [](const Texel& texel) { return texel[3] != 0; }));
    };
    // Pattern 1 is a triangle that is half of pattern 2's square.
    const double triangle = covered("2");
    REQUIRE(triangle > 500);
    CHECK(std::abs(covered("4") / triangle - 2) < 0.05);
}

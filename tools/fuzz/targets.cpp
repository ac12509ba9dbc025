// daub-fuzz --target=NAME: libFuzzer's way into each parser. An input must be refused in one line, or else
// give a scene that keeps the promises of tools/source, or an asset that can be drawn.
#include "import/byte_reader.hpp"
#include "import/load.hpp"
#include "import/m3g_writer.hpp"
#include "import/mascot_bitmap.hpp"
#include "import/mascot_writer.hpp"
#include "import/sound.hpp"
#include "preview/preview.hpp"
#include "shell/recording.hpp"
#include "source/image.hpp"
#include "source/scratch.hpp"
#include "topdown/controller.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>

namespace {

using namespace daub;
using test::M3gFile;

void require(bool condition, const char* promise) {
    if (!condition) {
        std::fprintf(stderr, "daub-fuzz: expected %s\n", promise);
        std::abort();
    }
}

// Where the models seem to lie, beside one image.
const test::Scratch& folder() {
    static const test::Scratch scratch;
    static const auto picture =
        scratch.write("picture.png", source::encode_png({"", 2, 1, {{9, 9, 9, 0}, {255, 0, 0, 255}}}));
    return scratch;
}

void import_model(const std::string& name, const std::string& bytes) {
    source::Scene scene;
    try {
        scene = import::load_bytes(std::as_bytes(std::span{bytes}), folder().path() / name);
    } catch (const std::runtime_error& error) {
        require(std::string_view{error.what()}.find('\n') == std::string_view::npos, "an error of one line");
        return;
    }
    require(test::is_sound(scene), "a sound scene");
    source::freeze(std::move(scene), 0, 0.4);
}

// Puts the checksums right, or no change would get past them.
void m3g(const std::string& bytes) {
    std::string mended = bytes;
    for (std::size_t start = 12; start + 13 <= mended.size();) {
        import::ByteReader header{std::as_bytes(std::span{mended}).subspan(start), "a section"};
        const auto compression = static_cast<int>(header.u8());
        const std::size_t length = header.u32();
        if (length < 13 || length > mended.size() - start) {
            break;
        }
        mended.replace(start, length,
                       M3gFile::section(compression, mended.substr(start + 9, length - 13), header.u32()));
        start += length;
    }
    import_model("model.m3g", mended);
}

void m3g_objects(const std::string& bytes) {
    import_model("model.m3g", M3gFile{bytes}.bytes());
}

void mtra(const std::string& bytes) {
    folder().write("model.mtra", bytes);
    import_model("model.mbac", test::MbacFile{}.bytes());
}

void bmp(const std::string& bytes) {
    test::error_of([&] {
        const source::Image image =
            import::mascot::decode_texture(std::as_bytes(std::span{bytes}), "texture");
        require(std::ssize(image.texels) == std::ptrdiff_t{image.width} * image.height, "a whole image");
    });
}

void mtl(const std::string& bytes) {
    folder().write("model.mtl", bytes);
    import_model("model.obj", "mtllib model.mtl\nusemtl glass\nv 0 0 0\nvt 1 1\nf 1/1 1/1 1/1\n");
}

void daub_asset(const std::string& text) {
    // A block of its own is aligned, and lets the sanitizer see the first byte past its end.
    const auto view = std::as_bytes(std::span{text});
    const std::vector<std::byte> bytes{view.begin(), view.end()};
    if (const OpenedAsset asset = Asset::open(bytes)) {
        preview::Settings settings;
        settings.size = {48, 32};
        settings.seconds = 0.4;
        test::error_of([&] { preview::draw(*asset, settings); });
    }
}

void map(const std::string& text) {
    static topdown::Race race;
    if (const auto fault = race.load(text)) {
        require(fault->line >= 1 && fault->column >= 1 && fault->column <= std::ssize(text) + 1,
                "a place in the text");
        return;
    }
    for (int step = 0; step < 2 * topdown::countdown_steps; ++step) {
        race.step(topdown::best_command(race));
        const auto [x, y] = race.player().position;
        require(race.map().contains(floor(x), floor(y)), "a car that stays on the map");
    }
}

void recording(const std::string& text) {
    shell::Replay replay{text};
    for (int step = 0; step < 2000 && replay.next("state=won"); ++step) {
    }
    require(!replay.fault() || (replay.fault()->line >= 1 && replay.fault()->column >= 1),
            "a place in the text");
}

using Target = void (*)(const std::string&);

Target target = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::map<std::string, Target> targets{
        {"bmp", bmp},
        {"daub", daub_asset},
        {"gltf", [](const std::string& bytes) { import_model("model.glb", bytes); }},
        {"m3g", m3g},
        {"m3g-objects", m3g_objects},
        {"map", map},
        {"mbac", [](const std::string& bytes) { import_model("model.mbac", bytes); }},
        {"mtl", mtl},
        {"mtra", mtra},
        {"obj", [](const std::string& bytes) { import_model("model.obj", bytes); }},
        {"recording", recording},
    };
    for (const auto& [name, function] : targets) {
        if (std::count(*argv, *argv + *argc, "--target=" + name) != 0) {
            target = function;
        }
    }
    require(target != nullptr, "--target=NAME, with a name that scripts/fuzz lists");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}

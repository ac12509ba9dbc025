// daub-fuzz-seeds FOLDER: writes each fuzz target's first inputs to FOLDER/TARGET, with the tests' own
// writers.
#include "compile/compile.hpp"
#include "import/gltf_file.hpp"
#include "import/m3g_writer.hpp"
#include "import/mascot_writer.hpp"

#include <cstdio>

namespace {

using namespace daub;
using test::Bytes;
using test::M3gFile;
namespace fs = std::filesystem;

constexpr std::string_view obj_text = R"(mtllib model.mtl
o shape
v 0 0 0 1 0 0
v 2 1 0
v 4 0 1
v 2 4 0
vt 0 1
vn 0 0 1
usemtl glass
s 1
f 1 2 3 -1
g other
f 1/1/1 2//1 \
  3/1
l 1 2 3
p 4
)";

constexpr std::string_view mtl_text = R"(newmtl glass
Kd 1 0.5 0
Ke 0.1
d 0.5
map_Kd -s 2 2 1 -o 0 1 0 -clamp on .\picture.png
map_d picture.png
)";

void write_seeds(const fs::path& folder) {
    const auto write = [&](const std::string& target, const std::string& name, const auto& content) {
        fs::create_directories(folder / target);
        source::write_file(folder / target / name, std::as_bytes(std::span{content}));
    };
    const auto write_model = [&](const std::string& target, const std::string& name,
                                 const std::string& content) {
        write(target, name, content);
        write("daub", target + "-" + name, compile::compile(import::load(folder / target / name)));
    };

    const M3gFile everything = M3gFile::with_everything();
    write_model("m3g", "stored", everything.bytes());
    write("m3g", "packed",
          M3gFile::container(
              M3gFile::section(1, M3gFile::deflated(everything.objects), everything.objects.size())));
    write("m3g-objects", "everything", everything.objects);
    M3gFile referring;
    referring.mesh({.textures = {referring.texture(referring.reference("picture.png"))}});
    write("m3g-objects", "referring", referring.objects);

    write_model("mbac", "5", test::MbacFile{}.bytes());
    write("mbac", "4", test::MbacFile{4, 2, 1, 2}.bytes());
    write("mbac", "3", test::MbacFile{3, 1, 0, 1}.bytes());
    write("mtra", "5", test::mtra_file({test::full_record()}, 5, Bytes{}.u16({1, 9}).u32({2})));
    write("mtra", "3",
          test::mtra_file({Bytes{}.u8({0}).u16({0, -4096, 0, 9, 8192, 0, 0, 0, 0, 0, 4096, 0})}, 3));
    write("bmp", "windows", test::BmpFile{}.bytes());
    write("bmp", "os2", test::BmpFile{.depth = 4, .os2 = true}.bytes());
    write_model("obj", "shape", std::string{obj_text});
    write("mtl", "glass", mtl_text);

    write("map", "track", std::string{"\xEF\xBB\xBF; a track\r\n,==,T \r\n/.^\\,\r\n#C:B,\r\n,P..,\r\n"});
    write("map", "room", std::string{"_B_\nB_P\n"});
    write("recording", "all", std::string{"seed 7\n; start\n2 a\n3 up touch -20 45\r\nexpect state=won\n"});

    test::GltfFile gltf;
    gltf.use_every_feature();
    write_model("gltf", "everything", gltf.glb());
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 2) {
            throw std::runtime_error{"give the folder to write to"};
        }
        write_seeds(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "daub-fuzz-seeds: %s\n", error.what());
        return 1;
    }
}

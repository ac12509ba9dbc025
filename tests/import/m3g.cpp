#include "catch.hpp"
#include "import/load.hpp"
#include "import/m3g_writer.hpp"
#include "import/sound.hpp"
#include "source/image.hpp"
#include "source/scratch.hpp"

#include <numbers>

using namespace daub;
using test::Bytes;
using test::close_to;
using test::posed;
using test::warns;
using File = test::M3gFile;
using Texel = std::array<std::uint8_t, 4>;

namespace {

source::Scene load(const std::string& bytes, const import::Options& options = {}) {
    source::Scene scene = import::load_bytes(std::as_bytes(std::span{bytes}), "model.m3g", options);
    CHECK(test::is_sound(scene));
    return scene;
}

source::Scene load(const File& file) {
    return load(file.bytes());
}

// Where the triangle's first corner is along X, less the 1 at which it rests.
double travel(const source::Scene& scene, double seconds, std::size_t clip = 0) {
    return posed(scene, seconds, clip)[0].position.x - 1;
}

double facing(const source::Scene& scene) {
    const auto [a, b, c] = posed(scene);
    return glm::normalize(glm::cross(b.position - a.position, c.position - a.position)).z;
}

std::vector<std::byte> grey_png(int side) {
    return source::encode_png(
        {"", side, side, std::vector<Texel>(static_cast<std::size_t>(side * side), {9, 9, 9, 255})});
}

} // namespace

TEST_CASE("an M3G file with all 22 types imports them") {
    source::Scene scene = load(File::with_everything());
    CHECK(std::array{scene.counts.triangles, scene.counts.vertices, scene.counts.bones} ==
          std::array<std::size_t, 3>{3, 9, 1});
    const auto holder = [&](auto part) {
        return *std::ranges::find_if(scene.nodes,
                                     [&](const source::Node& node) { return (node.*part).has_value(); });
    };
    const source::Light light = holder(&source::Node::light).light.value();
    CHECK((light.kind == source::Light::Kind::spot && light.intensity == -2 && light.spot_exponent == 4));
    CHECK((light.attenuation == glm::dvec3{1, 2, 3} && light.colour == glm::dvec3{1, 0, 0.2}));
    CHECK(light.spot_angle == Approx(std::numbers::pi / 6));
    CHECK(holder(&source::Node::sprite).sprite->crop.width == -4);
    CHECK((holder(&source::Node::alignment).id == 7 && holder(&source::Node::alignment).name == "id7"));
    CHECK(scene.nodes.at(scene.active_camera.value()).camera->far_distance == 50.0);
    CHECK((scene.background->image && scene.background->repeat_x && !scene.background->repeat_y));
    CHECK((!scene.fog.value().exponential && scene.fog->far_distance == 40));
    const source::Material look = scene.materials.at(0);
    CHECK((look.blend == source::Blend::alpha && look.alpha_cutoff == 9 / 255.0 && look.double_sided &&
           look.fogged));
    CHECK((look.ambient == glm::dvec3{0.2} && look.specular == glm::dvec3{1, 0, 0} && look.shininess == 16));
    CHECK_FALSE(scene.materials.at(1).fogged);

    source::animate(scene, scene.clips.at(0), 0.25);
    for (const glm::dvec3& colour :
         {scene.fog->colour, scene.background->colour, holder(&source::Node::light).light->colour}) {
        CHECK(close_to(colour, glm::dvec3{0.25}));
    }
    CHECK(scene.materials[0].tint.a == Approx(0.75));
    CHECK(scene.nodes[*scene.active_camera].camera->field_of_view == Approx(glm::radians(67.5)));
}

TEST_CASE("M3G containers load in every form that is found") {
    File file;
    file.mesh({});
    const std::string stored = File::section(0, file.objects, file.objects.size());
    const std::string packed = File::section(1, File::deflated(file.objects), file.objects.size());
    for (const std::string& bytes :
         {File::container(packed), File::container(File::section(1, "", 0) + stored),
          File::container(stored, 1, 1), File::container(stored, 1, 0, false),
          File::container(stored) + "the rest of an archive"}) {
        CHECK(posed(load(bytes))[2].position == glm::dvec3{1, 2, 0});
    }
}

TEST_CASE("M3G strips have one winding in all six encodings") {
    const int encoding = GENERATE(0, 1, 2, 128, 129, 130);
    const int width = encoding % 128 == 0 ? 32 : 8 * (encoding % 128);
    File file;
    const File::Ref vertices = file.buffer(
        file.array(2, 3, {9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0}));
    Bytes strips = File::object().u8({encoding});
    encoding < 128 ? strips.bits(width, {1}) : strips.u32({7}).bits(width, {1, 2, 3, 4, 5, 6, 7});
    const File::Ref indices = file.add(File::strips_type, strips.u32({2, 4, 3}));
    file.add(File::mesh_type, File::node().u32({vertices, 1, indices, file.appearance({})}));
    const std::vector<source::Triangle> triangles = load(file).meshes.at(0).triangles;
    REQUIRE(triangles.size() == 3);
    for (const source::Triangle& triangle : triangles) {
        CHECK(triangle.corners[0].normal == glm::dvec3{0, 0, 1});
    }
}

TEST_CASE("M3G deltas wrap round, colours are unsigned, and flat shading takes the last corner") {
    File file;
    const File::Ref positions = file.array(2, 3, {32767, 0, 0, 1, 0, 0, 0, 5, 0}, 1);
    const File::Ref vertices =
        file.buffer(positions, 0, file.array(1, 3, {100, 0, 0, 104, 0, 0, 103, 255, 0}, 1));
    const bool flat = GENERATE(false, true);
    const File::Ref mode =
        file.add(File::polygon_mode_type, File::object().u8({162, flat ? 164 : 165, 168, 0, 0, 0}));
    file.add(File::mesh_type,
             file.mesh_fields(File::node(), vertices, file.appearance({.polygon_mode = mode})));
    const auto corners = posed(load(file));
    CHECK(corners[2].position == glm::dvec3{-65535, 10, 0});
    CHECK(close_to(corners[1].colour, flat ? glm::dvec3{0.2, 1, 0} : glm::dvec3{0.8, 0, 0}));
}

TEST_CASE("M3G winding, culling and mirroring each turn a face over") {
    const int clockwise = GENERATE(0, 1);
    const int cull_front = GENERATE(0, 1);
    const int mirrored = GENERATE(0, 1);
    File file;
    file.mesh(
        {.polygon_mode = file.add(File::polygon_mode_type,
                                  File::object().u8({160 + cull_front, 165, 168 + clockwise, 0, 0, 0}))},
        File::node({}, Bytes{}.u8({1}).f32({0, 0, 0, mirrored == 0 ? 1.0 : -1.0, 1, 1, 0, 0, 0, 0}).u8({0})));
    CHECK(facing(load(file)) == ((clockwise + cull_front + mirrored) % 2 == 0 ? 1 : -1));
}

TEST_CASE("an M3G matrix acts before scale, rotation and translation, moving or not") {
    const bool moves = GENERATE(false, true);
    File file;
    const std::string transform = Bytes{}
                                      .u8({1})
                                      .f32({0, 0, 7, 2, 1, 1, 90, 0, 0, 5})
                                      .u8({1})
                                      .f32({1, 3, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    const File::Refs tracks =
        moves ? File::Refs{file.ramp(File::translation, {0, 0, 7}, {0, 0, 9})} : File::Refs{};
    file.world({file.mesh({}, File::node(tracks, transform))}, 0, 0, File::node({}, File::moved(50, 0, 0)));
    CHECK(close_to(posed(load(file), 1)[2].position, {-2, 16, moves ? 9 : 7}));
}

TEST_CASE("M3G normals are repaired only where no light of the file's sees them") {
    const auto [y, z] = GENERATE(table<int, int>({{0, -90}, {-90, 0}, {0, 0}}));
    File file;
    const File::Ref normals = file.array(1, 3, {0, y, z, 0, y, z, 0, y, z});
    const File::Ref vertices = file.buffer(file.array(1, 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}), normals);
    file.add(File::mesh_type,
             file.mesh_fields(File::node(), vertices, file.appearance({.material = file.material()})));
    CHECK(close_to(posed(load(file))[0].normal, {0, 0, 1}));
    CHECK_FALSE(load(file).materials.at(0).ambient);
    file.light();
    CHECK(
        close_to(posed(load(file))[0].normal, y + z == 0 ? glm::dvec3{0, 0, 1} : glm::dvec3{0, y, z} / 90.0));
}

TEST_CASE("M3G images of every format decode, with and without a palette") {
    const auto texel = [](int format, Bytes::Numbers pixel) {
        File file;
        file.image(format, 1, 1, pixel);
        file.image(format, 1, 1, {0}, pixel);
        const source::Scene scene = load(file);
        CHECK(scene.images.at(0).texels == scene.images.at(1).texels);
        CHECK((warns(scene, "on cards") && scene.meshes.size() == 2 && scene.counts.triangles == 0));
        return scene.images[0].texels.at(0);
    };
    CHECK(texel(96, {1}) == Texel{255, 255, 255, 1});
    CHECK(texel(97, {1}) == Texel{1, 1, 1, 255});
    CHECK(texel(98, {1, 2}) == Texel{1, 1, 1, 2});
    CHECK(texel(99, {1, 2, 3}) == Texel{1, 2, 3, 255});
    CHECK(texel(100, {1, 2, 3, 4}) == Texel{1, 2, 3, 4});
}

TEST_CASE("M3G texture functions and second units come to their formulas") {
    // The default colour is (1, 0.4, 0), the texel (0.2, 0.8, 0.4) with alpha 0.6, and the blend colour
    // green.
    const auto [first, second, expected] = GENERATE(table<int, int, glm::dvec4>({
        {File::modulate, 0, {0.2, 0.32, 0, 0.6}},
        {File::replace, 0, {0.2, 0.8, 0.4, 0.6}},
        {File::add_texel, 0, {1, 1, 0.4, 0.6}},
        {File::blend, 0, {0.8, 0.88, 0, 0.6}},
        {File::decal, 0, {0.52, 0.64, 0.24, 1}},
        {File::modulate, File::modulate, {0.04, 0.256, 0, 0.36}},
        {File::replace, File::add_texel, {0.4, 1, 0.8, 0.36}},
    }));
    File file;
    const File::Ref image = file.image(100, 1, 1, {51, 204, 102, 153});
    file.mesh({.textures = {file.texture(image, first), second == 0 ? 0 : file.texture(image, second)}});
    const source::Scene scene = load(file);
    const Texel texel = scene.images.at(scene.materials.at(0).image.value()).texels.at(0);
    const source::Vertex corner = posed(scene)[0];
    const glm::dvec4 result =
        glm::dvec4{texel[0], texel[1], texel[2], texel[3]} / 255.0 * glm::dvec4{corner.colour, corner.alpha};
    CHECK(glm::distance(result, expected) < 0.004);
}

TEST_CASE("a second M3G texture is baked texel by texel only if it lies as the first does") {
    const bool shifted = GENERATE(false, true);
    File file;
    const File::Ref first = file.texture(file.image(97, 1, 1, {255}), File::replace);
    const File::Ref second = file.texture(file.image(97, 4, 1, {0, 0, 200, 200}), File::modulate,
                                          shifted ? File::moved(0.5, 0, 0) : File::unmoved());
    file.mesh({.material = file.material(), .textures = {first, second}});
    const source::Scene scene = load(file);
    CHECK(scene.images.at(0).texels.back()[0] == (shifted ? 100 : 200));
    CHECK(warns(scene, "mean colour") == shifted);
    CHECK_FALSE(scene.materials.at(0).lit);
}

TEST_CASE("an M3G texture transform is baked, unless it moves") {
    File file;
    const double half = std::sqrt(0.5);
    const bool moves = GENERATE(false, true);
    const File::Ref keys = file.sequence(File::slerp, {{0, {0, 0, 0, 1}}, {1000, {0, 0, half, -half}}});
    const File::Refs tracks = moves ? File::Refs{file.track(File::orientation, keys)} : File::Refs{};
    file.mesh({.textures = {file.texture(file.image(97, 4, 1, {1, 2, 3, 4}), File::modulate,
                                         File::moved(3, 0, 0), tracks)}});
    const source::Scene scene = load(file);
    CHECK(scene.materials.at(0).uv_transform.has_value() == moves);
    const double angle = moves ? 0.8 * 1.5 * std::numbers::pi : 0;
    CHECK(close_to({posed(scene, 0.8)[1].uv, 0}, {3 + std::cos(angle), std::sin(angle), 0}, 0.003));
}

TEST_CASE("textures replace M3G placeholders, and a black one is left out until then") {
    File file;
    file.mesh({.textures = {file.texture(file.image(97, 2, 2, {0, 0, 0, 0}), File::replace)}});
    const source::Scene bare = load(file);
    CHECK((warns(bare, "--texture") && bare.materials.at(0).lit && !bare.materials[0].image));
    const test::Scratch scratch;
    const source::Scene filled = load(file.bytes(), {.textures = {scratch.write("real.png", grey_png(8))}});
    CHECK((filled.images.at(0).width == 8 && !filled.materials.at(0).lit && filled.warnings.empty()));
}

TEST_CASE("M3G meshes that write no colour show only if no other does") {
    File file;
    file.mesh({.compositing =
                   file.add(File::compositing_type, File::object().u8({0, 1, 0, 0, 68, 0}).f32({0, 0}))});
    CHECK(load(file).nodes.at(0).mesh);
    CHECK(warns(load(file), "no depth buffer"));
    file.mesh({});
    CHECK((!load(file).nodes.at(0).mesh && load(file).nodes.at(1).mesh && load(file).counts.triangles == 2));
}

TEST_CASE("M3G cameras of each projection, also outside the World") {
    const auto camera = [](const std::string& projection) {
        File file;
        file.world({}, file.add(File::camera_type, File::node().append(projection)));
        const source::Scene scene = load(file);
        const source::Camera found = scene.nodes.at(scene.active_camera.value()).camera.value();
        return glm::dvec3{found.parallel ? found.height : -glm::degrees(found.field_of_view),
                          found.near_distance, found.far_distance.value()};
    };
    CHECK(close_to(camera(Bytes{}.u8({49}).f32({8, 1, 1, 5})), {8, 1, 5}));
    CHECK(close_to(camera(Bytes{}.u8({48}).f32({1, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, -0.5, -1.5, 0, 0, 0, 1})),
                   {8, 1, 5}));
    CHECK(close_to(camera(Bytes{}.u8({48}).f32({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.5, -2.5, 0, 0, -1, 0})),
                   {-90, 1, 5}));
    CHECK_REFUSED(camera(Bytes{}.u8({50}).f32({180, 1, 1, 5})), "shows nothing");
}

TEST_CASE("an M3G node is aligned to the camera") {
    File file;
    const File::Ref eye = file.camera(File::node({}, File::moved(9, 0, 0)));
    file.world(
        {eye, file.mesh({}, File::node({}, File::unmoved(), 0, Bytes{}.u8({145, 148}).u32({0, eye})))});
    // +Z points along +X and +Y along +Z, so +X points along +Y.
    CHECK(close_to(posed(load(file))[2].position, {0, 1, 2}));
}

TEST_CASE("M3G morph targets use the base's scale, and missing weights are 0") {
    File file;
    const File::Ref base = file.triangle_buffer();
    const File::Ref rises = file.buffer(file.array(1, 3, {0, 0, 4, 1, 0, 0, 0, 1, 0}));
    const File::Ref slides = file.buffer(file.array(1, 3, {1, 0, 0, 1, 0, 0, 0, 1, 0}));
    const Bytes head = File::node({file.ramp(File::morph_weights, {0}, {-1})});
    file.add(
        File::morphing_type,
        file.mesh_fields(head, base, file.appearance({})).u32({2, rises}).f32({0.5}).u32({slides}).f32({3}));
    CHECK(close_to(posed(load(file), 0, 1)[0].position, {7, 0, 4}));
    CHECK(close_to(posed(load(file), 0.25)[0].position, {1, 0, -2}));
}

TEST_CASE("M3G bones are gathered by vertex, and the heaviest four kept") {
    File file;
    File::Refs bones{file.group(
        {}, File::node({file.ramp(File::translation, {0, 5, 0}, {10, 5, 0})}, File::moved(0, 5, 0)))};
    for (int i = 0; i < 4; ++i) {
        bones.push_back(file.group({}));
    }
    const File::Ref skeleton = file.group(bones, File::node({}, File::moved(0, 0, 3)));
    const File::Ref stray = file.group({});
    const bool outside = GENERATE(false, true);
    const File::Ref vertices = file.triangle_buffer();
    file.add(File::skinned_type,
             file.mesh_fields(File::node({}, File::moved(0, 0, 8)), vertices, file.appearance({}))
                 .u32({skeleton, 6, bones[0], 0, 2, 1, bones[0], 0, 1, 3, bones[1], 0, 1, 2})
                 .u32({bones[2], 0, 1, 2, bones[3], 0, 1, 2, outside ? stray : bones[4], 0, 1, 1}));
    if (outside) {
        CHECK_REFUSED(load(file), "not in its mesh's skeleton");
        return;
    }
    const auto [a, b, c] = posed(load(file), 1);
    CHECK((close_to(a.position, {5, 0, 8}) && close_to(b.position, {13, 0, 8}) &&
           close_to(c.position, {1, 2, 8})));
    CHECK((warns(load(file), "heaviest 4") && load(file).counts.bones == 5));
}

TEST_CASE("M3G keys decode from 8 and 16 bits, within a valid range that wraps") {
    const int encoding = GENERATE(1, 2);
    const int full = encoding == 1 ? 255 : 65535;
    File file;
    Bytes keys =
        File::object().u8({File::linear, 192, encoding}).u32({5000, 2, 0, 3, 3}).f32({-1, 0, 0, 10, 0, 0});
    keys.u32({3000}).bits(8 * encoding, {full, 0, 0}).u32({77}).bits(8 * encoding, {9, 0, 0});
    keys.u32({1000}).bits(8 * encoding, {full / 5, 0, 0});
    file.mesh({}, File::node({file.track(File::translation, file.add(File::sequence_type, keys))}));
    const source::Scene scene = load(file);
    CHECK(close_to({travel(scene, 0), travel(scene, 2), travel(scene, 4)}, {1, 5, 9}));
    CHECK((scene.clips.at(0).length == 3.0 && !scene.clips[0].loops));
}

TEST_CASE("an M3G controller's speed and reference point move the keys") {
    const double speed = GENERATE(2.0, -0.5);
    const int period = GENERATE(0, 2000);
    const int world_time = GENERATE(-300, 700);
    File file;
    const File::Ref keys = file.sequence(File::linear, {{0, {0, 0, 0}}, {1000, {4, 0, 0}}}, period);
    const File::Ref controller =
        file.controller({.speed = speed, .sequence_time = 800, .world_time = world_time});
    file.mesh({}, File::node({file.track(File::translation, keys, controller)}));
    const source::Scene scene = load(file);
    for (int step = 0; step <= 20; ++step) {
        const double seconds = scene.clips.at(0).length.value() * step / 20;
        const double time = 0.8 + speed * (seconds - world_time / 1000.0);
        const double share = period == 0 ? std::clamp(time, 0.0, 1.0) : std::abs(std::remainder(time, 2));
        CHECK(travel(scene, seconds) == Approx(4 * share).margin(1e-4));
    }
}

TEST_CASE("M3G controllers add up while they are active, and each has a clip of its own") {
    File file;
    const File::Ref keys = file.sequence(File::linear, {{0, {0, 0, 0}}, {4000, {8, 0, 0}}});
    const File::Ref early = file.track(File::translation, keys,
                                       file.controller({.weight = 0.5, .start = 1000, .end = 2000, .id = 1}));
    const File::Ref late =
        file.track(File::translation, keys, file.controller({.start = 1500, .end = 3000, .id = 2}));
    file.mesh({}, File::node({early, late}, File::moved(-3, 0, 0)));
    const source::Scene scene = load(file);
    for (const auto& [seconds, expected] :
         {std::pair{0.9, -3.0}, {1.2, 1.2}, {1.8, 5.4}, {2.5, 5.0}, {3.5, 6.0}}) {
        CHECK(travel(scene, seconds) == Approx(expected).margin(0.002));
    }
    CHECK(scene.clips.at(1).name == "controller1");
    CHECK(travel(scene, 0.5, 1) == Approx(1));
}

TEST_CASE("a linear M3G orientation runs along the chord") {
    File file;
    file.mesh({}, File::node({file.ramp(File::orientation, {0, 0, 0, 1}, {0, 0, 1, 0})}));
    const double angle = 2 * std::atan2(0.25, 0.75);
    CHECK(close_to(posed(load(file), 0.25)[0].position, {std::cos(angle), std::sin(angle), 0}));
}

TEST_CASE("M3G references reach images and other files, but only inside the folder") {
    const test::Scratch scratch;
    std::filesystem::create_directories(scratch.path() / "game/parts");
    scratch.write("game/parts/Skin.png", grey_png(4));
    scratch.write("secret.png", grey_png(4));
    std::filesystem::create_symlink("../secret.png", scratch.path() / "game/link.png");
    File part;
    part.mesh({.textures = {part.texture(part.reference("skin.png"))}});
    scratch.write("game/parts/part.m3g", part.bytes());
    const auto refer = [&](const std::string& uri, const import::Options& options = {}) {
        File file;
        file.reference(uri);
        return import::load(scratch.write("game/main.m3g", file.bytes()), options);
    };
    CHECK(refer("parts/part.m3g").images.at(0).width == 4);
    CHECK(refer("/parts/part.m3g").counts.triangles == 1);
    CHECK_REFUSED(refer("main.m3g"), "cycle");
    CHECK_REFUSED(refer("gone.png"), "gone.png: No such file");
    const std::string outside = GENERATE("../secret.png", "parts\\..\\..\\secret.png", "link.png", "");
    const std::string uri = outside.empty() ? (scratch.path() / "secret.png").string() : outside;
    CHECK_REFUSED(refer(uri), "outside the model's folder");
    CHECK(refer(uri, {.allow_outside_files = true}).images.size() == 1);

    for (int i = 0; i < 20; ++i) {
        File link;
        link.reference(std::to_string(i + 1));
        scratch.write("game/" + std::to_string(i), link.bytes());
    }
    CHECK_REFUSED(refer("0"), "nested more than 16 deep");
}

TEST_CASE("a damaged M3G container is refused by its cause") {
    const std::string whole = File::with_everything().bytes();
    for (std::size_t size = 7; size < whole.size(); size += 5) {
        CHECK_REFUSED(load(whole.substr(0, size)), "cut short");
    }
    std::string flipped = whole;
    flipped.at(100) ^= 1;
    CHECK_REFUSED(load(flipped), "checksum");
    CHECK_REFUSED(load(File::container("", 2)), "M3G version 2.0");
    CHECK_REFUSED(load(File::container("")), "no nodes and no images");
    const std::string bomb = File::deflated(std::string(1'000'000, '\0'));
    CHECK_REFUSED(load(File::container(File::section(1, bomb, 100))), "inflates to more than the 100");
    CHECK_REFUSED(load(File::container(File::section(1, bomb, 100'000'000))), "cannot inflate");
    CHECK_REFUSED(load(File::container(File::section(1, bomb, 4'000'000'000))), "limit of 268435456 bytes");
    CHECK_REFUSED(load(File::container(File::section(1, "not zlib", 100))), "section is damaged");
    CHECK_REFUSED(load(File::container(File::section(2, "abc", 3))), "compression scheme 2");
}

TEST_CASE("a faulty M3G object is refused by its number, class and cause") {
    // Objects 2 to 5 are two arrays, a buffer of three vertices and a group.
    const auto [type, body, cause] = GENERATE(table<int, std::string, std::string>({
        {23, "", "object 6 has the type 23"},
        {File::group_type, File::node().u32({1, 6}),
         "(Group): its child is object 6, which does not come before"},
        {File::group_type, File::node().u32({1, 4}), "of another class"},
        {File::group_type, File::node().u32({2, 5, 5}), "already has a parent"},
        {File::group_type, File::node().u32({4'000'000'000}), "cut short"},
        {File::group_type, File::node().u32({0, 0}), "4 bytes too many"},
        {File::group_type, File::node({}, File::moved(std::nan(""), 0, 0)).u32({0}), "out of range"},
        {File::group_type, File::node({}, Bytes{}.u8({2, 0})).u32({0}), "a boolean is 2"},
        {File::image_type, File::object().u8({99, 1}).u32({60000, 60000}), "60000x60000"},
        {File::image_type, File::object().u8({99, 0}).u32({8192, 8192, 0, 0}), "0 bytes for 8192x8192"},
        {File::image_type, File::object().u8({97, 0}).u32({1, 1, 1}).u8({0}).u32({1}).u8({1}),
         "colour 1 of 1"},
        {File::strips_type, File::object().u8({1, 0}).u32({1, 2}), "a strip has 2 indices"},
        {File::strips_type, File::object().u8({129}).u32({0, 1, 3}), "take 3 indices of 0"},
        {File::sequence_type, File::object().u8({176, 192, 0}).u32({9, 0, 0, -1, -1}), "cut short"},
        {File::sequence_type, File::object().u8({176, 192, 0}).u32({9, 0, 1, 1, 2, 5, 0, 4, 0}),
         "go backwards"},
        {File::mesh_type, File::node().u32({0, 0}), "no vertex buffer"},
    }));
    File file;
    file.triangle_buffer();
    file.group({});
    file.add(type, body);
    CHECK_REFUSED(load(file), cause);
}

TEST_CASE("a small M3G file cannot ask for a huge scene") {
    File file;
    SECTION("past its vertices") {
        file.add(File::mesh_type, file.mesh_fields(File::node(), file.triangle_buffer(), 0, 2'000'000'000));
        CHECK_REFUSED(load(file), "vertex 1999999999 of 3");
    }
    SECTION("by sharing them") {
        const File::Ref positions = file.add(
            File::array_type, File::object().u8({1, 3, 0}).u16({65535}).append(std::string(3 * 65535, 0)));
        const std::string mesh = file.mesh_fields(File::node(), file.buffer(positions), 0, 65535);
        for (int i = 0; i < 31; ++i) {
            file.add(File::mesh_type, mesh);
        }
        CHECK_REFUSED(load(file), "limit of 2000000 triangles");
    }
    SECTION("by looping fast for long") {
        const File::Ref keys = file.sequence(File::linear, {{0, {0, 0, 0}}}, 1);
        file.mesh({},
                  File::node({file.track(File::translation, keys, file.controller({.end = 2'000'000'000}))}));
        CHECK_REFUSED(load(file), "limit of 4000000 keys");
    }
    SECTION("by nesting") {
        for (File::Ref group = file.group({}); group < 65'540;) {
            group = file.group({group});
        }
        CHECK_REFUSED(load(file), "limit of 65535 nodes");
    }
}

#include "../bench/character/character.hpp"
#include "oracle/measure.hpp"
#include "scene/pageant.hpp"
#include "source/evaluate.hpp"

#include <filesystem>
#include <set>

namespace daub::test {
namespace {

struct Errors {
    double position = 0; ///< As a share of the mesh's size.
    double normal = 0;
};

/// As source::deform, with M3G's normals: each joint turns them, and then they are weighted.
source::Mesh expected_pose(const source::Scene& scene, std::size_t node) {
    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    source::Mesh posed = source::deform(scene, node, world);
    const source::Node& owner = scene.nodes[node];
    if (!owner.skin || !owner.mesh) {
        return posed;
    }
    const source::Mesh& mesh = scene.meshes[*owner.mesh];
    for (std::size_t i = 0; i < 3 * mesh.triangles.size(); ++i) {
        const source::Vertex& given = mesh.triangles[i / 3].corners[i % 3];
        const glm::dvec3 morphed =
            given.normal + (mesh.targets.empty()
                                ? glm::dvec3{0}
                                : owner.morph_weights[0] * mesh.targets[0].normals[given.row]);
        glm::dvec3 sum{0};
        for (std::size_t j = 0; j < 4; ++j) {
            const source::Joint& joint = scene.skins[*owner.skin].joints[mesh.bindings[given.row].joints[j]];
            sum += mesh.bindings[given.row].weights[j] *
                   (morphed * glm::inverse(glm::dmat3{world[joint.node] * joint.inverse_bind}));
        }
        posed.triangles[i / 3].corners[i % 3].normal = glm::normalize(sum);
    }
    return posed;
}

/// Between each posed vertex and the nearest corner that the source gives in doubles.
Errors pose_errors(source::Scene scene, std::size_t node, double seconds) {
    const Converted converted{scene, {.separate = true}};
    Instance model{converted.asset};
    model.animate({converted.asset.clip(0)}, in_fixed(seconds));
    const DeformedNode* const deformed = model.nodes()[node]->as<DeformedNode>();
    REQUIRE(deformed != nullptr);
    std::vector<std::uint32_t> room(deformed->pose_bytes() / 4);
    const PosedMesh posed = pose(*deformed, room.data());

    source::animate(scene, scene.clips[0], seconds);
    const source::Mesh expected = expected_pose(scene, node);
    const double unit = std::ldexp(1, converted.asset.unit_exponent());
    const double size = in_doubles(posed.mesh.radius) * unit;
    Errors worst;
    for (std::size_t i = 0; i < posed.mesh.position_count; ++i) {
        REQUIRE(overlaps(posed.mesh.bounds, Sphere{posed.mesh.positions[i]}));
        const glm::dvec3 position = in_doubles(posed.to_world * posed.mesh.positions[i]) * unit;
        const PositionNormal& n = posed.mesh.normals[i];
        const glm::dvec3 normal = in_doubles(posed.to_world.rotate({n[0], n[1], n[2]})) / 127.0;
        Errors nearest{HUGE_VAL, 0};
        for (const source::Triangle& triangle : expected.triangles) {
            for (const source::Vertex& corner : triangle.corners) {
                if (const double apart = glm::distance(corner.position, position) / size;
                    apart < nearest.position) {
                    nearest = {apart, glm::distance(corner.normal, normal)};
                }
            }
        }
        worst = {std::max(worst.position, nearest.position), std::max(worst.normal, nearest.normal)};
    }
    return worst;
}

source::Scene worm_under(const glm::dvec3& translation, const glm::dvec3& scale) {
    source::Scene scene = cube_kit();
    add_node(scene, "root", {}, translation).scale = scale;
    add_worm(scene, 0);
    return scene;
}

/// Of the pixels at a time in a clip, those that differ visibly from a still scene that was posed in doubles.
double wrong_percent(const source::Scene& scene, const Converted& converted, std::size_t clip,
                     double seconds) {
    source::Scene still = source::freeze(scene, clip, seconds);
    Instance model{converted.asset};
    model.animate({.clip = converted.asset.clip(clip), .loops = false}, in_fixed(seconds));
    const Converted frozen{still};
    Instance expected{frozen.asset};

    // Each frames itself and places its own sun, so they must be made to agree.
    const Fixed factor =
        in_fixed(std::ldexp(1, converted.asset.unit_exponent() - frozen.asset.unit_exponent()));
    Camera camera = model.view(Shot::size);
    camera.pose.origin *= factor;
    camera.near_distance *= factor;
    camera.far_distance = detail::saturate(std::int64_t{camera.far_distance.raw} * factor.raw >> 16);
    expected.camera = nullptr;
    expected.pass.camera = camera;
    expected.sun = model.sun;

    const auto image = [](Scene& shown) {
        source::Image result{"", Shot::size.width, Shot::size.height, {}};
        for (const std::uint16_t pixel : Shot::of(shown).pixels) {
            const Colour colour = Colour::from_rgb565(pixel);
            result.texels.push_back({colour.red, colour.green, colour.blue, 255});
        }
        return result;
    };
    const source::Image right = image(expected);
    CHECK(std::ranges::count(right.texels, right.texels.front()) < std::ssize(right.texels) - 100);
    return oracle::score(image(model), {right, right}).wrong_percent;
}

} // namespace

TEST_CASE("Skins and morph targets follow their formulas in doubles", "[scene][skins]") {
    const double seconds = GENERATE(0.0, 0.75, 2.0);
    for (const double scale : {1.0, -1.0, 0.001, 0.4, 3.0, 700.0, 1e5}) {
        CAPTURE(seconds, scale);
        const Errors errors =
            pose_errors(worm_under(glm::dvec3{90, -20, 5} * scale, glm::dvec3{scale}), 1, seconds);
        CHECK(errors.position < 0.0003);
        CHECK(errors.normal < 0.025);
    }
    const Errors uneven = pose_errors(worm_under({}, {1.5, 1, -0.6}), 1, seconds);
    CHECK(uneven.position < 0.0003);
    CHECK(uneven.normal < 0.04);

    source::Scene unskinned = worm_under({}, glm::dvec3{20});
    unskinned.nodes[1].skin.reset();
    const Errors morphed = pose_errors(unskinned, 1, seconds);
    CHECK(morphed.position < 0.0003);
    CHECK(morphed.normal < 0.025);
}

TEST_CASE("The benchmark's character is as stated, and looks as it does when posed in doubles",
          "[scene][skins]") {
    const source::Scene scene = bench::CharacterMaker::make();
    const Converted converted{scene};
    Instance model{converted.asset};
    const DeformedNode& body = *model.find("body")->as<DeformedNode>();
    CHECK((body.mesh().face_count == 500 && body.bones().size() == 20));
    CHECK(body.mesh().materials[0].lighting == Lighting::smooth);
    CHECK(body.mesh().materials[0].texture != no_texture);
    for (const double seconds : {0.0, 0.7, 1.3, 2.9}) {
        CHECK(pose_errors(scene, 20, seconds).normal < 0.025);
        CHECK(wrong_percent(scene, converted, 0, seconds) < 0.05);
    }
}

TEST_CASE("A mirrored skin shows its fronts", "[scene][skins]") {
    const source::Scene plain = worm_under({}, {1, 1, 1});
    const Converted converted{plain};
    Instance model{converted.asset};
    model.animate({converted.asset.clip(0)}, 1);
    model.camera = nullptr;
    model.sun = nullptr;
    model.pass.light.direction = {0, -1, -2};
    model.pass.camera = Camera::parallel(Transform::translation({0, 1.5_fx, 9}), 4);
    const Shot before = Shot::of(model);
    model.set_scale({-1, 1, 1});
    const Shot after = Shot::of(model);
    int unlike = 0;
    for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 160; ++x) {
            unlike += std::abs(before.at(x, y).green - after.at(159 - x, y).green) > 16 ? 1 : 0;
        }
    }
    CHECK((before.pixels != after.pixels));
    CHECK(unlike < 20);
}

TEST_CASE("A model follows the bone that it hangs on, and is culled only with it", "[scene][skins]") {
    source::Scene scene = worm_under({}, {1, 1, 1});
    scene.materials[0].double_sided = true;
    const Converted worm{scene};
    source::Scene prop = cube_kit();
    add_node(prop, "box", 0);
    const Converted box{prop};
    Scene world;
    Instance hero{worm.asset};
    Instance hat{box.asset};
    world.add(hero);
    hero.find("joint2")->add(hat);
    hat.set_translation({0, 4, 0});
    for (const double seconds : {0.0, 1.0, 2.0}) {
        hero.animate({worm.asset.clip(0)}, in_fixed(seconds));
        const glm::dvec3 expected{source::pose(scene, seconds)[4] * glm::dvec4{0, 4, 0, 1}};
        CHECK(glm::distance(in_doubles(hat.world().origin), expected) < 0.001);
        for (const Vec3& target : {hat.world().origin, hero.find("joint2")->world() * Vec3{0, 0.9_fx, 0}}) {
            world.pass.camera = Camera::parallel(Transform::translation(target + Vec3{0, 0, 9}), 0.1_fx);
            CHECK(Shot::of(world).at(80, 60) != black);
        }
    }
    world.pass.camera = Camera::parallel(Transform::translation({30, 0, 9}), 4);
    const std::size_t unposed = Shot::of(world).report.frame_bytes;
    hero.detach();
    CHECK(Shot::of(world).report.frame_bytes == unposed);
}

TEST_CASE("A skin that never moves is baked, unless its parts are to stay separate", "[scene][skins]") {
    source::Scene scene = worm_under({}, {1, 1, 1});
    scene.clips.clear();
    scene.meshes[1].targets.clear();
    scene.nodes[1].morph_weights.clear();
    scene.nodes[3].rotation = glm::angleAxis(0.7, glm::dvec3{0, 0, 1});
    const Converted baked{scene};
    const Converted separate{scene, {.separate = true}};
    CHECK(baked.asset.mesh(0).normals == nullptr);
    CHECK(separate.asset.mesh(0).normals != nullptr);
    const source::Image picture = baked.picture();
    CHECK(oracle::score(separate.picture(), {picture, picture}).wrong_percent < 0.05);
}

TEST_CASE("A model says why it has no nodes", "[scene][skins]") {
    const Converted converted{worm_under({}, {1, 1, 1})};
    std::vector<std::byte> memory(Model::memory_bytes(converted.asset) + 1);
    CHECK(Model{converted.asset, std::span{memory}.subspan(1)}.fault() == nullptr);
    CHECK_THAT((Model{converted.asset, memory, no_deforming}.fault()),
               Catch::Matchers::EndsWith("no_deforming"));
    Model cramped{converted.asset, std::span{memory}.subspan(2)};
    CHECK_THAT(cramped.fault(), Catch::Matchers::StartsWith("the model has less memory"));
    cramped.animate({converted.asset.clip(0)}, 1);
    CHECK(Shot::of(cramped).report.counters.meshes == 0);
}

TEST_CASE("An asset names every effect that its model uses", "[scene]") {
    const Converted converted{pageant()};
    Instance model{converted.asset};
    model.animate({converted.asset.clip(0)}, 1);
    PixelFormat format = rgb565;
    format.effects = converted.asset.effects();
    CHECK(format.effects != Effects::all);
    std::vector<std::byte> work(1 << 18);
    std::vector<std::uint16_t> pixels(std::size_t{160} * 120);
    Renderer renderer{work};
    model.draw(renderer, Shot::size);
    CHECK(renderer.flush({pixels.data(), Shot::size, format, nullptr}).missing_effects == Effects::none);
}

TEST_CASE("Real animated models look as they do when posed in doubles", "[scene][corpus]") {
    const std::filesystem::path corpus = DAUB_SOURCE_DIR "/../shared/corpus";
    if (!exists(corpus)) {
        WARN("skipped: there is no " << corpus);
        return;
    }
    const std::string name =
        GENERATE("m3g/wtk-demo3d/skaterboy.m3g", "m3g/wtk-demo3d/pogoroo.m3g", "m3g/m3g-viewer/robot.m3g",
                 "mascot/hi-tutorial/test_model_robo.mbac", "models/kenney-platformer/character.glb");
    import::Options options;
    if (name.ends_with(".mbac")) {
        const std::filesystem::path folder = (corpus / name).parent_path();
        options.textures = {folder / "tex_001.bmp"};
        options.animations = {folder / "action_01.mtra", folder / "action_02.mtra"};
    }
    const source::Scene scene = import::load(corpus / name, options);
    const Converted converted{scene};
    Instance model{converted.asset};
    std::size_t moving = 0;
    for (std::size_t clip = 0; clip < converted.asset.clip_count(); ++clip) {
        std::set<std::vector<std::uint16_t>> pictures;
        for (const double share : {0.17, 0.62}) {
            const double seconds =
                std::round(in_doubles(converted.asset.clip(clip).seconds) * share * 64) / 64;
            CAPTURE(name, clip, seconds);
            CHECK(wrong_percent(scene, converted, clip, seconds) < 0.5);
            model.animate({converted.asset.clip(clip)}, in_fixed(seconds));
            pictures.insert(Shot::of(model).pixels);
        }
        moving += pictures.size() - 1;
    }
    CHECK(2 * moving > scene.clips.size());
}

} // namespace daub::test

#include "oracle/measure.hpp"
#include "scene/pageant.hpp"
#include "source/sample.hpp"

namespace daub::test {
namespace {

using Given = source::Interpolation;

/// Times are whole 64ths of a second, so that both sides see the same keys. Some are equal.
source::Track random_track(Dice& dice, source::Property property, Given interpolation) {
    source::Track track{0, property, interpolation, {}};
    const bool turns = property == source::Property::rotation;
    const bool far_apart = interpolation == Given::linear || interpolation == Given::slerp;
    glm::dquat turn = dice.turn();
    double seconds = static_cast<double>(dice.below(20)) / 64;
    for (std::size_t keys = 1 + dice.below(6); keys != 0; --keys) {
        turn = turn * dice.turn(far_apart ? 5.5 : 0.9);
        const auto slope = [&] { return glm::dvec4{dice.point(turns ? 0.5 : 4), 0}; };
        track.keys.push_back(
            {seconds, turns ? as_key(turn) : glm::dvec4{dice.point(4), 0}, slope(), slope()});
        seconds += dice.below(6) == 0 ? 0 : static_cast<double>(1 + dice.below(90)) / 64;
    }
    // Ends that are nearly opposite have no one arc between them.
    if (dice.below(2) == 0 &&
        (!turns || glm::dot(track.keys.front().value, track.keys.back().value) > -0.9)) {
        track.period = seconds + 0.25;
    }
    return track;
}

double distance(const Value& actual, const glm::dvec4& expected) {
    return glm::distance(
        {in_doubles(actual[0]), in_doubles(actual[1]), in_doubles(actual[2]), in_doubles(actual[3])},
        expected);
}

/// A node that one clip takes from x = 0 to x = 8 in 4 s, and another holds at x = 100.
struct Slide {
    static constexpr std::array<Fixed, 2> times{0, 4};
    static constexpr std::array<Fixed, 6> going{0, 0, 0, 8, 0, 0};
    static constexpr std::array<Fixed, 6> away{100, 0, 0, 100, 0, 0};
    static constexpr std::array going_tracks{Track{0, {times, going}}};
    static constexpr std::array away_tracks{Track{0, {times, away}}};
    static constexpr Clip go{going_tracks, 4};
    static constexpr Clip stay_away{away_tracks, 4};

    Fixed x_at(Fixed now, std::initializer_list<Controller> controllers, std::optional<Value> rest = {}) {
        animate(std::array{Channel{&node, Property::translation, rest}}, controllers, now);
        return node.translation().x;
    }

    Node node;
};

} // namespace

TEST_CASE("Every interpolation follows its formula in doubles", "[scene][animation]") {
    const Given interpolation =
        GENERATE(Given::step, Given::linear, Given::spline, Given::slerp, Given::squad, Given::cubic);
    Dice dice{};
    double worst_turn = 0;
    double worst_move = 0;
    for (int round = 0; round < 150; ++round) {
        source::Scene scene;
        add_node(scene, "mover", {});
        const bool spherical = interpolation == Given::slerp || interpolation == Given::squad;
        scene.clips.push_back(
            {"",
             {random_track(dice, source::Property::rotation, interpolation),
              random_track(dice, source::Property::translation, spherical ? Given::linear : interpolation)}});
        const Converted converted{scene};
        Instance model{converted.asset};
        const Node& mover = *model.nodes()[0];
        for (int step = -40; step < 400; step += 3) {
            model.animate({converted.asset.clip(0)}, Fixed{step} / 64);
            const Quaternion& q = mover.rotation();
            const glm::dvec4 turn = source::sample(scene.clips[0].tracks[0], step / 64.0);
            const glm::dvec3 move{source::sample(scene.clips[0].tracks[1], step / 64.0)};
            worst_turn = std::max(worst_turn, distance({q.x, q.y, q.z, q.w}, turn));
            worst_move = std::max(worst_move, glm::distance(in_doubles(mover.translation()), move));
        }
    }
    CAPTURE(interpolation);
    CHECK(worst_turn < 0.0002);
    CHECK(worst_move < 0.0005);
}

TEST_CASE("Keys that do not fit their property give nothing", "[scene][animation]") {
    const Keyframes keys{Slide::times, Slide::going};
    CHECK(sample(keys, Property::translation, 1) == Value{2, 0, 0, 0});
    CHECK_FALSE(sample(keys, Property::rotation, 1));
    CHECK_FALSE(sample({}, Property::alpha, 1));
    std::array<Fixed, 24> values{};
    CHECK_FALSE(make_squad_values(keys, values));
}

TEST_CASE("A controller loops, holds, seeks and changes speed with no jump", "[scene][animation]") {
    Slide slide;
    CHECK(slide.x_at(9, {{Slide::go}}) == 8);
    CHECK(slide.x_at(9, {{.clip = Slide::go, .loops = true}}) == 2);
    CHECK(slide.x_at(-1, {{.clip = Slide::go, .loops = true}}) == 6);
    CHECK(slide.x_at(30001, {{.clip = Slide::go, .loops = true, .speed = 3}}) == 6);

    Controller controller{Slide::go};
    controller.seek(0, 32767);
    const Fixed wrapped = Fixed{32767} + 2;
    CHECK(slide.x_at(wrapped, {controller}) == 4);
    controller.set_speed(-0.5_fx, wrapped);
    CHECK(slide.x_at(wrapped, {controller}) == 4);
    CHECK(slide.x_at(wrapped + 1, {controller}) == 3);
    CHECK_FALSE(controller.has_ended(wrapped + 3));
    CHECK(controller.has_ended(wrapped + 4));
}

TEST_CASE("Clips blend by weight, within their active intervals", "[scene][animation]") {
    Slide slide;
    const Controller go{.clip = Slide::go, .weight = 0.25_fx, .active_from = 1, .active_until = 3};
    const Controller away{.clip = Slide::stay_away, .weight = 0.25_fx};
    const Value rest{-20};
    CHECK(slide.x_at(2, {go, away}, rest) == 16);
    CHECK(slide.x_at(3, {go, away}, rest) == 10);
    CHECK(slide.x_at(0, {go}, rest) == -20);
    CHECK(slide.x_at(2, {{.clip = Slide::go, .weight = 3}, {Slide::stay_away}}, rest) == 28);

    CHECK(slide.x_at(2, {go, away}) == 52);
    CHECK(slide.x_at(3, {go, {.clip = Slide::go, .weight = 0}}) == 52);
}

TEST_CASE("Blended rotations take the short way, and the heaviest pattern mask wins", "[scene][animation]") {
    const std::array<Fixed, 1> time{0};
    const Quaternion q = Quaternion::from_axis_angle({0, 1, 0}, 90_deg);
    const std::array<Value, 2> turns{{{0, 0, 0, 1}, {-q.x, -q.y, -q.z, -q.w}}};
    const std::array<std::array<Fixed, 1>, 2> masks{{{Fixed::from_raw(2)}, {Fixed::from_raw(4)}}};
    const auto tracks = [&](std::size_t i) {
        return std::array{Track{0, {time, turns[i]}}, Track{1, {time, masks[i], Interpolation::step}}};
    };
    const std::array first = tracks(0);
    const std::array second = tracks(1);
    const Mesh mesh;
    Style style;
    MeshNode node{mesh};
    node.style = &style;
    animate(std::array{Channel{&node, Property::rotation}, Channel{&node, Property::patterns}},
            std::array{Controller{{first, 1}}, Controller{.clip = {second, 1}, .weight = 1.001_fx}}, 0);
    CHECK(glm::distance(in_doubles(node.world().z_axis), glm::normalize(glm::dvec3{1, 0, 1})) < 0.001);
    CHECK(style.patterns == 4);
}

TEST_CASE("Every kind of track reaches what it drives", "[scene][animation]") {
    using enum source::Property;
    source::Scene scene = pageant();
    const auto drive = [&](std::size_t node, source::Property property, double from,
                           double to) -> source::Track& {
        return add_track(scene, node, property, glm::dvec4{from}, glm::dvec4{to});
    };
    drive(2, visible, 0.8, 0);
    drive(2, pickable, 0.8, 0);
    drive(5, near_distance, 1, 2);
    drive(5, far_distance, 30, 40);
    drive(6, light_intensity, 1, 3);
    drive(6, spot_exponent, 10, 20);
    drive(0, specular, 0, 0.4).material = 1;
    drive(0, ambient, 0, 0.8).material = 1;
    drive(0, shininess, 0, 40).material = 1;
    drive(0, uv_rotation, 0, glm::radians(180.0)).material = 1;
    drive(0, background_colour, 0, 0.4);
    drive(0, fog_colour, 0, 0.8);
    drive(0, fog_near, 2, 4);
    const Converted converted{scene};
    Instance model{converted.asset};
    model.animate({converted.asset.clip(0)}, 1);
    const auto near = [](Fixed actual, double expected) {
        return std::abs(in_doubles(actual) - expected) < 0.001;
    };

    CHECK((!model.find("post")->visible && !model.find("post")->pickable));
    CHECK(model.find("watcher")->alpha == 153);
    CHECK((near(model.camera->half_height, std::tan(0.55)) && model.camera->near_distance == 1.5_fx &&
           model.camera->far_distance == 35));
    const Lamp& lamp = model.find("sun")->as<LightNode>()->lamp;
    CHECK((lamp.colour == Colour{255, 191, 128} && lamp.intensity == 2 && lamp.spot_exponent == 15));
    CHECK(near(lamp.spot_angle.to_radians(), 1));
    const auto weights = model.find("worm")->as<DeformedNode>()->weights();
    CHECK((weights[0] == 0.75_fx && weights[1] == -0.5_fx));

    const MeshNode& floor = *model.find("floor")->first_child()->as<MeshNode>();
    REQUIRE(floor.coat != nullptr);
    CHECK(floor.tint == Colour{255, 191, 159});
    const UvTransform uv = floor.coat->uv();
    CHECK((near(uv.offset.x, 0.25) && near(uv.u_axis.y, 2) && near(uv.v_axis.x, -1)));
    const Finish& finish = floor.coat->materials.front().finish;
    CHECK((finish.emissive == Colour{0, 0, 64} && finish.specular == Colour{51, 51, 51}));
    CHECK((finish.ambient == Colour{102, 102, 102} && finish.shininess == 20));

    const Fog fog = model.pass.fog.value_or(Fog{});
    CHECK((fog.colour == Colour{102, 102, 102} && fog.near_distance == 3 && fog.far_distance == 15));
    CHECK((model.pass.background == Colour{51, 51, 51} && model.backdrop.corner == Vec2{0.5_fx, 0}));
    CHECK(model.style().patterns == 2);

    model.animate({converted.asset.clip(0)}, 2);
    CHECK(model.style().patterns == 0x8000'0004);
    const Sprite& sign = model.find("sign")->as<SpriteNode>()->sprite();
    CHECK((sign.top_left == Vec2{1, 0} && sign.bottom_right == Vec2{0.5_fx, 1}));
    CHECK(model.find_id(77) == model.find("wires"));
}

TEST_CASE("Fog, lamps and sprites look the same in any unit", "[scene][units]") {
    source::Scene scene = pageant();
    scene.nodes[6].light =
        source::Light{.kind = source::Light::Kind::point, .intensity = 3, .attenuation = {0, 0.2, 0.1}};
    const source::Image plain = Converted{scene}.picture(1);

    // One far node makes the converter choose a larger unit.
    add_node(scene, "far", {}, {100'000, 0, 0});
    const Converted coarse{scene};
    REQUIRE(coarse.asset.unit_exponent() == 3);
    CHECK(oracle::score(coarse.picture(1), {plain, plain}).wrong_percent < 0.1);
}

} // namespace daub::test

#include "scene/pageant.hpp"
#include "source/evaluate.hpp"
#include <daub/mesh_builder.hpp>

#include <deque>

namespace daub::test {
namespace {

constexpr Colour red{255, 0, 0};
constexpr Colour blue{0, 0, 255};

struct Cube {
    explicit Cube(Lighting lighting = Lighting::none, const Vec3& centre = {}) {
        buffer.box({white, lighting}, {centre, {0.5_fx, 0.5_fx, 0.5_fx}});
        mesh = buffer.mesh();
    }

    MeshBuffer<6> buffer;
    Mesh mesh;
};

/// Shows 8 by 6 units, at 20 pixels a unit.
struct Stage : Scene {
    Stage() {
        camera = &eye;
        pass.background = black;
    }

    CameraNode eye{Camera::parallel(Transform::translation({0, 0, 10}), 6, 0, 100)};
};

glm::dmat4 world_in_doubles(const Node& node) {
    const Quaternion& q = node.rotation();
    const glm::dquat turn{in_doubles(q.w), in_doubles(q.x), in_doubles(q.y), in_doubles(q.z)};
    const glm::dmat4 parent = node.parent() != nullptr ? world_in_doubles(*node.parent()) : glm::dmat4{1};
    return glm::scale(glm::translate(parent, in_doubles(node.translation())) * glm::mat4_cast(turn),
                      in_doubles(node.scale()));
}

double worst_error(const glm::dmat4& a, const glm::dmat4& b) {
    double worst = 0;
    for (int column = 0; column < 4; ++column) {
        worst = std::max(worst, glm::distance(a[column], b[column]));
    }
    return worst;
}

/// One random change to a random node.
void disturb(Dice& dice, std::span<Node* const> nodes) {
    Node& node = *nodes[1 + dice.below(nodes.size() - 1)];
    switch (dice.below(5)) {
    case 0:
        nodes[dice.below(nodes.size() / 3)]->add(node);
        break;
    case 1:
        node.set_scale(in_fixed(dice.point(0.3) + glm::dvec3{dice.below(4) == 0 ? -1 : 1, 1, 1}));
        break;
    case 2:
        node.set_translation(in_fixed(dice.point(6)));
        break;
    default:
        node.set_rotation(in_fixed(dice.turn()));
    }
}

const std::array<std::uint16_t, 4> quarters{0xF800, 0x07E0, 0x001F, 0xFFFF};

} // namespace

TEST_CASE("Nodes join, move and leave a tree", "[scene]") {
    Node root;
    Node first;
    Node second;
    first.name = "first";
    second.id = 7;
    root.set_translation({1, 0, 0});
    REQUIRE((root.add(first) && first.add(second)));
    CHECK((root.find("first") == &first && root.find_id(7) == &second && second.find("first") == nullptr));
    CHECK_FALSE((second.add(root) || second.add(second)));
    CHECK(second.world().origin == Vec3{1, 0, 0});
    {
        Node passing;
        root.add(passing);
        root.add(second);
        passing.add(first);
        CHECK((root.first_child() == &passing && passing.next_sibling() == &second));
    }
    CHECK((root.first_child() == &second && second.next_sibling() == nullptr && first.parent() == nullptr));
    CHECK(first.world() == Transform{});
}

TEST_CASE("A very deep tree needs no stack", "[scene]") {
    const Cube cube;
    Stage stage;
    std::deque<Node> chain(100'000);
    Node* tip = &stage;
    for (Node& node : chain) {
        tip->add(node);
        tip = &node;
    }
    MeshNode leaf{cube.mesh};
    tip->add(leaf);
    CHECK(Shot::of(stage).at(80, 60) == white);
}

TEST_CASE("A transform comes apart and goes together again", "[scene]") {
    Dice dice{};
    for (int round = 0; round < 500; ++round) {
        const glm::dvec3 scale = dice.point(0.9) + glm::dvec3{1, round % 2 == 0 ? 1 : -1, 2};
        const Transform given =
            Transform::from_parts(in_fixed(dice.point(50)), in_fixed(dice.turn()), in_fixed(scale));
        Node node;
        node.set_transform(given);
        REQUIRE(worst_error(in_doubles(node.transform()), in_doubles(given)) < 0.0005);
    }
}

TEST_CASE("World transforms and culling keep up with any changes", "[scene]") {
    const Cube cube{Lighting::flat, {1, 0, 2}};
    Scene scene;
    scene.pass.background = black;
    std::deque<MeshNode> meshes;
    std::vector<Node*> nodes{&scene};
    for (int i = 0; i < 30; ++i) {
        nodes.push_back(&meshes.emplace_back(cube.mesh));
        scene.add(meshes.back());
    }
    Dice dice{};
    std::uint32_t drawn = 0;
    for (int round = 0; round < 1500; ++round) {
        disturb(dice, nodes);
        const Node& asked = *nodes[dice.below(nodes.size())];
        REQUIRE(worst_error(in_doubles(asked.world()), world_in_doubles(asked)) < 0.01);

        const Transform pose = Transform::from_parts(in_fixed(dice.point(8)), in_fixed(dice.turn()));
        scene.pass.camera =
            round % 3 == 0 ? Camera::parallel(pose, 5, 1, 9) : Camera::perspective(pose, 50_deg, 1, 12);
        const Shot culled = Shot::of(scene);
        const Shot plain{[&](Renderer& renderer) {
            renderer.begin(Shot::size, scene.pass);
            for (const Node* node = scene.first_child(); node != nullptr; node = node->next(scene)) {
                renderer.draw(cube.mesh, node->world());
            }
        }};
        REQUIRE((culled.pixels == plain.pixels));
        drawn += plain.report.counters.meshes;
    }
    CHECK(drawn > 1500);
}

TEST_CASE("A branch out of view never reaches the renderer", "[scene]") {
    // The renderer reports any mesh with so large a scale, in view or not.
    const Cube cube;
    Mesh speck = cube.mesh;
    speck.bounds = {};
    speck.radius = 0;
    Stage stage;
    Node branch;
    MeshNode telltale{speck};
    telltale.set_scale({20000, 20000, 20000});
    stage.add(branch);
    branch.add(telltale);
    for (const int x : {0, 10, 0}) {
        branch.set_translation({x, 0, 0});
        std::vector<std::byte> work(1 << 16);
        std::vector<std::uint16_t> pixels(std::size_t{160} * 120);
        Renderer renderer{work};
        stage.draw(renderer, Shot::size);
        CHECK(renderer.flush({pixels.data(), 160, 120, rgb565}).dropped_meshes == (x == 0 ? 1 : 0));
    }
}

TEST_CASE("Visibility, tint and alpha reach down the tree, and scope does not", "[scene]") {
    const Cube cube;
    Stage stage;
    MeshNode parent{cube.mesh};
    MeshNode child{cube.mesh};
    MeshNode other{cube.mesh};
    child.set_translation({2, 0, 0});
    other.set_translation({-2, 0, 0});
    stage.add(parent);
    parent.add(child);
    stage.add(other);

    parent.tint = {255, 255, 0};
    child.tint = {255, 0, 255};
    Shot shot = Shot::of(stage);
    CHECK((shot.at(80, 60) == parent.tint && shot.at(120, 60) == red && shot.at(40, 60) == white));
    parent.alpha = child.alpha = 128;
    CHECK(std::abs(Shot::of(stage).at(120, 60).red - 64) <= 10);

    parent.scope = 1;
    stage.eye.scope = 2;
    shot = Shot::of(stage);
    CHECK((shot.at(80, 60) == black && shot.at(120, 60) != black));
    parent.visible = false;
    shot = Shot::of(stage);
    CHECK((shot.at(120, 60) == black && shot.at(40, 60) == white));
}

TEST_CASE("Lights follow their nodes, their scopes and their switches", "[scene]") {
    const Cube cube{Lighting::flat};
    Stage stage;
    MeshNode left{cube.mesh};
    MeshNode right{cube.mesh};
    Node rig;
    LightNode warm{{.colour = red}};
    LightNode cold{{.colour = blue}};
    right.set_translation({2, 0, 0});
    left.scope = warm.scope = 1;
    right.scope = 2;
    for (Node* const node : std::initializer_list<Node*>{&left, &right, &rig, &warm}) {
        stage.add(*node);
    }
    rig.add(cold);
    const Shot shot = Shot::of(stage);
    CHECK((shot.at(80, 60) == Colour{255, 0, 255} && shot.at(120, 60) == blue));
    rig.set_rotation(Quaternion::from_axis_angle({0, 1, 0}, 180_deg));
    CHECK(Shot::of(stage).at(80, 60) == red);
    rig.visible = warm.visible = false;
    CHECK(Shot::of(stage).at(80, 60) == black);
    rig.detach();
    warm.detach();
    CHECK(Shot::of(stage).at(80, 60) != black);
}

TEST_CASE("Alignment agrees with M3G's steps in doubles", "[scene]") {
    Dice dice{};
    for (int round = 0; round < 300; ++round) {
        source::Scene scene;
        for (std::size_t i = 0; i < 3; ++i) {
            source::Node& node =
                add_node(scene, "", {}, dice.point(5), i == 2 ? std::optional{i - 1} : std::nullopt);
            node.rotation = dice.turn();
            node.scale = round % 2 == 0 ? dice.point(0.5) + 1.0 : node.scale;
        }
        const auto aim = [&] {
            return source::Aim{static_cast<source::Aim::Target>(dice.below(5)),
                               dice.below(2) == 0 ? std::optional<std::size_t>{0} : std::nullopt};
        };
        scene.nodes[2].alignment = source::Alignment{aim(), aim()};
        const Transform camera = Transform::from_parts(in_fixed(dice.point(5)), in_fixed(dice.turn()));
        const Converted converted{scene};
        Instance model{converted.asset};
        align(model, camera);
        source::align(scene, in_doubles(camera));
        CAPTURE(round);
        REQUIRE(worst_error(in_doubles(model.nodes()[2]->world()), source::rest_pose(scene)[2]) < 0.002);
    }
}

TEST_CASE("An upright billboard turns about Y alone, as it is drawn", "[scene]") {
    Stage stage;
    Node tree;
    tree.set_alignment(&upright_billboard);
    stage.add(tree);
    stage.eye.set_translation({3, 9, -4});
    Shot::of(stage);
    CHECK(glm::distance(in_doubles(tree.world().z_axis), {0.6, 0, -0.8}) < 0.001);
    CHECK(glm::distance(in_doubles(tree.world().y_axis), {0, 1, 0}) < 0.001);
}

TEST_CASE("A sprite is scaled, mirrored and cut as its crop says", "[scene]") {
    Stage stage;
    SpriteNode sprite{{.texture = Texture::direct(quarters, 2)}};
    sprite.set_scale({4, 2, 1});
    stage.add(sprite);
    Shot shot = Shot::of(stage);
    CHECK((shot.at(41, 41) == red && shot.at(39, 41) == black && shot.at(41, 39) == black &&
           shot.at(118, 78) == white));
    sprite.set_crop({0, 0}, {-1, 1});
    CHECK(Shot::of(stage).at(118, 41) == red);
    sprite.set_crop({-0.5_fx, 0.5_fx}, {1, 1});
    shot = Shot::of(stage);
    CHECK((shot.at(81, 41) == blue && shot.at(118, 58) == blue && shot.at(78, 41) == black &&
           shot.at(81, 61) == black));
}

TEST_CASE("A backdrop repeats or leaves a border, in its viewport and behind all else", "[scene]") {
    const Cube cube;
    Stage stage;
    MeshNode node{cube.mesh};
    node.tint = {255, 255, 0};
    stage.add(node);
    stage.pass.background = Colour{0, 255, 255};
    stage.pass.viewport = Rect{80, 0, 80, 120};
    stage.backdrop = {Texture::direct(quarters, 2), {7, -0.5_fx}, {2, 2}, true, false};
    const Shot shot = Shot::of(stage);
    CHECK((shot.at(70, 35) == black && shot.at(90, 25) == stage.pass.background &&
           shot.at(90, 95) == stage.pass.background));
    CHECK((shot.at(90, 35) == red && shot.at(130, 35) == red && shot.at(150, 85) == white &&
           shot.at(120, 60) == node.tint));
}

TEST_CASE("A second scene is drawn over the first", "[scene]") {
    const Cube cube;
    Stage world;
    Stage inset;
    MeshNode node{cube.mesh};
    world.add(node);
    inset.pass.viewport = Rect{0, 0, 80, 60};
    inset.pass.background = blue;
    const Shot shot{[&](Renderer& renderer) {
        world.draw(renderer, Shot::size);
        inset.draw_over(renderer, Shot::size);
    }};
    CHECK((shot.at(75, 55) == blue && shot.at(85, 65) == white));
}

} // namespace daub::test

#include "scene/pageant.hpp"
#include "source/evaluate.hpp"
#include <daub/mesh_builder.hpp>
#include <daub/picking.hpp>

#include <map>

namespace daub::test {
namespace {

struct Expected {
    double distance = HUGE_VAL;
    double clearance = HUGE_VAL; ///< How near the ray comes to any triangle's edge, as a share of it.
    glm::dvec3 normal{};
    glm::dvec2 uv{};
    std::size_t node = 0;
};

/// Möller and Trumbore's test, on every triangle.
Expected cast(const source::Scene& scene, const glm::dvec3& origin, const glm::dvec3& direction) {
    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    Expected nearest;
    for (std::size_t node = 0; node < world.size(); ++node) {
        for (const source::Triangle& triangle :
             (scene.nodes[node].mesh ? source::deform(scene, node, world) : source::Mesh{}).triangles) {
            const auto& [a, b, c] = triangle.corners;
            const glm::dmat3 edges{b.position - a.position, c.position - a.position, -direction};
            const glm::dvec3 solved = glm::inverse(edges) * (origin - a.position);
            const glm::dvec3 shares{1 - solved.x - solved.y, solved.x, solved.y};
            const double inside = std::min({shares.x, shares.y, shares.z});
            nearest.clearance = std::min(nearest.clearance, std::abs(inside));
            if (glm::determinant(edges) > 0 && inside >= 0 && solved.z >= 0 && solved.z < nearest.distance) {
                nearest = {solved.z, nearest.clearance,
                           glm::normalize(glm::dmat3{a.normal, b.normal, c.normal} * shares),
                           glm::dmat3x2{a.uv, b.uv, c.uv} * shares, node};
            }
        }
    }
    return nearest;
}

/// The widest gap between two boxes along any of many directions, or less than 0 if there is none.
double widest_gap(const OrientedBox& a, const OrientedBox& b) {
    std::vector<glm::dvec3> edges;
    for (const OrientedBox* const box : {&a, &b}) {
        for (int axis = 0; axis < 3; ++axis) {
            edges.push_back(glm::dvec3{in_doubles(box->to_world)[axis]} * in_doubles(box->box.half)[axis]);
        }
    }
    // The differences of the two boxes' points make a solid whose faces lie along pairs of these.
    const glm::dvec3 between = in_doubles(a.to_world * a.box.centre - b.to_world * b.box.centre);
    double widest = -HUGE_VAL;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const glm::dvec3 across = glm::normalize(glm::cross(edges[i], edges[j]));
            double gap = std::abs(glm::dot(across, between));
            for (const glm::dvec3& edge : edges) {
                gap -= std::abs(glm::dot(across, edge));
            }
            widest = std::max(widest, gap);
        }
    }
    return widest;
}

} // namespace

TEST_CASE("A ray hits what it hits in doubles, baked, mirrored or posed", "[scene][picking]") {
    const bool separate = GENERATE(false, true);
    source::Scene scene = yard();
    const std::size_t worm = add_worm(scene, 3);
    const Converted converted{scene, {.separate = separate}};
    Instance model{converted.asset};
    model.animate({converted.asset.clip(0)}, 1.5_fx);
    source::animate(scene, scene.clips[0], 1.5);
    std::vector<std::byte> scratch(model.find("worm")->as<DeformedNode>()->pose_bytes());

    Dice dice{};
    std::map<std::size_t, int> hits;
    for (int round = 0; round < 1500; ++round) {
        const glm::dvec3 origin = glm::normalize(dice.point(1)) * 8.0;
        const glm::dvec3 direction = glm::normalize(dice.point(1.6) - origin + glm::dvec3{0, 0.5, 0});
        const Expected expected = cast(scene, origin, direction);
        if (expected.clearance < 0.01) {
            continue;
        }
        CAPTURE(round, expected.node);
        const std::optional<Hit> found =
            pick(model, {in_fixed(origin), in_fixed(direction * 3.0)}, {.scratch = scratch});
        REQUIRE(found.has_value() == (expected.distance != HUGE_VAL));
        if (const Hit hit = found.value_or(Hit{}); found) {
            ++hits[expected.node];
            REQUIRE(std::abs(in_doubles(hit.distance) - expected.distance) < 0.005);
            REQUIRE(glm::distance(in_doubles(hit.point), origin + direction * expected.distance) < 0.005);
            // At a joint, the source weights matrices where the library weights normals.
            REQUIRE(glm::distance(in_doubles(hit.normal), expected.normal) <
                    (expected.node == worm ? 0.12 : 0.001));
            REQUIRE((!separate || hit.node == model.nodes()[expected.node]));
            if (expected.node == 1 || expected.node == 4) {
                REQUIRE(glm::distance({in_doubles(hit.uv.x), in_doubles(hit.uv.y)}, expected.uv) < 0.005);
            }
        }
    }
    CHECK((hits.size() == 5 && hits[worm] > 50));
}

TEST_CASE("A pixel is picked exactly where it is painted", "[scene][picking]") {
    const Converted converted{import::load(scene_path(GENERATE("knot", "swarm", "road"))),
                              {.background = std::nullopt}};
    Instance model{converted.asset};
    model.animate({converted.asset.clip(0)}, 3);
    model.pass.background = Colour{255, 0, 255};
    const Shot shot = Shot::of(model);
    int unlike = 0;
    int hits = 0;
    for (int y = 0; y < 120; y += 3) {
        for (int x = 0; x < 160; x += 3) {
            const bool hit =
                pick(model, model.view(Shot::size), Shot::size, {x + 0.5_fx, y + 0.5_fx}).has_value();
            hits += hit ? 1 : 0;
            unlike += hit == (shot.at(x, y) == model.pass.background) ? 1 : 0;
        }
    }
    CHECK(hits > 500);
    CHECK(unlike < hits / 50);
}

TEST_CASE("Picking obeys scope, pickability, reach and patterns, and not visibility", "[scene][picking]") {
    MeshBuffer<12> buffer;
    buffer.box({}, {.half = {1, 1, 1}});
    buffer.box({.finish = {.pattern = 3}}, {{0, 0, 2}, {1, 1, 1}});
    const Mesh mesh = buffer.mesh();
    Node root;
    Node group;
    MeshNode node{mesh};
    root.add(group);
    group.add(node);
    node.scope = 4;
    group.visible = false;
    const Ray ray{{0, 0, 9}}; // Along the diagonals of the faces.
    CHECK(pick(root, ray).value_or(Hit{}).distance == 8);
    Style style{.patterns = 8};
    node.style = &style;
    CHECK(pick(root, ray).value_or(Hit{}).distance == 6);
    CHECK_FALSE(pick(root, ray, {.scope = 3}));
    CHECK_FALSE(pick(root, {.origin = ray.origin, .reach = 5}));
    CHECK_FALSE(pick(root, {ray.origin, {0, 0, 1}}));
    CHECK_FALSE(pick(root, {ray.origin, {}}));
    group.pickable = false;
    CHECK_FALSE(pick(root, ray));
}

TEST_CASE("With no room to pose a skin, its box is hit and the hit says so", "[scene][picking]") {
    source::Scene scene = cube_kit();
    add_worm(scene);
    const Converted converted{scene};
    Instance model{converted.asset};
    CHECK(pick(model, {{0, 1, 9}}).value_or(Hit{}).approximate);
    CHECK_FALSE(pick(model, {{9, 1, 9}}));
}

TEST_CASE("A sprite is picked from the screen, but not through its key", "[scene][picking]") {
    const std::array<std::uint16_t, 2> texels{0x1234, 0};
    SpriteNode sprite{{.texture = Texture::direct(texels, 2), .finish = {.keyed = true}}, {.size = {4, 2}}};
    const Camera camera = Camera::perspective(Transform::translation({0, 0, 6}), 90_deg, 1);
    const Hit hit = pick(sprite, camera, Shot::size, {70, 55}).value_or(Hit{});
    CHECK(hit.node == &sprite);
    CHECK(glm::distance(in_doubles(hit.point), {-1, 0.5, 0}) < 0.001);
    CHECK(length(hit.uv - Vec2{0.25_fx, 0.25_fx}) < 0.001_fx);
    CHECK_FALSE(pick(sprite, camera, Shot::size, {90, 55}));
    CHECK_FALSE(pick(sprite, camera, Shot::size, {59, 55}));
    CHECK_FALSE(pick(sprite, {{-1, 0, 6}}));
}

TEST_CASE("Shapes overlap as they do in doubles", "[scene][overlap]") {
    Dice dice{};
    int overlapping = 0;
    for (int round = 0; round < 3000; ++round) {
        const double size = round % 2 == 0 ? 1 : 2000;
        const auto any_box = [&] {
            return OrientedBox{{in_fixed(dice.point(size)), in_fixed(dice.point(size / 2) + size * 0.6)},
                               Transform::from_parts(in_fixed(dice.point(size)), in_fixed(dice.turn()),
                                                     in_fixed(dice.point(0.5) + 1.0))};
        };
        const OrientedBox a = any_box();
        const OrientedBox b = any_box();
        const Sphere ball{b.box.centre, b.box.half.x};
        const auto agrees = [&](bool actual, double gap) {
            return std::abs(gap) < size * 0.001 || actual == (gap < 0);
        };
        const auto gap_to_ball = [&](const OrientedBox& box) {
            const glm::dmat4 to_world = in_doubles(box.to_world);
            const glm::dvec3 own{glm::inverse(to_world) * glm::dvec4{in_doubles(ball.centre), 1}};
            const glm::dvec3 nearest = glm::clamp(own, in_doubles(box.box.centre - box.box.half),
                                                  in_doubles(box.box.centre + box.box.half));
            return glm::length(glm::dmat3{to_world} * (own - nearest)) - in_doubles(ball.radius);
        };
        const glm::dvec3 gaps =
            glm::abs(in_doubles(a.box.centre - b.box.centre)) - in_doubles(a.box.half + b.box.half);
        REQUIRE(agrees(overlaps(a, b), widest_gap(a, b)));
        REQUIRE(agrees(overlaps(a, ball), gap_to_ball(a)));
        REQUIRE(agrees(overlaps(a.box, ball), gap_to_ball({a.box, {}})));
        REQUIRE(agrees(overlaps(a.box, b.box), std::max({gaps.x, gaps.y, gaps.z})));
        REQUIRE(agrees(overlaps(Sphere{a.box.centre, a.box.half.x}, ball),
                       glm::length(in_doubles(a.box.centre - ball.centre)) -
                           in_doubles(a.box.half.x + ball.radius)));
        overlapping += overlaps(a, b) ? 1 : 0;
    }
    CHECK((overlapping > 600 && overlapping < 2400));
    CHECK(overlaps(Sphere{{-3, 0, 0}, 2}, Sphere{{0, 4, 0}, 3}));
    CHECK_FALSE(overlaps(Sphere{{-30000, 0, 0}, 9000}, Sphere{{30000, 0, 0}, 9000}));
}

TEST_CASE("Overlapping meshes are found one by one, and a tree has bounds", "[scene][overlap]") {
    const Converted converted{yard(), {.separate = true}};
    Instance model{converted.asset};
    const Sphere ball{{-2, -0.7_fx, 1}, 0.2_fx};
    const MeshNode* const first = find_overlap(model, ball);
    const MeshNode* const second = find_overlap(model, ball, ~0U, first);
    CHECK((first == model.find("floor") && second == model.find("cart")));
    CHECK(find_overlap(model, ball, ~0U, second) == nullptr);
    CHECK(find_overlap(model, OrientedBox{{{-2, 0.8_fx, 1}, {9, 0.05_fx, 9}}, {}}) == model.find("load"));

    model.find("post")->detach();
    const Box bounds = world_bounds(model).value_or(Box{});
    CHECK(glm::distance(in_doubles(bounds.centre - bounds.half), {-3, -1.25, -3}) < 0.001);
    CHECK(glm::distance(in_doubles(bounds.centre + bounds.half), {3, 0.9, 3}) < 0.001);
    CHECK_FALSE(world_bounds(*model.find("eye")));
}

} // namespace daub::test

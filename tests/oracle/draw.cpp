#include "oracle/draw.hpp"

#include "catch.hpp"
#include "oracle/measure.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <span>

using namespace daub;

namespace {

using Texel = std::array<std::uint8_t, 4>;
constexpr Texel black{0, 0, 0, 255};
constexpr Texel red{255, 0, 0, 255};
constexpr Texel blue{0, 0, 255, 255};

// One mesh before a 90-degree camera at the origin, drawn unlit on black at 16x16.
struct Stage {
    source::Scene scene;
    oracle::View view;

    Stage() {
        scene.materials.emplace_back().lit = false;
        scene.meshes.resize(1);
        scene.nodes.emplace_back().mesh = 0;
        view.world = {glm::dmat4{1}};
        view.camera.field_of_view = glm::radians(90.0);
        view.camera.near_distance = 0.1;
        view.background = {0, 0, 0};
        view.width = view.height = 16;
    }

    void add_quad(const glm::dvec3& top_left, const glm::dvec3& right, const glm::dvec3& down,
                  const glm::dvec3& colour) {
        const auto corner = [&](double u, double v) {
            return source::Vertex{top_left + u * right + v * down, {0, 0, 1}, {u, v}, colour};
        };
        scene.meshes[0].triangles.push_back({{corner(0, 0), corner(0, 1), corner(1, 1)}, 0});
        scene.meshes[0].triangles.push_back({{corner(0, 0), corner(1, 1), corner(1, 0)}, 0});
    }

    // It fills the view.
    void add_wall(double distance, const glm::dvec3& colour) {
        add_quad(distance * glm::dvec3{-1, 1, -1}, {2 * distance, 0, 0}, {0, -2 * distance, 0}, colour);
    }

    Texel at(std::size_t x, std::size_t y) const { return oracle::draw(scene, view).texels.at(y * 16 + x); }
    std::ptrdiff_t count(const Texel& colour) const {
        return std::ranges::count(oracle::draw(scene, view).texels, colour);
    }
};

} // namespace

TEST_CASE_METHOD(Stage, "the oracle draws the top row first, in either projection") {
    add_quad({-2, 2, -2}, {1, 0, 0}, {0, -1, 0}, {1, 0, 0});
    CHECK(at(0, 0) == red);
    CHECK(count(red) == 16);
    view.camera.parallel = true;
    view.camera.height = 8;
    CHECK(at(4, 4) == red);
    CHECK(count(red) == 4);
}

TEST_CASE_METHOD(Stage, "the oracle shows the nearest face between its clipping planes") {
    add_wall(2, {1, 0, 0});
    add_wall(2.001, {0, 0, 1});
    CHECK(count(red) == 256);
    view.camera.near_distance = 2.0005;
    CHECK(count(blue) == 256);
    view.camera.far_distance = 2.0007;
    CHECK(count(black) == 256);
}

TEST_CASE_METHOD(Stage, "in the oracle a later coplanar face wins, whatever its corners") {
    const glm::dvec3 right{1, 0.1, -0.4};
    const glm::dvec3 down{0.2, -1, 0.7};
    const glm::dvec3 centre{0, 0, -3};
    add_quad(centre - 1.1 * (right + down), 2.1 * right, 2.3 * down, {0, 0, 1});
    const auto alone = count(blue);
    REQUIRE(alone > 20);
    scene.meshes[0].triangles.clear();
    add_quad(centre - 2.0 * (right + down), 4.0 * right, 4.0 * down, {1, 0, 0});
    add_quad(centre - 1.1 * (right + down), 2.1 * right, 2.3 * down, {0, 0, 1});
    CHECK(count(blue) == alone);
}

TEST_CASE_METHOD(Stage, "the oracle culls back faces, and a mirrored node keeps its front") {
    add_wall(2, {1, 0, 0});
    view.world[0] = glm::scale(glm::dmat4{1}, {-1, 1, 1});
    CHECK(count(red) == 256);
    view.camera_pose = glm::rotate(glm::translate(glm::dmat4{1}, {0, 0, -4}), glm::radians(180.0), {0, 1, 0});
    CHECK(count(black) == 256);
    scene.materials[0].double_sided = true;
    CHECK(count(red) == 256);
}

TEST_CASE_METHOD(Stage, "the oracle lights display colours from the sun and the ambient") {
    add_wall(2, {1, 0.5, 0});
    scene.materials[0].lit = true;
    view.ambient = 0.2;
    view.towards_sun = {0, std::sqrt(3.0), 1};
    view.world[0] = glm::scale(glm::dmat4{1}, {-3, 3, 3});
    CHECK(at(8, 8)[0] == 153);
    CHECK(at(8, 8)[1] == Approx(76.5).margin(0.5));
    view.towards_sun.z = -1;
    CHECK(at(8, 8)[0] == 51);
}

TEST_CASE_METHOD(Stage, "the oracle maps nearest texels in perspective") {
    scene.images.push_back({"", 2, 1, {red, blue}});
    scene.materials[0].image = 0;
    // The wall's middle, (1, -2), lies over column 12. Affine mapping would put it over column 8.
    add_quad({-1, 3, -1}, {4, 0, -2}, {0, -6, 0}, {1, 1, 1});
    CHECK(at(11, 8) == red);
    CHECK(at(12, 8) == blue);
}

TEST_CASE_METHOD(Stage, "bounds span what a pixel's centre misses") {
    add_quad({-2, 2, -2}, {0.1, 0, 0}, {0, -4, 0}, {1, 0, 0});
    const oracle::Bounds bounds = oracle::draw_bounds(scene, view);
    CHECK(count(red) == 0);
    CHECK(std::ranges::count(bounds.low.texels, black) == 256);
    CHECK(std::ranges::count(bounds.high.texels, red) == 16);
}

TEST_CASE_METHOD(Stage, "the oracle blends by each formula, and leaves out what is below the cutoff") {
    using source::Blend;
    add_wall(2, {0.4, 0.8, 0.2});
    add_wall(1, {1, 0.4, 0});
    scene.materials.push_back(scene.materials[0]);
    for (source::Triangle& triangle : std::span{scene.meshes[0].triangles}.last(2)) {
        triangle.material = 1;
        for (source::Vertex& corner : triangle.corners) {
            corner.alpha = 0.25;
        }
    }
    for (const auto& [blend, expected] : std::vector<std::pair<Blend, glm::dvec3>>{
             {Blend::replace, {1, 0.4, 0}},
             {Blend::half, {0.7, 0.6, 0.1}},
             {Blend::add, {0.65, 0.9, 0.2}},
             {Blend::subtract, {0.15, 0.7, 0.2}},
             {Blend::alpha, {0.55, 0.7, 0.15}},
             {Blend::modulate, {0.4, 0.32, 0}},
             {Blend::modulate_x2, {0.8, 0.64, 0}},
         }) {
        scene.materials[1].blend = blend;
        const Texel pixel = at(3, 8);
        CHECK(glm::distance(glm::dvec3{pixel[0], pixel[1], pixel[2]}, expected * 255.0) < 2.5);
        CHECK(pixel[3] == 255);
    }
    scene.materials[1].blend = Blend::replace;
    scene.materials[1].alpha_cutoff = 0.3;
    CHECK(count({102, 204, 51, 255}) == 256);
    scene.materials[1].alpha_cutoff = 0.2;
    CHECK(count({255, 102, 0, 255}) == 256);
}

TEST_CASE_METHOD(Stage, "the oracle puts the nearer of two crossing panes on top, on each side") {
    scene.materials[0].blend = source::Blend::half;
    add_quad({-2, 2, -1}, {4, 0, -2}, {0, -4, 0}, {1, 0, 0});
    add_quad({-2, 2, -3}, {4, 0, 2}, {0, -4, 0}, {0, 0, 1});
    CHECK((at(6, 8)[0] > 120 && at(6, 8)[2] < 70 && at(6, 8)[2] > 55));
    CHECK((at(9, 8)[2] > 120 && at(9, 8)[0] < 70 && at(9, 8)[0] > 55));
}

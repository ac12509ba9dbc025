// Cameras, project and unproject, and the transforms that place meshes.
#include "geometry/scene.hpp"

namespace draw_test {
namespace {

const std::vector<Colour> six_colours{red, green, blue, yellow, pink, white};

Camera any_camera(Random& random, bool parallel) {
    const Transform pose = Transform::from_parts(random.vector_within(100), random.rotation());
    return parallel
               ? Camera::parallel(pose, nearest(random.between(4, 100)), 0.5_fx, 100)
               : Camera::perspective(pose, Angle::degrees(nearest(random.between(20, 120))), 0.5_fx, 100);
}

/// The world point at a place in the picture and a distance along the view.
Real3 seen_at(const Camera& camera, Size size, const Real3& place) {
    const double pixel = 2 * real(camera.half_height) * (camera.is_parallel ? 1 : place.z) / size.height;
    return real(camera.pose.origin) +
           unit(real(camera.pose.x_axis)) * ((place.x - size.width / 2.0) * pixel) +
           unit(real(camera.pose.y_axis)) * ((size.height / 2.0 - place.y) * pixel) +
           unit(real(camera.pose.z_axis)) * -place.z;
}

Vec3 nearest_point(const Real3& v) {
    return {nearest(v.x), nearest(v.y), nearest(v.z)};
}

TEST_CASE("A camera's field of view or height runs from the top of the picture to the bottom", "[geometry]") {
    CHECK(real(Camera::perspective({}, 60_deg).half_height) ==
          Approx(std::tan(std::numbers::pi / 6)).margin(2e-5));
    const Model square = Model{}.panel(unlit(red), {0, 0, -4}, {2, 0, 0}, {0, 2, 0});
    CHECK(Scene{Camera::perspective({}, 90_deg), {{square}}}.render().count(red) == 36 * 36);
    CHECK(Scene{Camera::parallel({}, 12), {{square}}}.render().count(red) == 24 * 24);
}

TEST_CASE("Perspective and parallel cameras in any pose see what rays do", "[geometry]") {
    const bool parallel = GENERATE(false, true);
    const Model block = Model{}.block({}, {1, 2, 1.5_fx}, six_colours);
    Random random{9};
    for (int trial = 0; trial < 40; ++trial) {
        Scene scene{any_camera(random, parallel)};
        const Real3 place{random.between(10, 86), random.between(10, 62), random.between(3, 15)};
        scene.items = {{block, Transform::from_parts(nearest_point(seen_at(scene.camera, scene.size, place)),
                                                     random.rotation())}};
        CAPTURE(parallel, trial);
        REQUIRE(wrong_pixels(scene) == 0);
    }
}

TEST_CASE("A parallel camera clips at its near and far planes, even behind the eye", "[geometry]") {
    const Fixed near_distance = GENERATE(-3_fx, 0_fx, 2_fx);
    const Model ramp = Model{}.panel(unlit(red), {}, {3, 0, 1}, {0, 4, -10});
    const Scene scene{Camera::parallel({}, 10, near_distance, 6), {{ramp}}};
    CHECK(wrong_pixels(scene) == 0);
}

TEST_CASE("The scale of a camera's pose is ignored", "[geometry]") {
    Scene scene{looking({3, 3, 5}), {{Model{}.block({}, {1, 1, 1}, six_colours)}}};
    const Picture plain = scene.render();
    scene.camera.pose = scene.camera.pose * Transform::scaling({4, 2, 8});
    CHECK(scene.render().differences(plain) == 0);
}

TEST_CASE("Faces seen from behind are not drawn", "[geometry]") {
    const Model panel = Model{}.panel(unlit(red), {}, {1, 0, 0}, {0, 1, 0});
    for (const Fixed z : {5_fx, -5_fx}) {
        const Transform pose = Transform::look_at({1, 1, z}, {});
        for (const Camera& camera : {Camera::perspective(pose, 60_deg), Camera::parallel(pose, 5)})
            CHECK((Scene{camera, {{panel}}}.render().count(red) > 0) == (z > 0));
    }
}

TEST_CASE("project and unproject agree with doubles", "[geometry]") {
    const bool parallel = GENERATE(false, true);
    constexpr Size size{320, 240};
    Random random{10};
    double worst_pixels = 0;
    double worst_share = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const Camera camera = any_camera(random, parallel);
        const Real3 place{random.between(-50, 370), random.between(-50, 290), random.between(1, 99)};
        const Real3 point = seen_at(camera, size, place);
        const Real3 projected = real(project(camera, size, nearest_point(point)).value_or(Vec3{}));
        worst_pixels =
            std::max({worst_pixels, std::abs(projected.x - place.x), std::abs(projected.y - place.y)});

        // A pose's axes are only square to about 2^-15, so errors grow with the way from the eye.
        const Real3 error = real(unproject(camera, size, nearest_point(place))) + point * -1;
        const Real3 way = point + real(camera.pose.origin) * -1;
        worst_share =
            std::max(worst_share, std::max(std::sqrt(dot(error, error)), std::abs(projected.z - place.z)) /
                                      std::sqrt(dot(way, way)));
    }
    CHECK(worst_pixels < 0.25);
    CHECK(worst_share < 1e-4);
}

TEST_CASE("project gives nothing outside the near and far planes", "[geometry]") {
    const Camera camera = Camera::perspective({}, 60_deg, 1, 3000);
    CHECK(project(camera, {64, 64}, {0, 0, -1}) == Vec3{32, 32, 1});
    CHECK(project(camera, {64, 64}, {0, 0, -3000}) == Vec3{32, 32, 3000});
    CHECK_FALSE(project(camera, {64, 64}, {0, 0, -0.99_fx}));
    CHECK_FALSE(project(camera, {64, 64}, {0, 0, -3001}));
    CHECK_FALSE(project(camera, {64, 64}, {0, 0, 5}));

    // 64000 units behind, which is 1536 ahead modulo 65536.
    CHECK_FALSE(project(looking({32000, 0, 0}, {32001, 0, 0}, 3000), {64, 64}, {-32000, 0, 0}));
}

TEST_CASE("The renderer paints a triangle where project and unproject put its corners", "[geometry]") {
    const bool parallel = GENERATE(false, true);
    Random random{11};
    for (int trial = 0; trial < 40; ++trial) {
        Scene scene{any_camera(random, parallel)};
        std::array<Vec2, 3> outline{{{15, 60}, {80, 55}, {45, 10}}};
        std::vector<Vertex> corners;
        for (Vec2& place : outline) {
            const Vec3 point =
                unproject(scene.camera, scene.size,
                          {place.x + random.within(9), place.y + random.within(9), 20 + random.within(15)});
            const Vec3 projected = project(scene.camera, scene.size, point).value_or(Vec3{});
            place = {projected.x, projected.y};
            corners.push_back({point});
        }
        scene.items = {{Model{}.add(unlit(red), corners)}};
        const Picture picture = scene.render();
        CAPTURE(parallel, trial);
        REQUIRE(picture.count(red) > 500);
        REQUIRE(picture.count_where([&](int x, int y) {
            const double depth = depth_inside(outline, x + 0.5, y + 0.5);
            return picture.at(x, y) == red.to_rgb565() ? depth < -0.1 : depth > 0.1;
        }) == 0);
    }
}

TEST_CASE("A mesh that is small for its distance lands where rays find it, in any units", "[geometry]") {
    const Size size = GENERATE(Size{64, 48}, Size{320, 200});
    Random random{23};
    for (int trial = 0; trial < 12; ++trial) {
        const Fixed unit = nearest(std::exp2(random.between(-6, 8)));
        const Vec3 centre = random.vector_within(20) * unit;
        const Model block = Model{}.block(centre, Vec3{1, 0.6_fx, 0.8_fx} * unit, {red, green, yellow});
        const Transform to_world = Transform::from_parts({}, random.rotation(), Vec3{1, 1, 1} * (1 / unit)) *
                                   Transform::translation(-centre);
        const Vec3 eye{0, 0, nearest(std::exp2(random.between(1.5, 5)))};
        CAPTURE(size.width, trial);
        REQUIRE(wrong_pixels({.camera = looking(eye), .items = {{block, to_world}}, .size = size}) == 0);
    }
}

TEST_CASE("Mirrored, unevenly scaled and sheared meshes keep their fronts and their lighting", "[geometry]") {
    const Transform shape =
        GENERATE(Transform::scaling({-1, 1, 1}), Transform::scaling(-1), Transform::scaling({-1, -1, 1}),
                 Transform::scaling({2, 0.5_fx, 1}), Transform::scaling({0.3_fx, -2, 1}),
                 Transform{.y_axis = {0.8_fx, 1, 0}});
    const Model block = Model{}.block({}, {1, 1, 1}, six_colours, Lighting::flat);
    const Model faceted = Model{}.ball({white, Lighting::flat}, 3);
    const Model smooth = Model{}.ball({white, Lighting::smooth}, 3);
    Random random{12};
    for (int trial = 0; trial < 6; ++trial) {
        const Transform to_world = Transform::rotation(random.rotation()) * shape;
        Scene scene{orbiting(trial * 50, 5, 2)};
        if (trial % 2 == 1)
            scene.camera = Camera::parallel(scene.camera.pose, 5);
        CAPTURE(real(shape.x_axis.x), real(shape.y_axis.x), real(shape.y_axis.y), trial);
        for (const Model& model : {block, faceted}) {
            scene.items = {{model, to_world}};
            REQUIRE(wrong_pixels(scene) == 0);
        }
        scene.items = {{smooth, to_world}};
        REQUIRE(wrong_pixels(scene, {.pixels = 1, .levels = 1.5}) == 0);
    }
}

TEST_CASE("A mesh flattened to no thickness shows the side that faces the eye, lit as a plane",
          "[geometry]") {
    const Fixed thickness = GENERATE(0_fx, Fixed::from_raw(1), 0.001_fx);
    const Model block = Model{}.block({}, {1, 1, 1}, six_colours, Lighting::flat);
    const Model ball = Model{}.ball({white, Lighting::flat}, 5);
    for (const double height : {3.0, -3.0}) {
        for (const Model& model : {block, ball}) {
            Scene scene{orbiting(30, 3, height),
                        {{model, Transform::rotation_y(20_deg) * Transform::scaling({1, thickness, 1})}}};
            CAPTURE(thickness.raw, height, model.polygons().size());
            CHECK(wrong_pixels(scene) == 0);
            scene.camera = Camera::parallel(scene.camera.pose, 4);
            CHECK(wrong_pixels(scene) == 0);
        }
    }
}

TEST_CASE("A mesh scaled to a line or a point draws nothing", "[geometry]") {
    const Model block = Model{}.block({}, {1, 1, 1}, {red}, Lighting::flat);
    for (const Vec3& scale : {Vec3{0, 0, 0}, Vec3{1, 0, 0}})
        CHECK(Scene{looking({3, 3, 5}), {{block, Transform::scaling(scale)}}}.render().count(sky) == 96 * 72);
}

} // namespace
} // namespace draw_test

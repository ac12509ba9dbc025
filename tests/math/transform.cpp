#include "math/support.hpp"

using namespace daub;
using namespace math_test;

namespace {

Real3 exact_rotate(const Transform& m, const Vec3& v) {
    return real(m.x_axis) * real(v.x) + real(m.y_axis) * real(v.y) + real(m.z_axis) * real(v.z);
}

/// How far the axes are from being perpendicular, of unit length and right-handed, in steps.
double distortion(const Transform& m) {
    WorstError error;
    error.add(m.x_axis, unit(cross(real(m.y_axis), real(m.z_axis))));
    error.add(m.y_axis, unit(cross(real(m.z_axis), real(m.x_axis))));
    error.add(m.z_axis, unit(cross(real(m.x_axis), real(m.y_axis))));
    return error.steps();
}

} // namespace

TEST_CASE("Rotations are counter-clockwise about their axes", "[math]") {
    const Vec3 v{1, 2, 3};
    CHECK(Transform{} * v == v);
    CHECK(Transform::rotation_x(90_deg) * v == Vec3{1, -3, 2});
    CHECK(Transform::rotation_y(90_deg) * v == Vec3{3, 2, -1});
    CHECK(Transform::rotation_z(90_deg) * v == Vec3{-2, 1, 3});
    CHECK(Transform::rotation(Quaternion::from_axis_angle({0, 1, 0}, 90_deg)) ==
          Transform::rotation_y(90_deg));
}

TEST_CASE("Parts apply as scale, rotation, translation", "[math]") {
    const Quaternion turn = Quaternion::from_axis_angle({0, 0, 1}, 90_deg);
    const Transform whole = Transform::from_parts({10, 20, 30}, turn, {2, 3, 4});
    CHECK(whole * Vec3{1, 1, 1} == Vec3{7, 22, 34});
    CHECK(whole.rotate({1, 1, 1}) == Vec3{-3, 2, 4});
    CHECK(whole ==
          Transform::translation({10, 20, 30}) * Transform::rotation(turn) * Transform::scaling({2, 3, 4}));
    CHECK(Transform::scaling(2) * Vec3{1, 2, 3} == Vec3{2, 4, 6});
}

TEST_CASE("Points and composed transforms are rounded once", "[math]") {
    Random random{1};
    const auto any = [&] {
        return Transform{random.vector_within(50), random.vector_within(50), random.vector_within(50),
                         random.vector_within(50)};
    };
    WorstError error;
    for (int i = 0; i < 20'000; ++i) {
        const Transform a = any();
        const Transform b = any();
        const Transform both = a * b;
        error.add(both.x_axis, exact_rotate(a, b.x_axis));
        error.add(both.y_axis, exact_rotate(a, b.y_axis));
        error.add(both.z_axis, exact_rotate(a, b.z_axis));
        error.add(both.origin, exact_rotate(a, b.origin) + real(a.origin));
        error.add(a * b.x_axis, exact_rotate(a, b.x_axis) + real(a.origin));
    }
    CHECK(error.steps() <= 0.5);
}

TEST_CASE("Look-at points -Z at the target and keeps the horizon level", "[math]") {
    CHECK(Transform::look_at({0, 0, 5}, {}) == Transform::translation({0, 0, 5}));
    CHECK(Transform::look_at({30000, 0, 0}, {-30000, 0, 0}).z_axis == Vec3{1, 0, 0});

    Random random{2};
    WorstError error;
    for (int i = 0; i < 50'000; ++i) {
        const Vec3 eye = random.vector();
        const Vec3 target = random.vector();
        const Vec3 up = random.vector();
        const Real3 back = unit(real(eye) + real(target) * -1);
        const Real3 side = cross(unit(real(up)), back);
        if (eye == target || dot(side, side) < 1e-4)
            continue;
        const Transform pose = Transform::look_at(eye, target, up);
        error.add(pose.x_axis, unit(side));
        error.add(pose.y_axis, cross(back, unit(side)));
        error.add(pose.z_axis, back);
        error.add(pose.origin, real(eye));
    }
    CHECK(error.steps() <= 0.52);
}

TEST_CASE("Look-at stays rigid when up gives no direction", "[math]") {
    CHECK(Transform::look_at({}, {0, -9, 0}) == Transform::rotation_x(-90_deg));
    CHECK(Transform::look_at({}, {0, 9, 0}) == Transform::rotation_x(90_deg));
    CHECK(Transform::look_at({1, 2, 3}, {1, 2, 3}) == Transform::translation({1, 2, 3}));
    CHECK(distortion(Transform::look_at({1, 0, 0}, {}, {1, 0, 0})) == 0);

    Random random{3};
    for (int i = 0; i < 2000; ++i) {
        const Vec3 eye = random.vector();
        const Vec3 nearly = eye + random.vector_within(2 * step);
        for (const Vec3& up : {eye, -eye, nearly, Vec3{}}) {
            const Transform pose = Transform::look_at(eye, {}, up);
            REQUIRE(pose.z_axis == normalized(eye));
            REQUIRE(distortion(pose) <= 2);
        }
    }
}

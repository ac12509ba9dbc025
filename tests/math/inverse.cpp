#include "math/support.hpp"

using namespace daub;
using namespace math_test;

namespace {

/// Compares rows of `actual` with Cramer's rule in doubles.
void add_inverse_error(WorstError& error, const Transform& actual, const Transform& m) {
    const Real3 x = real(m.x_axis);
    const Real3 y = real(m.y_axis);
    const Real3 z = real(m.z_axis);
    const double factor = 1 / dot(x, cross(y, z));
    error.add({actual.x_axis.x, actual.y_axis.x, actual.z_axis.x}, cross(y, z) * factor);
    error.add({actual.x_axis.y, actual.y_axis.y, actual.z_axis.y}, cross(z, x) * factor);
    error.add({actual.x_axis.z, actual.y_axis.z, actual.z_axis.z}, cross(x, y) * factor);
}

} // namespace

TEST_CASE("The inverse is within its bound for scales from 1/1000 to 1000", "[math]") {
    Random random{1};
    const auto scale = [&] {
        return nearest(std::copysign(std::pow(10, random.between(-3, 3)), random.between(-1, 1)));
    };
    WorstError error;
    for (int i = 0; i < 30'000; ++i) {
        const Transform turn =
            Transform::translation(random.vector_within(10)) * Transform::rotation(random.rotation());
        const Transform stretch = Transform::scaling({scale(), scale(), scale()});
        const Transform stretch_first = turn * stretch;
        const Transform stretch_last = stretch * turn;
        for (const Transform& m : {stretch_first, stretch_last, turn * Transform::scaling(scale())}) {
            const auto back = inverse(m);
            if (!back)
                FAIL("no inverse in round " << i);
            add_inverse_error(error, back.value(), m);
            error.add(back.value() * m.origin, {0, 0, 0});
        }
    }
    CHECK(error.steps() <= 0.6);
}

TEST_CASE("The inverse is exact where its entries can be", "[math]") {
    CHECK(inverse(Transform{}) == Transform{});
    CHECK(inverse(Transform::scaling(16384)) == Transform::scaling(Fixed::from_raw(4)));
    CHECK(inverse(Transform::scaling(Fixed::from_raw(4))) == Transform::scaling(16384));
    CHECK(inverse(Transform::scaling(Fixed::min())) == Transform::scaling(Fixed::from_raw(-2)));

    // The determinant, 1, is the difference of two numbers near a million.
    const Transform shear{{1000, 999, 0}, {1001, 1000, 0}, {0, 0, 1}, {1, 2, 3}};
    CHECK(inverse(shear) == Transform{{1000, -999, 0}, {-1001, 1000, 0}, {0, 0, 1}, {1002, -1001, -3}});
}

TEST_CASE("An inverse that does not exist or does not fit is refused", "[math]") {
    CHECK_FALSE(inverse(Transform::scaling({1, 0, 1})).has_value());
    CHECK_FALSE(inverse(Transform::scaling(Fixed::from_raw(1))).has_value());
    CHECK_FALSE(inverse(Transform::scaling(Fixed::from_raw(2))).has_value());
    CHECK_FALSE(inverse(Transform::translation({33, 0, 0}) * Transform::scaling(1_fx / 1024)).has_value());
    CHECK(inverse(Transform::translation({31, 0, 0}) * Transform::scaling(1_fx / 1024)).has_value());

    Random random{2};
    for (int i = 0; i < 2000; ++i) {
        const Vec3 a = random.vector_within(16000);
        const Vec3 b = random.vector_within(16000);
        REQUIRE_FALSE(inverse(Transform{a, b, a + b}).has_value());
    }
}

TEST_CASE("The inverse holds for entries across the whole range", "[math]") {
    Random random{3};
    WorstError error;
    int inverted = 0;
    for (int i = 0; i < 50'000; ++i) {
        const Transform m{random.vector(), random.vector(), random.vector()};
        if (const auto back = inverse(m)) {
            add_inverse_error(error, *back, m);
            ++inverted;
        }
    }
    CHECK(inverted > 35'000);
    CHECK(error.steps() <= 3);
}

TEST_CASE("The rigid inverse undoes a pose", "[math]") {
    Random random{4};
    WorstError error;
    for (int i = 0; i < 20'000; ++i) {
        const Transform pose = Transform::look_at(random.vector_within(15000), random.vector());
        const Vec3 point = normalized(random.vector());
        error.add(rigid_inverse(pose) * (pose * point), real(point));
    }
    CHECK(error.steps() <= 3);
}

#include "math/support.hpp"

using namespace daub;
using namespace math_test;

TEST_CASE("Vector operators act on each component", "[math]") {
    Vec3 v{1, 2, 3};
    CHECK((v += {4, 6, 8}) == Vec3{5, 8, 11});
    CHECK((v -= {1, 2, 3}) == Vec3{4, 6, 8});
    CHECK((v *= 3) == Vec3{12, 18, 24});
    CHECK((v /= 6) == Vec3{2, 3, 4});
    CHECK(2 * -v == Vec3{-4, -6, -8});
    CHECK(lerp(v, {6, 11, 0}, 0.25_fx) == Vec3{3, 5, 3});

    Vec2 p{1, 2};
    CHECK((p += {4, 6}) == Vec2{5, 8});
    CHECK((p -= {1, 2}) == Vec2{4, 6});
    CHECK((p *= 3) == Vec2{12, 18});
    CHECK((p /= 6) == Vec2{2, 3});
    CHECK(2 * -p == Vec2{-4, -6});
    CHECK(lerp(p, {6, 11}, 0.25_fx) == Vec2{3, 5});
}

TEST_CASE("Cross products are right-handed", "[math]") {
    CHECK(cross(Vec3{1, 0, 0}, Vec3{0, 1, 0}) == Vec3{0, 0, 1});
    CHECK(cross(Vec2{1, 0}, Vec2{0, 1}) == 1);
}

TEST_CASE("Dot and cross products are rounded once", "[math]") {
    Random random{1};
    WorstError error;
    for (int i = 0; i < 100'000; ++i) {
        const Vec3 a = random.vector_within(100);
        const Vec3 b = random.vector_within(100);
        error.add(dot(a, b), dot(real(a), real(b)));
        error.add(cross(a, b), cross(real(a), real(b)));
    }
    CHECK(error.steps() <= 0.5);
}

TEST_CASE("Terms of a dot product may overflow if their sum does not", "[math]") {
    CHECK(dot(Vec3{30000, 30000, 1}, Vec3{30000, -30000, 5}) == 5);
    CHECK(dot(Vec2{30000, 30001}, Vec2{-30000, 30000}) == 30000);
}

TEST_CASE("Length and direction hold from the shortest vector to the longest", "[math]") {
    Random random{2};
    WorstError length_error;
    WorstError direction_error;
    for (int i = 0; i < 200'000; ++i) {
        const Vec3 v = random.vector();
        length_error.add(length(v), std::min(std::sqrt(dot(real(v), real(v))), real(Fixed::max())));
        direction_error.add(normalized(v), unit(real(v)));
    }
    CHECK(length_error.steps() <= 0.5);
    CHECK(direction_error.steps() <= 0.51);

    const Vec3 longest{Fixed::min(), Fixed::min(), Fixed::min()};
    CHECK(length(longest) == Fixed::max());
    CHECK(normalized(longest) == Vec3{-0.57735_fx, -0.57735_fx, -0.57735_fx});
    CHECK(normalized(Vec3{0, Fixed::from_raw(-1), 0}) == Vec3{0, -1, 0});
    CHECK(normalized(Vec3{}) == Vec3{});
    CHECK(length(Vec3{}) == 0);
    CHECK(length(Vec2{3000, -4000}) == 5000);
    CHECK(normalized(Vec2{3000, -4000}) == Vec2{0.6_fx, -0.8_fx});
}

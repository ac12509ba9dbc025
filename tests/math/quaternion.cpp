#include "math/support.hpp"

#include <array>

using namespace daub;
using namespace math_test;

namespace {

std::array<double, 4> components(const Quaternion& q) {
    return {real(q.x), real(q.y), real(q.z), real(q.w)};
}

/// Shoemake's formula, for ends that differ.
std::array<double, 4> exact_slerp(const Quaternion& from, const Quaternion& to, double t) {
    const auto a = components(from);
    const auto b = components(to);
    const auto dot4 = [](const auto& p, const auto& q) {
        return p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3];
    };
    const double a_length = std::sqrt(dot4(a, a));
    const double b_length = std::copysign(std::sqrt(dot4(b, b)), dot4(a, b));
    const double arc = std::acos(std::min(dot4(a, b) / (a_length * b_length), 1 - 1e-15));
    std::array<double, 4> result{};
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i] =
            (a[i] / a_length * std::sin((1 - t) * arc) + b[i] / b_length * std::sin(t * arc)) / std::sin(arc);
    return result;
}

} // namespace

TEST_CASE("A quaternion turns vectors about an axis of any length", "[math]") {
    Random random{1};
    WorstError error;
    for (int i = 0; i < 50'000; ++i) {
        const Vec3 axis = random.vector();
        const Angle angle = random.angle();
        const Vec3 v = normalized(random.vector());
        error.add(Quaternion::from_axis_angle(axis, angle).rotate(v),
                  turned(real(v), real(axis), radians(angle)));
    }
    CHECK(error.steps() <= 5);
    CHECK(Quaternion::from_axis_angle({0, 0, 1}, 180_deg).rotate({30000, 0, 0}) == Vec3{-30000, 0, 0});
    CHECK(Quaternion::from_axis_angle({}, 90_deg) == Quaternion{});
}

TEST_CASE("A quaternion product applies its right side first and the conjugate undoes it", "[math]") {
    Random random{2};
    WorstError error;
    for (int i = 0; i < 20'000; ++i) {
        const Quaternion a = random.rotation();
        const Quaternion b = random.rotation();
        const Vec3 v = normalized(random.vector());
        error.add((a * b).rotate(v), real(a.rotate(b.rotate(v))));
        error.add(conjugate(a).rotate(a.rotate(v)), real(v));
    }
    CHECK(error.steps() <= 12);
}

TEST_CASE("Normalizing a quaternion keeps its direction", "[math]") {
    CHECK(normalized(Quaternion{1000, -2000, 2000, 4000}) == Quaternion{0.2_fx, -0.4_fx, 0.4_fx, 0.8_fx});
    const Fixed most = Fixed::min();
    CHECK(normalized(Quaternion{most, most, most, most}) == Quaternion{-0.5_fx, -0.5_fx, -0.5_fx, -0.5_fx});
    CHECK(normalized(Quaternion{0, 0, 0, 0}) == Quaternion{0, 0, 0, 1});
}

TEST_CASE("Slerp is within its bound for long and very short arcs", "[math]") {
    Random random{3};
    WorstError error;
    for (int i = 0; i < 50'000; ++i) {
        const Quaternion a = random.rotation();
        const Angle apart = random.angle() / (1 << (i % 20));
        const Quaternion b = normalized(a * Quaternion::from_axis_angle(random.vector(), apart));
        if (abs(dot(a, b)) < 0.001_fx)
            continue; // half a turn apart: either way round is as short
        const Fixed t = abs(random.within(1));
        const auto actual = components(slerp(a, b, t));
        const auto expected = exact_slerp(a, b, real(t));
        for (std::size_t k = 0; k < actual.size(); ++k)
            error.add(actual[k], expected[k]);
    }
    CHECK(error.steps() <= 1.5);
}

TEST_CASE("Slerp goes the short way", "[math]") {
    const Quaternion left = Quaternion::from_axis_angle({0, 1, 0}, 170_deg);
    const Quaternion right = Quaternion::from_axis_angle({0, 1, 0}, -170_deg);
    CHECK(slerp(left, right, 0.5_fx).rotate({0, 0, 1}) == Vec3{0, 0, -1});
    CHECK(slerp(left, {-left.x, -left.y, -left.z, -left.w}, 0.5_fx) == left);
}

#include "math/support.hpp"

#include <daub/fixmath.hpp>

using namespace daub;
using namespace math_test;

TEST_CASE("Degrees, radians and turns name the same angles", "[math]") {
    CHECK(Angle::degrees(90) == 90_deg);
    CHECK(Angle::degrees(-22.5_fx) == -22.5_deg);
    CHECK(Angle::degrees(3630) == 30_deg);
    CHECK(Angle::turns(1.25_fx) == 450_deg);
    CHECK((270_deg).to_degrees() == -90);
    CHECK((180_deg).to_degrees() == 180);
    CHECK((180_deg).to_radians() == 3.14159265_fx);
    CHECK((-90_deg).to_turns() == -0.25_fx);

    Random random{1};
    WorstError made;
    WorstError read;
    for (int i = 0; i < 100'000; ++i) {
        const Fixed count = random.number();
        made.add(Angle::radians(count), real(count));
        made.add(Angle::degrees(count), real(count) / 360 * full_turn);
        made.add(Angle::turns(count), real(count) * full_turn);
        const Angle angle = random.angle();
        read.add(angle.to_radians(), radians(angle));
        read.add(angle.to_degrees(), radians(angle) / full_turn * 360);
        read.add(angle.to_turns(), radians(angle) / full_turn);
    }
    CHECK(made.steps() <= 0.001);
    CHECK(read.steps() <= 0.51);
}

TEST_CASE("Angles wrap, and scale the short way round", "[math]") {
    Angle heading = 315_deg;
    CHECK((heading += 90_deg) == 45_deg);
    CHECK((heading -= 135_deg) == 270_deg);
    CHECK(90_deg * 5 == 90_deg);
    CHECK(0.5_fx * -90_deg == -45_deg);
    CHECK(180_deg / 2 == 90_deg);
    CHECK(270_deg / 2U == -45_deg);
    CHECK(90_deg / 0 == 0_deg);
}

TEST_CASE("Sine and cosine are within their bound all round the circle", "[math]") {
    Random random{2};
    WorstError error;
    for (std::uint32_t i = 0; i < 1U << 20; ++i) {
        const Angle angle = Angle::from_raw(i << 12 | random.bits() >> 20);
        error.add(sin(angle), std::sin(radians(angle)));
        error.add(cos(angle), std::cos(radians(angle)));
    }
    CHECK(error.steps() <= 0.51);
    CHECK(sin(0_deg) == 0);
    CHECK(sin(90_deg) == 1);
    CHECK(sin(180_deg) == 0);
    CHECK(sin(270_deg) == -1);
    CHECK(cos(180_deg) == -1);
}

// libfixmath's own error is 2 steps here, and 508 nearer to half a turn.
TEST_CASE("Sine agrees with libfixmath within a quarter turn", "[math]") {
    WorstError error;
    for (Fixed x = -1.57_fx; x < 1.57_fx; x += Fixed::from_raw(1))
        error.add(sin(Angle::radians(x)), real(from_fix16(fix16_sin(x.raw))));
    CHECK(error.steps() <= 3);
}

TEST_CASE("Tangent is within its bound and saturates at its poles", "[math]") {
    WorstError error;
    for (Fixed degrees = -85; degrees <= 85; degrees += 0.001_fx) {
        for (const Angle angle : {Angle::degrees(degrees), Angle::degrees(degrees + 180)})
            error.add(tan(angle), std::tan(radians(angle)));
    }
    CHECK(error.steps() <= 0.6);
    CHECK(real(tan(89.99_deg)) == Approx(5729.578).epsilon(1e-4));
    CHECK(tan(45_deg) == 1);
    CHECK(tan(90_deg) == Fixed::max());
    CHECK(tan(-90_deg) == Fixed::min());
}

TEST_CASE("Arcsine and arccosine are within their bound for every argument", "[math]") {
    WorstError error;
    for (Fixed x = -1; x <= 1; x += Fixed::from_raw(1)) {
        error.add(asin(x), std::asin(real(x)));
        error.add(acos(x), std::acos(real(x)));
    }
    CHECK(error.steps() <= 0.01);
    CHECK(acos(1_fx) == 0_deg);
    CHECK(acos(-1_fx) == 180_deg);
    CHECK(asin(1_fx) == 90_deg);
    CHECK(asin(Fixed::min()) == -90_deg);
    CHECK(acos(1.001_fx) == 0_deg);
}

TEST_CASE("Arctangents are within their bound at every scale", "[math]") {
    Random random{3};
    WorstError error;
    for (int i = 0; i < 300'000; ++i) {
        const Fixed y = random.number();
        const Fixed x = random.number();
        error.add(atan2(y, x), std::atan2(real(y), real(x)));
        error.add(atan(y), std::atan(real(y)));
    }
    CHECK(error.steps() <= 0.01);
    CHECK(atan2(0_fx, 0_fx) == 0_deg);
    CHECK(atan2(0_fx, -3_fx) == 180_deg);
    CHECK(atan2(Fixed::min(), Fixed::min()) == -135_deg);
    CHECK(atan2(Fixed::from_raw(1), Fixed::max()).signed_raw() >= 0);
}

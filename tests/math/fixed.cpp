#include "math/support.hpp"

#include <daub/fixmath.hpp>

#include <type_traits>

using namespace daub;
using namespace math_test;

static_assert(std::is_trivially_copyable_v<Fixed> && sizeof(Fixed) == 4);
static_assert(1.5_fx * 2 - 0.5 == 5_fx / 2, "arithmetic is usable in constants");

TEST_CASE("Constants have the bits that libfixmath gives them", "[math]") {
    CHECK(to_fix16(3.14159_fx) == F16(3.14159));
    CHECK(to_fix16(Fixed{-0.00001}) == F16(-0.00001));
    CHECK(from_fix16(fix16_from_int(-7)) == -7);
    CHECK(Fixed{-32768.0} == Fixed::min());
    CHECK(32767.99998_fx == Fixed::max());
}

TEST_CASE("Products match libfixmath bit for bit", "[math]") {
    Random random{1};
    WorstError against_libfixmath;
    WorstError against_doubles;
    for (int i = 0; i < 500'000; ++i) {
        const Fixed a = random.number();
        const Fixed b = random.number();
        if (std::abs(real(a) * real(b)) > 32767)
            continue;
        against_libfixmath.add(a * b, real(from_fix16(fix16_mul(a.raw, b.raw))));
        against_doubles.add(a * b, real(a) * real(b));
    }
    CHECK(against_libfixmath.steps() == 0);
    CHECK(against_doubles.steps() <= 0.5);
    CHECK((Fixed::from_raw(1) * 0.5_fx).raw == 1);
    CHECK((Fixed::from_raw(-1) * 0.5_fx).raw == -1);
}

TEST_CASE("Quotients round to nearest and saturate", "[math]") {
    Random random{2};
    WorstError against_libfixmath;
    WorstError against_doubles;
    for (int i = 0; i < 500'000; ++i) {
        const Fixed a = random.number();
        const Fixed b = random.number();
        if (b == 0)
            continue;
        const double exact = real(a) / real(b);
        against_doubles.add(a / b, std::clamp(exact, real(Fixed::min()), real(Fixed::max())));
        if (std::abs(exact) < 32767)
            against_libfixmath.add(a / b, real(from_fix16(fix16_div(a.raw, b.raw))));
    }
    CHECK(against_doubles.steps() <= 0.5);
    CHECK(against_libfixmath.steps() <= 1);
}

TEST_CASE("Division is defined at the ends of the range and by zero", "[math]") {
    CHECK(1 / Fixed::from_raw(-2) == -32768);
    CHECK(reciprocal(Fixed::from_raw(-2)) == -32768);
    CHECK(reciprocal(Fixed::from_raw(2)) == Fixed::max());
    CHECK(reciprocal(Fixed::from_raw(-1)) == Fixed::min());
    CHECK(reciprocal(0) == Fixed::max());
    CHECK(Fixed::min() / -1 == Fixed::max());
    CHECK(Fixed::min() / Fixed::min() == 1);
    CHECK(Fixed::min() / 0 == Fixed::min());
    CHECK(Fixed::from_raw(-1) / 0 == Fixed::min());
    CHECK(0_fx / 0 == 0);
}

TEST_CASE("Sums and products wrap", "[math]") {
    CHECK(Fixed::max() + Fixed::from_raw(1) == Fixed::min());
    CHECK(Fixed::min() - Fixed::from_raw(1) == Fixed::max());
    CHECK(-Fixed::min() == Fixed::min());
    CHECK(200_fx * 200 == 40000 - 65536);
}

TEST_CASE("Compound assignment and comparison agree with the numbers", "[math]") {
    Fixed x = 3;
    CHECK((x += 1) == 4);
    CHECK((x *= 2.5_fx) == 10);
    CHECK((x -= 11) == -1);
    CHECK((x /= 4) == -0.25_fx);
    CHECK(x < 0);
    CHECK(Fixed::max() > Fixed::min());
}

TEST_CASE("Floor, round and abs hold for negative and extreme numbers", "[math]") {
    CHECK(floor(-0.25_fx) == -1);
    CHECK(floor(2.75_fx) == 2);
    CHECK(round(2.49_fx) == 2);
    CHECK(round(2.5_fx) == 3);
    CHECK(round(-2.5_fx) == -2);
    CHECK(round(-2.51_fx) == -3);
    CHECK(round(Fixed::max()) == 32768);
    CHECK(abs(-2.5_fx) == 2.5_fx);
    CHECK(abs(Fixed::min()) == Fixed::max());
}

TEST_CASE("Square roots round to nearest", "[math]") {
    Random random{3};
    WorstError against_libfixmath;
    WorstError against_doubles;
    for (int i = 0; i < 500'000; ++i) {
        const Fixed x = i < 100'000 ? Fixed::from_raw(i) : abs(random.number());
        against_doubles.add(sqrt(x), std::sqrt(real(x)));
        against_libfixmath.add(sqrt(x), real(from_fix16(fix16_sqrt(x.raw))));
    }
    CHECK(against_doubles.steps() <= 0.5);
    CHECK(against_libfixmath.steps() <= 1);
    CHECK(sqrt(25000_fx) == 158.113883_fx);
    CHECK(sqrt(Fixed::max()) == 181.019336_fx);
    CHECK(sqrt(-4_fx) == 0);
}

TEST_CASE("Interpolation holds between ends of any size", "[math]") {
    Random random{4};
    WorstError error;
    for (int i = 0; i < 100'000; ++i) {
        const Fixed a = random.within(32768);
        const Fixed b = random.number();
        const Fixed t = abs(random.within(1));
        error.add(lerp(a, b, t), std::lerp(real(a), real(b), real(t)));
    }
    CHECK(error.steps() <= 0.5);
    CHECK(lerp(Fixed::min(), Fixed::max(), 0) == Fixed::min());
    CHECK(lerp(Fixed::min(), Fixed::max(), 1) == Fixed::max());
}

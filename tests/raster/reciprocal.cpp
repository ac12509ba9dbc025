// The bounds that the frame path's divisions promise.
#include "math/reciprocal.hpp"
#include "math/support.hpp"

namespace {

using math_test::Random;

constexpr double few_units = 8;

/// A sweep, and both ends of every seed's interval, where the seed is worst.
template <class Visit>
void for_each_normal(Visit visit) {
    for (std::uint64_t m = 0x8000'0000; m <= UINT32_MAX; m += 4099)
        visit(static_cast<std::uint32_t>(m));
    for (std::uint32_t seed = 256; seed < 512; ++seed) {
        visit(seed << 23);
        visit(seed << 23 | 0x7F'FFFF);
    }
}

TEST_CASE("normal_reciprocal is at most 2^-17 too low and a few units too high", "[raster]") {
    double most_below = 0;
    double most_above = 0;
    for_each_normal([&](std::uint32_t m) {
        const double exact = 0x1p61 / m;
        most_below = std::max(most_below, (exact - daub::normal_reciprocal(m)) / exact);
        most_above = std::max(most_above, daub::normal_reciprocal(m) - exact);
    });
    CHECK(most_below <= 0x1p-17);
    CHECK(most_above <= few_units);
}

TEST_CASE("fine_reciprocal is within a few units", "[raster]") {
    double worst = 0;
    for_each_normal(
        [&](std::uint32_t m) { worst = std::max(worst, std::abs(daub::fine_reciprocal(m) - 0x1p61 / m)); });
    CHECK(worst <= few_units);
}

TEST_CASE("short_reciprocal is within 2^-14 and fits a signed half word", "[raster]") {
    double worst = 0;
    std::int32_t largest = 0;
    for_each_normal([&](std::uint32_t m) {
        worst = std::max(worst, std::abs(daub::short_reciprocal(m) / (0x1p46 / m) - 1));
        largest = std::max(largest, daub::short_reciprocal(m));
    });
    CHECK(worst <= 0x1p-14);
    CHECK(largest <= INT16_MAX);
}

TEST_CASE("small_reciprocals are rounded down, and 0 for 0", "[raster]") {
    CHECK(daub::small_reciprocals[0] == 0);
    for (std::size_t n = 1; n < daub::small_reciprocals.size(); ++n)
        REQUIRE(daub::small_reciprocals[n] == std::floor((0x1p31 - 1) / static_cast<double>(n)));
}

TEST_CASE("quotient is rounded and good to about 28 bits at every magnitude", "[raster]") {
    Random random{7};
    const auto any_size = [&] {
        const std::uint64_t high = random.bits();
        const auto bits = static_cast<std::int64_t>(high << 32 | random.bits());
        return bits >> random.bits() % 64;
    };
    double worst = 0;
    for (int trial = 0; trial < 200'000; ++trial) {
        const std::int64_t numerator = any_size();
        const std::int64_t denominator =
            std::max<std::int64_t>(any_size() & INT64_MAX >> random.bits() % 63, 1);
        const int shift = static_cast<int>(random.bits() % 100) - 40;
        const double exact =
            std::ldexp(static_cast<double>(numerator) / static_cast<double>(denominator), shift);
        if (std::abs(exact) < 0x1p61) {
            const double error =
                std::abs(static_cast<double>(daub::quotient(numerator, denominator, shift)) - exact);
            worst = std::max(worst, (error - 0.5) / (std::abs(exact) + 0x1p-64));
        }
    }
    CHECK(worst < 0x1p-27);
}

TEST_CASE("scaled rounds down for shifts of either sign and any size", "[raster]") {
    CHECK(daub::scaled(-5, 3) == -40);
    CHECK(daub::scaled(-5, -1) == -3);
    CHECK(daub::scaled(-5, -200) == -1);
    CHECK(daub::scaled(5, -200) == 0);
}

} // namespace

#include "raster/colours.hpp"

#include "catch.hpp"

#include <random>

namespace {

using namespace daub;

struct Channel {
    int shift;
    int most;
};

/// Neighbouring channels whose sums are just full, just over and anything else, in both halves of a word.
template <Encoding Layout>
void check_sums(const std::array<Channel, 3>& channels, std::uint32_t spare) {
    using Colours = raster::PackedColours<Layout>;
    std::mt19937 random{1};
    int wrong = 0;
    for (int trial = 0; trial < 50000; ++trial) {
        std::array<std::uint32_t, 5> words{spare, spare, spare, spare, spare};
        for (const int half : {0, 16}) {
            for (const auto [shift, most] : channels) {
                const auto level = [&, top = most] { return std::uniform_int_distribution{0, top}(random); };
                const int a = level();
                const std::array choices{level(), most - a, std::min(most + 1 - a, most), a};
                const int b = choices[random() % choices.size()];
                const std::array levels{a, b, std::min(a + b, most), std::max(b - a, 0), (a + b) / 2};
                for (std::size_t i = 0; i < words.size(); ++i) {
                    words[i] |= static_cast<std::uint32_t>(levels[i]) << (shift + half);
                }
            }
        }
        const auto [a, b, sum, difference, mean] = words;
        const bool right =
            Colours::add(a, b) == sum && Colours::subtract(a, b) == difference && Colours::half(a, b) == mean;
        wrong += right ? 0 : 1;
    }
    CHECK(wrong == 0);
}

} // namespace

TEST_CASE("No carry passes between the channels of a pair of pixels", "[raster]") {
    check_sums<Encoding::rgb565>({{{11, 31}, {5, 63}, {0, 31}}}, 0);
    check_sums<Encoding::bgr555>({{{10, 31}, {5, 31}, {0, 31}}}, 0x8000'8000);
}

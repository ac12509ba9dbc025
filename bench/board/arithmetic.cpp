// Compares the multiplies and the count of leading zeros that this processor gets with slow, plain
// definitions.
#include "board/print.hpp"
#include "math/reciprocal.hpp"

namespace {

using namespace daub;

/// Modulo 2^64, by shifts and sums alone.
std::int64_t plain_product(std::int64_t a, std::int64_t b) {
    std::uint64_t sum = 0;
    auto term = static_cast<std::uint64_t>(a);
    for (auto bits = static_cast<std::uint64_t>(b); bits != 0; bits >>= 1, term <<= 1) {
        sum += (bits & 1) != 0 ? term : 0;
    }
    return static_cast<std::int64_t>(sum);
}

int plain_leading_zeros(std::uint32_t value) {
    int zeros = 32;
    for (; value != 0; value >>= 1) {
        --zeros;
    }
    return zeros;
}

bool agree(std::int32_t a, std::int32_t b) {
    const std::int64_t product = plain_product(a, b);
    const std::int64_t wide = std::int64_t{b} << 32 | static_cast<std::uint32_t>(a);
    const auto bits = (static_cast<std::uint32_t>(a) | 1U << 31) >> (b & 31);
    return portable::long_product(a, b) == product && multiply_high(a, b) == product >> 32 &&
           isa::multiply_word_half(a, b) == plain_product(a, static_cast<std::int16_t>(b)) >> 16 &&
           static_cast<std::uint64_t>(wide) * static_cast<std::uint64_t>(product) ==
               static_cast<std::uint64_t>(plain_product(wide, product)) &&
           leading_zeros(bits) == plain_leading_zeros(bits);
}

} // namespace

int main() {
    std::uint32_t state = 1;
    // Half of the time, one of the values at which signs and carries change.
    const auto half = [&] {
        constexpr std::array<std::uint32_t, 8> edges{0, 1, 2, 0x7FFF, 0x8000, 0x8001, 0xFFFE, 0xFFFF};
        state = state * 1'664'525 + 1'013'904'223;
        return (state >> 12 & 8) != 0 ? edges[state >> 12 & 7] : state >> 16;
    };
    const auto word = [&] {
        const std::uint32_t high = half();
        return static_cast<std::int32_t>(high << 16 | half());
    };
    for (int trial = 0; trial != 4000; ++trial) {
        const std::int32_t a = word();
        const std::int32_t b = word();
        if (!agree(a, b)) {
            bench::print("wrong for", a, b);
            return 1;
        }
    }
    return 0;
}

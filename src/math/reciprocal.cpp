#include "math/reciprocal.hpp"

#include <cstddef>
#include <limits>

namespace daub {

constexpr std::array<std::int16_t, 256> reciprocal_seeds = [] {
    std::array<std::int16_t, 256> seeds{};
    for (std::size_t i = 0; i < seeds.size(); ++i) {
        const std::size_t middle = 513 + 2 * i;
        seeds[i] = static_cast<std::int16_t>(((1U << 24) + middle / 2) / middle);
    }
    return seeds;
}();

constexpr std::array<std::int32_t, 512> small_reciprocals = [] {
    std::array<std::int32_t, 512> table{};
    for (std::size_t n = 1; n < table.size(); ++n) {
        table[n] = std::numeric_limits<std::int32_t>::max() / static_cast<std::int32_t>(n);
    }
    return table;
}();

constexpr std::array<std::int32_t, 256> reciprocal_lines = [] {
    std::array<std::int32_t, 256> lines{};
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto middle = static_cast<std::int64_t>(513 + 2 * i);
        const std::int64_t fraction = (middle - (i < 128 ? 512 : 1024)) << 23;
        const std::int64_t wanted = (std::int64_t{1} << 40) / middle + (i == 0 ? -(1 << 15) : 1 << 15);
        const std::int64_t true_slope = -(std::int64_t{1} << 33) / (middle * middle);
        // The slope fixes the low half. Bending it slightly brings the line's height within reach.
        std::int64_t least_miss = std::numeric_limits<std::int64_t>::max();
        for (std::int64_t slope = true_slope - 8; slope <= true_slope + 8; ++slope) {
            const std::int64_t height = wanted - (fraction * slope >> 16);
            const std::int64_t miss = ((slope - height + 0x8000) & 0xFFFF) - 0x8000;
            if (miss * miss < least_miss) {
                least_miss = miss * miss;
                lines[i] = static_cast<std::int32_t>(height + miss);
            }
        }
    }
    return lines;
}();

constexpr std::array<std::uint8_t, 256> leading_zeros_of_bytes = [] {
    std::array<std::uint8_t, 256> zeros{};
    for (std::uint32_t i = 0; i < zeros.size(); ++i) {
        zeros[i] = static_cast<std::uint8_t>(std::countl_zero(i));
    }
    return zeros;
}();

std::int64_t quotient(std::int64_t numerator, std::int64_t denominator, int shift) {
    const int top_zeros = 63 - bit_width(magnitude_bits(numerator) | 1U);
    const int bottom_zeros = 64 - bit_width(static_cast<std::uint64_t>(denominator) | 1U);
    const auto top = static_cast<std::int32_t>(numerator << top_zeros >> 32);
    const auto bottom =
        static_cast<std::uint32_t>(static_cast<std::uint64_t>(denominator) << bottom_zeros >> 32);
    const std::int64_t product = long_product(top, fine_reciprocal(bottom | 1U << 31));
    return (scaled(product, shift + bottom_zeros - top_zeros - 60) + 1) >> 1;
}

} // namespace daub

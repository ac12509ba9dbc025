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

constexpr std::array<std::int32_t, 256> small_reciprocals = [] {
    std::array<std::int32_t, 256> table{};
    for (std::size_t n = 1; n < table.size(); ++n) {
        table[n] = std::numeric_limits<std::int32_t>::max() / static_cast<std::int32_t>(n);
    }
    return table;
}();

std::int64_t quotient(std::int64_t numerator, std::int64_t denominator, int shift) {
    const int top_zeros = std::countl_zero(magnitude_bits(numerator) | 1U) - 1;
    const int bottom_zeros = std::countl_zero(static_cast<std::uint64_t>(denominator) | 1U);
    const auto top = static_cast<std::int32_t>(numerator << top_zeros >> 32);
    const auto bottom =
        static_cast<std::uint32_t>(static_cast<std::uint64_t>(denominator) << bottom_zeros >> 32);
    const std::int64_t product = std::int64_t{top} * fine_reciprocal(bottom | 1U << 31);
    return (scaled(product, shift + bottom_zeros - top_zeros - 60) + 1) >> 1;
}

} // namespace daub

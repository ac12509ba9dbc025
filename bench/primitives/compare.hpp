// Seeded inputs, and comparisons that end the program at the first difference.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace daub::primitives {

class Inputs {
public:
    std::uint32_t bits() { return engine_(); }

    /// Each half is, half of the time, one of the values at which signs and carries change.
    std::int32_t word() {
        const std::uint32_t high = half();
        return static_cast<std::int32_t>(high << 16 | half());
    }

    std::uint16_t half() {
        constexpr std::array<std::uint16_t, 8> edges{0, 1, 2, 0x7FFF, 0x8000, 0x8001, 0xFFFE, 0xFFFF};
        const std::uint32_t random = bits();
        return (random & 8) != 0 ? edges[random & 7] : static_cast<std::uint16_t>(random >> 16);
    }

private:
    std::mt19937 engine_{1};
};

/// `first` and `second` are the inputs that best identify the case.
inline void require(bool same, const char* name, long first, long second) {
    if (!same) {
        std::printf("%s differs from its portable definition at %ld, %ld\n", name, first, second);
        std::exit(EXIT_FAILURE);
    }
}

/// Calls `compare(assembly_pixels, portable_pixels, count)` on two equal rows of noise, for every start
/// within a cache line and every count from `least_count` to 80. The rows must then still be equal, with
/// the guard pixels on either side, and `compare` must have returned true.
template <class Compare>
void compare_stores(const char* name, int least_count, Inputs& inputs, Compare compare) {
    constexpr int guard = 16;
    constexpr int starts = 16;
    constexpr int most_count = 80;
    using Row = std::array<std::uint16_t, guard + starts + most_count + guard>;
    for (int start = 0; start < starts; ++start) {
        alignas(32) Row noise;
        for (std::uint16_t& pixel : noise) {
            pixel = static_cast<std::uint16_t>(inputs.bits());
        }
        for (int count = least_count; count <= most_count; ++count) {
            alignas(32) Row assembly = noise;
            alignas(32) Row portable = noise;
            const bool same =
                compare(assembly.data() + guard + start, portable.data() + guard + start, count);
            require(same && assembly == portable, name, start, count);
        }
    }
}

} // namespace daub::primitives

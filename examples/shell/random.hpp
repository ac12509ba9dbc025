#pragma once

#include <daub/fixed.hpp>

#include <cstdint>

namespace shell {

/// Numbers that look random, and are the same for the same seed on every processor. Call it once in a
/// statement: compilers evaluate arguments in different orders.
class Random {
public:
    constexpr explicit Random(std::uint32_t seed) : state_{seed} {}

    /// A counter through MurmurHash3's finaliser, so any seed is as good as another.
    constexpr std::uint32_t bits() {
        std::uint32_t mixed = state_ += 0x9E37'79B9U;
        mixed = (mixed ^ mixed >> 16) * 0x85EB'CA6BU;
        mixed = (mixed ^ mixed >> 13) * 0xC2B2'AE35U;
        return mixed ^ mixed >> 16;
    }

    /// From 0 to `count` - 1.
    constexpr int below(int count) {
        return static_cast<int>(std::uint64_t{bits()} * static_cast<std::uint32_t>(count) >> 32);
    }

    /// With both ends.
    constexpr int between(int low, int high) { return low + below(high - low + 1); }

    /// From `low` to just under `high`.
    constexpr daub::Fixed fixed(daub::Fixed low, daub::Fixed high) {
        return low + daub::Fixed::from_raw(below(static_cast<int>((high - low).raw)));
    }

    constexpr bool one_in(int count) { return below(count) == 0; }

private:
    std::uint32_t state_;
};

} // namespace shell

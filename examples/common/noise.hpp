#pragma once

#include <concepts>
#include <cstdint>

namespace common {

/// A number below `count` that looks random, and is always the same for the same `a` and `b`.
constexpr int noise(std::integral auto a, std::integral auto b, int count) {
    std::uint32_t bits = static_cast<std::uint32_t>(a) * 0x9E37'79B1U + static_cast<std::uint32_t>(b);
    bits = (bits ^ bits >> 15) * 0x85EB'CA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2'AE35U;
    return static_cast<int>((bits >> 16) * static_cast<std::uint32_t>(count) >> 16);
}

} // namespace common

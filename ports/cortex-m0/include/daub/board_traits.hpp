#pragma once

#include <daub/surface.hpp>

#include <cstdint>
#include <string_view>

namespace daub::board {

inline constexpr std::string_view name = "cortex-m0";
inline constexpr Encoding encoding = Encoding::rgb565_swapped;
inline constexpr Size usual_size{240, 160};
inline constexpr bool has_keys = false;
inline constexpr std::uint32_t ticks_per_second = 16'000'000; ///< The processor's cycles, on SysTick.

} // namespace daub::board

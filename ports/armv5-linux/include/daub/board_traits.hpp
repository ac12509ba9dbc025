#pragma once

#include <daub/surface.hpp>

#include <cstdint>
#include <string_view>

namespace daub::board {

inline constexpr std::string_view name = "armv5-linux";
inline constexpr Encoding encoding = Encoding::rgb565;
inline constexpr Size usual_size{320, 240};
inline constexpr bool has_keys = true;
inline constexpr std::uint32_t ticks_per_second = 1'000'000; ///< The monotonic clock.

} // namespace daub::board

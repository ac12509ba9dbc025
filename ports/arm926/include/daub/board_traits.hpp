#pragma once

#include <daub/surface.hpp>

#include <cstdint>
#include <string_view>

namespace daub::board {

inline constexpr std::string_view name = "arm926";
inline constexpr Encoding encoding = Encoding::rgb565;
inline constexpr Size usual_size{320, 240};
inline constexpr bool has_keys = true;
inline constexpr std::uint32_t ticks_per_second = 24'000'000; ///< The system controller's counter.

} // namespace daub::board

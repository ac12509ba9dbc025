#pragma once

#include <daub/surface.hpp>

#include <cstdint>
#include <string_view>

namespace daub::board {

inline constexpr std::string_view name = "gba";
inline constexpr Encoding encoding = Encoding::indexed8;
inline constexpr Size usual_size{240, 160};
inline constexpr bool has_keys = true;
inline constexpr std::uint32_t ticks_per_second = 16'777'216; ///< The processor's cycles, on timers 2 and 3.

} // namespace daub::board

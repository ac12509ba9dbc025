#pragma once

#include <daub/surface.hpp>

#include <cstdint>
#include <string_view>

namespace daub::board {

inline constexpr std::string_view name = "rv32";
inline constexpr Encoding encoding = Encoding::rgb565;
inline constexpr Size usual_size{320, 240};
inline constexpr bool has_keys = false;
inline constexpr std::uint32_t ticks_per_second =
    1'000'000'000; ///< Instructions, at QEMU's pace under -icount shift=0.

} // namespace daub::board

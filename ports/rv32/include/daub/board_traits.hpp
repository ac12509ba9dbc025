#pragma once

#include <daub/surface.hpp>

#include <cstdint>

namespace daub::board {

inline constexpr const char* name = "rv32";
inline constexpr Encoding encoding = Encoding::rgb565;
inline constexpr Size usual_size{320, 240};
inline constexpr bool has_keys = false;
inline constexpr std::uint32_t ticks_per_second =
    1'000'000'000; ///< Instructions, at QEMU's pace under -icount shift=0.

} // namespace daub::board

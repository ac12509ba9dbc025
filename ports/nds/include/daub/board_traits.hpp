#pragma once

#include <daub/surface.hpp>

#include <cstdint>
#include <string_view>

namespace daub::board {

inline constexpr std::string_view name = "nds";
inline constexpr Encoding encoding = Encoding::bgr555;
inline constexpr Size usual_size{256, 192};
inline constexpr bool has_keys = true;
inline constexpr std::uint32_t ticks_per_second = 33'513'982; ///< The bus's cycles, on timers 2 and 3.

/// Has the ARM7 store a word. The sound and power registers are within its reach alone.
void store_on_arm7(std::uintptr_t address, std::uint32_t value);

/// Writes cached bytes back to main RAM, where DMA and the ARM7 can see them.
void write_back(const void* bytes, std::uint32_t count);

} // namespace daub::board

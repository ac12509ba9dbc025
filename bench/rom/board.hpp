// What a board supplies to the ROM benchmark, besides meter_begin() and meter_end().
#pragma once

#include "device/frames.hpp"

namespace daub::bench::board {

/// Readies the hardware, once.
Memory open();

/// The sum over all metered regions, in the board's unit.
std::uint32_t cost();

/// Sends one line, given without its end, to the emulator.
void print(const char* line);

[[noreturn]] void stop(bool success);

} // namespace daub::bench::board

// What each ARMv5TE instruction costs an ARM9E-S pipeline, leaving memory aside.
#pragma once

#include <cstdint>
#include <optional>

namespace daub::meter {

inline constexpr std::uint32_t condition_always = 14;

/// Sets of registers have bit n for rn.
struct Timing {
    std::uint32_t cycles = 1;          ///< When the condition passes.
    std::uint32_t reads = 0;           ///< Registers needed before the instruction can start.
    std::uint32_t accumulates = 0;     ///< As `reads`, but a multiply just before forwards them at once.
    std::optional<std::uint32_t> late; ///< A register whose value arrives `latency` cycles after the end.
    std::uint32_t latency = 0;
    std::uint32_t condition = condition_always;
    bool multiply = false;
    bool doubleword = false; ///< LDRD or STRD, which need an address that is a multiple of 8.
};

/// Throws std::runtime_error for a coprocessor instruction.
Timing arm_timing(std::uint32_t op);

/// Each half of a BL or BLX is an instruction of its own.
Timing thumb_timing(std::uint32_t op);

} // namespace daub::meter

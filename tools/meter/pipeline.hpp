#pragma once

#include "meter/timing.hpp"

#include <array>

namespace daub::meter {

/// Issues instructions in order, waiting for late results. Its clock stands still while memory stalls.
class Pipeline {
public:
    /// `cpsr` holds the flags before the instruction. Returns its cycles, with any wait.
    std::uint64_t issue(const Timing& timing, std::uint32_t cpsr);

private:
    std::uint64_t now_ = 0;
    std::array<std::uint64_t, 16> ready_at_{};
    std::uint32_t forwarded_ = 0; ///< The result of the last instruction, if that was a multiply.
};

} // namespace daub::meter

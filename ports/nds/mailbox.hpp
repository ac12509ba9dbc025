// How the two processors talk: a few words at the end of main RAM, through a mirror that is not cached.
#pragma once

#include "common/bare.hpp"

namespace daub::board {

struct Mailbox {
    std::uint32_t extra_keys; ///< The ARM7's register of them, inverted so that 1 means held.
    std::uint32_t touch;      ///< The converter's last readings: x, and y in the high half.
    std::uint32_t value;
    std::uint32_t address; ///< Where the ARM7 is to store `value`. It clears this when it has.
    std::uint32_t ready;   ///< `mailbox_ready`, once the ARM9 has cleared the rest.
};

inline constexpr std::uint32_t mailbox_ready = 0xDA0B'0007;
inline constexpr std::uint32_t pen_is_down = 1 << 6;

[[gnu::always_inline]] inline volatile Mailbox& mailbox() {
    return at<volatile Mailbox>(0x027F'F100);
}

} // namespace daub::board

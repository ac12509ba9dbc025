// Hardware that the GBA and the DS's ARM9 have in common.
#pragma once

#include "common/bare.hpp"

#include <daub/board.hpp>

namespace daub::board::nintendo {

inline constexpr std::uintptr_t display_control = 0x0400'0000;
inline constexpr std::uintptr_t low_timer = 0x0400'0108;
inline constexpr std::uintptr_t high_timer = 0x0400'010C;

/// Chains timers 2 and 3, which leaves 0 and 1 for sound.
inline void start_timers() {
    constexpr std::uint32_t on = 0x80 << 16;
    constexpr std::uint32_t chained = 0x04 << 16;
    at(high_timer) = on | chained;
    at(low_timer) = on;
}

inline std::uint32_t read_timers() {
    for (;;) {
        const std::uint32_t high = half_at(high_timer);
        const std::uint32_t low = half_at(low_timer);
        if (high == half_at(high_timer)) {
            return high << 16 | low;
        }
    }
}

/// Waits for the vertical blank, unless the display is in one that no page has been shown in yet.
inline void wait_for_blank() {
    constexpr std::uintptr_t scan_line = 0x0400'0006;
    constexpr std::uint32_t longer_than_a_blank = ticks_per_second / 120;
    static std::uint32_t last_flip;
    const auto is_blank = [] { return half_at(scan_line) >= usual_size.height; };
    while (is_blank() && ticks() - last_flip < longer_than_a_blank) {
    }
    while (!is_blank()) {
    }
    last_flip = ticks();
}

/// The ten keys of the GBA, whose bits are those of board::key.
inline std::uint32_t read_keys() {
    return ~std::uint32_t{half_at(0x0400'0130)} & 0x3FF;
}

inline constexpr std::size_t longest_line = 120;

/// A console has nowhere to return to, so an emulator's runner watches for this line.
[[noreturn]] inline void announce_exit(int status) {
    const auto digit = [&](int unit) { return static_cast<char>('0' + (status & 255) / unit % 10); };
    const std::array line{'e', 'x', 'i', 't', ' ', digit(100), digit(10), digit(1)};
    print({line.data(), line.size()});
    halt();
}

} // namespace daub::board::nintendo

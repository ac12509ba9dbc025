// All that the ARM7 runs. It reads what only it can reach, the X and Y keys and the touch screen, and makes
// the stores that the ARM9 asks for. Everything here is inlined into one section.
#include "nds/mailbox.hpp"

namespace daub::board {
namespace {

constexpr std::uintptr_t scan_line = 0x0400'0006;
constexpr std::uintptr_t extra_keys = 0x0400'0136;
constexpr std::uintptr_t serial_control = 0x0400'01C0;
constexpr std::uintptr_t serial_data = 0x0400'01C2;

[[gnu::always_inline]] inline std::uint32_t exchange(std::uint16_t byte, bool more_follow) {
    constexpr std::uint16_t touch_screen_at_2_mhz = 0x8201;
    constexpr std::uint16_t stay_selected = 0x0800;
    constexpr std::uint16_t busy = 0x0080;
    half_at(serial_control) = touch_screen_at_2_mhz | (more_follow ? stay_selected : 0);
    half_at(serial_data) = byte;
    while ((half_at(serial_control) & busy) != 0) {
    }
    return half_at(serial_data) & 255U;
}

/// Twelve bits.
[[gnu::always_inline]] inline std::uint32_t measure(std::uint16_t command) {
    exchange(command, true);
    const std::uint32_t high = exchange(0, true);
    return (high & 127) << 5 | exchange(0, false) >> 3;
}

[[gnu::always_inline]] inline void read_input() {
    constexpr std::uint16_t measure_x = 0xD0;
    constexpr std::uint16_t measure_y = 0x90;
    std::uint32_t held = ~std::uint32_t{half_at(extra_keys)};
    if ((held & pen_is_down) != 0) {
        const std::uint32_t x = measure(measure_x);
        const std::uint32_t y = measure(measure_y);
        // A reading during which the pen was lifted is wrong.
        held = ~std::uint32_t{half_at(extra_keys)};
        if ((held & pen_is_down) != 0) {
            mailbox().touch = y << 16 | x;
        }
    }
    mailbox().extra_keys = held;
}

} // namespace

// Main RAM is touched once a scan line, since each access holds up the ARM9.
extern "C" [[noreturn, gnu::section(".arm7")]] void daub_arm7_main() {
    for (;;) {
        const std::uint16_t line = half_at(scan_line);
        while (half_at(scan_line) == line) {
        }
        if (mailbox().ready != mailbox_ready) {
            continue;
        }
        if (const std::uint32_t address = mailbox().address; address != 0) {
            at(address) = mailbox().value;
            mailbox().address = 0;
        }
        if (line == 0) {
            read_input();
        }
    }
}

} // namespace daub::board

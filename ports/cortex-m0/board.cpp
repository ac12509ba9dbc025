// Any Cortex-M0 or M0+: the vector table, and SysTick as the clock.
#include "common/bare.hpp"

#include <daub/board.hpp>

asm(R"(
    .pushsection .header, "ax"
    .syntax unified
    .thumb
    .word   stack_end, reset
    .rept   13
    .word   daub_fault
    .endr
    .word   daub_count_lap

    .global reset
    .thumb_func
reset:
    bl      daub_start

    .global daub_semihost
    .thumb_func
daub_semihost:
    bkpt    0xAB
    bx      lr
    .popsection
)");

namespace daub::board {
namespace {

constexpr std::uintptr_t systick_control = 0xE000'E010;
constexpr std::uintptr_t systick_reload = 0xE000'E014;
constexpr std::uintptr_t systick_value = 0xE000'E018; ///< Counts down, and interrupts on reaching 0.
constexpr std::uint32_t lap = 1 << 24;

volatile std::uint32_t ticks_in_past_laps;

} // namespace

extern "C" void daub_count_lap() {
    ticks_in_past_laps = ticks_in_past_laps + lap;
}

void prepare() {
    at(systick_reload) = lap - 1;
    at(systick_value) = 0;
    at(systick_control) = 7; // On, with its interrupt, at the processor's clock.
}

std::uint32_t ticks() {
    for (;;) {
        const std::uint32_t past = ticks_in_past_laps;
        const std::uint32_t value = at(systick_value);
        // At 0 the lap may or may not have been counted.
        if (value != 0 && past == ticks_in_past_laps) {
            return past + lap - value;
        }
    }
}

} // namespace daub::board

// QEMU's micro:bit with 64 KiB of RAM: bands of 32 rows, and instructions counted by SysTick.
#include "rom/board.hpp"

#include <array>

extern "C" void semihost(std::uint32_t operation, std::uintptr_t argument);

namespace {

using daub::bench::short_film;

struct SysTick {
    std::uint32_t control;
    std::uint32_t reload;
    std::uint32_t value; ///< Counts down.
};

volatile SysTick& systick() {
    return *reinterpret_cast<volatile SysTick*>(0xE000'E010); // NOLINT(performance-no-int-to-ptr)
}

constexpr std::uint32_t tick_mask = 0xFF'FFFF;
constexpr std::uint32_t sys_write0 = 0x04;
constexpr std::uint32_t sys_exit = 0x18;

constexpr int band_rows = 32;
static_assert(short_film.picture.height % band_rows == 0);

alignas(4) std::array<std::uint16_t, short_film.picture.width * band_rows> band;
std::array<std::byte, 8 << 10> nodes;
std::array<std::byte, 18 << 10> frame_memory;
std::array<std::byte, 18 << 10> scratch;
std::uint32_t ticks;
std::uint32_t value_at_begin;

} // namespace

void meter_begin() {
    value_at_begin = systick().value;
}

void meter_end() {
    ticks += (value_at_begin - systick().value) & tick_mask;
}

extern "C" [[noreturn]] void fault() {
    daub::bench::board::print("the processor faulted");
    daub::bench::board::stop(false);
}

namespace daub::bench::board {

Memory open() {
    systick().reload = tick_mask;
    systick().value = 0;
    systick().control = 5; // On, at the processor's clock, with no interrupt.
    return {band, nodes, frame_memory, scratch};
}

// With -icount shift=0 an instruction takes 1 ns, and a tick at 16 MHz takes 62.5.
std::uint32_t cost() {
    return ticks * 62 + ticks / 2;
}

void print(const char* line) {
    semihost(sys_write0, reinterpret_cast<std::uintptr_t>(line));
    semihost(sys_write0, reinterpret_cast<std::uintptr_t>("\n"));
}

void stop(bool success) {
    constexpr std::uintptr_t application_exit = 0x20026;
    constexpr std::uintptr_t run_time_error = 0x20023;
    for (;;) {
        semihost(sys_exit, success ? application_exit : run_time_error);
    }
}

} // namespace daub::bench::board

// The Game Boy Advance: a whole picture in video memory, working memory in EWRAM, and cycles from two
// chained timers. The screen takes RGB565 for its own BGR555, so it shows the right shapes in wrong colours.
#include "rom/board.hpp"

#include <array>

namespace {

template <class Type = volatile std::uint16_t>
Type* at(std::uintptr_t address) {
    return reinterpret_cast<Type*>(address); // NOLINT(performance-no-int-to-ptr)
}

constexpr std::uintptr_t display_control = 0x0400'0000;
constexpr std::uintptr_t low_timer = 0x0400'0100;
constexpr std::uintptr_t low_timer_control = 0x0400'0102;
constexpr std::uintptr_t high_timer = 0x0400'0104;
constexpr std::uintptr_t high_timer_control = 0x0400'0106;
constexpr std::uintptr_t wait_control = 0x0400'0204;
constexpr std::uintptr_t video_memory = 0x0600'0000;

// mGBA's own registers. A console ignores them.
constexpr std::uintptr_t debug_text = 0x04FF'F600;
constexpr std::uintptr_t debug_send = 0x04FF'F700;
constexpr std::uintptr_t debug_enable = 0x04FF'F780;

constexpr std::uint16_t timer_on = 0x80;
constexpr std::uint16_t timer_chained = 0x04;

std::array<std::byte, 24 << 10> nodes;
std::array<std::byte, 64 << 10> work_memory;
std::uint32_t cycles;

} // namespace

// Switching a timer on restarts it from zero.
void meter_begin() {
    *at(high_timer_control) = timer_on | timer_chained;
    *at(low_timer_control) = timer_on;
}

void meter_end() {
    *at(low_timer_control) = 0;
    cycles += std::uint32_t{*at(high_timer)} << 16 | *at(low_timer);
    *at(high_timer_control) = 0;
}

namespace daub::bench::board {

Memory open() {
    *at(wait_control) = 0x4317;    // ROM with 3 and 1 wait states and prefetch, as retail cartridges allow.
    *at(display_control) = 0x0403; // Mode 3: one page of 16-bit pixels.
    *at(debug_enable) = 0xC0DE;
    return {{at<std::uint16_t>(video_memory), short_film.pixel_count()}, nodes, work_memory, {}};
}

std::uint32_t cost() {
    return cycles;
}

void print(const char* line) {
    // mGBA clears the text after each line, and holds 256 characters.
    for (volatile char* text = at<volatile char>(debug_text); *line != '\0'; ++line, ++text) {
        *text = *line;
    }
    *at(debug_send) = 0x103;
}

void stop(bool success) {
    print(success ? "exit 0" : "exit 1");
    for (;;) {
        asm volatile("");
    }
}

} // namespace daub::bench::board

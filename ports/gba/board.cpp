// The Game Boy Advance in mode 4: two pages of 8-bit pixels.
#include "common/nintendo.hpp"

namespace daub::board {
namespace {

constexpr std::uintptr_t wait_control = 0x0400'0204;
constexpr std::uintptr_t palette_memory = 0x0500'0000;
constexpr std::uintptr_t first_page = 0x0600'0000;
constexpr std::uintptr_t second_page = 0x0600'A000;

// mGBA's own registers. A console ignores them.
constexpr std::uintptr_t debug_text = 0x04FF'F600;
constexpr std::uintptr_t debug_send = 0x04FF'F700;
constexpr std::uintptr_t debug_enable = 0x04FF'F780;

constexpr std::uint16_t mode_4 = 0x0404;
constexpr std::uint16_t shows_second_page = 0x0010;

} // namespace

void prepare() {
    half_at(wait_control) = 0x4317; // ROM with 3 and 1 wait states and prefetch, as retail cartridges allow.
    half_at(debug_enable) = 0xC0DE;
    nintendo::start_timers();
}

void open() {
    half_at(nintendo::display_control) = mode_4;
}

Size size() {
    return usual_size;
}

std::span<Pixel> page() {
    const bool second_is_shown = (half_at(nintendo::display_control) & shows_second_page) != 0;
    return {&at<Pixel>(second_is_shown ? first_page : second_page), usual_size.width * usual_size.height};
}

void show(Flip flip) {
    if (flip == Flip::at_blank) {
        nintendo::wait_for_blank();
    }
    asm volatile("" ::: "memory"); // The page's pixels are not volatile.
    half_at(nintendo::display_control) = half_at(nintendo::display_control) ^ shows_second_page;
}

void set_palette(const Palette& palette) {
    std::uintptr_t entry = palette_memory;
    for (const unsigned rgb : *palette.colours) {
        half_at(entry) = static_cast<std::uint16_t>(rgb >> 11 | (rgb >> 1 & 0x3E0) | (rgb & 31) << 10);
        entry += 2;
    }
}

std::uint32_t keys() {
    return nintendo::read_keys();
}

std::optional<Pointer> pointer() {
    return std::nullopt;
}

std::uint32_t ticks() {
    return nintendo::read_timers();
}

void print(std::string_view line) {
    // mGBA clears the text after each line.
    for (std::size_t i = 0; i != line.size() && i != nintendo::longest_line; ++i) {
        at<volatile char>(debug_text + i) = line[i];
    }
    half_at(debug_send) = 0x103;
}

void exit(int status) {
    nintendo::announce_exit(status);
}

} // namespace daub::board

// The Nintendo DS: the top screen shows video memory bank A or B directly, and the lower one is the pointer.
#include "common/nintendo.hpp"
#include "nds/mailbox.hpp"

#include <algorithm>

// The debug message of no$gba, which DeSmuME prints too: text inside a jump that a console simply takes.
asm(R"(
    .pushsection .data.daub_message, "aw"
    .arm
    .balign 4
    .type   daub_send_message, %function
daub_send_message:
    mov     r12, r12
    b       1f
    .hword  0x6464, 0
daub_message:
    .space  124
1:  bx      lr
    .popsection
)");

extern "C" {
void daub_send_message();
extern char daub_message[]; // NOLINT(modernize-avoid-c-arrays)
}

namespace daub::board {
namespace {

constexpr std::uintptr_t bank_control = 0x0400'0240;
constexpr std::uintptr_t power_control = 0x0400'0304;
constexpr std::uintptr_t bank_a = 0x0680'0000;
constexpr std::uintptr_t bank_b = 0x0682'0000;

constexpr std::uint32_t shows_a_bank = 0x0002'0000;
constexpr std::uint32_t shows_bank_b = 0x0004'0000;
constexpr std::uint32_t cache_line = 32;
constexpr std::uint32_t message_routine_bytes = 140;

/// The firmware's record of two points that the owner touched.
struct Calibration {
    struct Point {
        std::uint16_t reading_x, reading_y;
        std::uint8_t x, y;
    } first, second;
};
constexpr std::uintptr_t calibration = 0x027F'FCD8;

int calibrated(int reading, int first_reading, int second_reading, int first, int second, int side) {
    const int range = second_reading - first_reading;
    // The firmware counts pixels from 1.
    const int pixel =
        range == 0 ? reading >> 4 : (reading - first_reading) * (second - first) / range + first - 1;
    return std::clamp(pixel, 0, side - 1);
}

void drain_write_buffer() {
    asm volatile("mcr p15, 0, %0, c7, c10, 4" : : "r"(0) : "memory");
}

} // namespace

void prepare() {
    // Its instructions were copied through the data cache.
    write_back(reinterpret_cast<const void*>(&daub_send_message), message_routine_bytes);
    nintendo::start_timers();
    mailbox().extra_keys = 0;
    mailbox().touch = 0;
    mailbox().address = 0;
    mailbox().ready = mailbox_ready;
}

void open() {
    at(power_control) = 0x8003;     // Both screens on, and the main engine on top.
    half_at(bank_control) = 0x8080; // Banks A and B belong to the processor.
    at(nintendo::display_control) = shows_a_bank;
}

Size size() {
    return usual_size;
}

std::span<Pixel> page() {
    const bool b_is_shown = (at(nintendo::display_control) & shows_bank_b) != 0;
    return {&at<Pixel>(b_is_shown ? bank_a : bank_b), usual_size.width * usual_size.height};
}

void show(Flip flip) {
    drain_write_buffer();
    if (flip == Flip::at_blank) {
        nintendo::wait_for_blank();
    }
    at(nintendo::display_control) = at(nintendo::display_control) ^ shows_bank_b;
}

void set_palette(const Palette&) {}

std::uint32_t keys() {
    return nintendo::read_keys() | (mailbox().extra_keys & 3) * key::x;
}

std::optional<Pointer> pointer() {
    const bool pressed = (mailbox().extra_keys & pen_is_down) != 0;
    const auto touch = static_cast<int>(mailbox().touch);
    if (touch == 0 && !pressed) {
        return std::nullopt;
    }
    const auto& [first, second] = at<const Calibration>(calibration);
    return Pointer{
        calibrated(touch & 0xFFFF, first.reading_x, second.reading_x, first.x, second.x, usual_size.width),
        calibrated(touch >> 16, first.reading_y, second.reading_y, first.y, second.y, usual_size.height),
        pressed};
}

std::uint32_t ticks() {
    return nintendo::read_timers();
}

void print(std::string_view line) {
    char* const end = std::copy_n(line.data(), std::min(line.size(), nintendo::longest_line), +daub_message);
    end[0] = '\n';
    end[1] = '\0';
    daub_send_message();
}

void exit(int status) {
    nintendo::announce_exit(status);
}

void store_on_arm7(std::uintptr_t address, std::uint32_t value) {
    mailbox().value = value;
    mailbox().address = address;
    while (mailbox().address != 0) {
    }
}

void write_back(const void* bytes, std::uint32_t count) {
    const auto begin = reinterpret_cast<std::uintptr_t>(bytes);
    for (std::uintptr_t line = begin & ~(cache_line - 1); line < begin + count; line += cache_line) {
        asm volatile("mcr p15, 0, %0, c7, c10, 1" : : "r"(line) : "memory");
    }
    drain_write_buffer();
}

} // namespace daub::board

// The Versatile/PB's PL110 display controller, and its PS/2 keyboard and mouse on two PL050 ports.
#include "common/bare.hpp"
#include "common/keyboard.hpp"

#include <daub/board.hpp>

#include <algorithm>
#include <array>

namespace daub::board {
namespace {

constexpr std::uintptr_t display_wiring = 0x1000'0050;
constexpr std::uintptr_t display_columns = 0x1012'0000;
constexpr std::uintptr_t display_rows = 0x1012'0004;
constexpr std::uintptr_t display_page = 0x1012'0010;
constexpr std::uintptr_t display_control = 0x1012'0018;

struct Ps2Port {
    std::uint32_t control;
    std::uint32_t status;
    std::uint32_t data;
};
constexpr std::uintptr_t keyboard_port = 0x1000'6000;
constexpr std::uintptr_t mouse_port = 0x1000'7000;

/// Scan code set 2. Codes that follow the byte E0 have it on top.
constexpr std::array<Binding, 17> bindings{{{0xE075, key::up},
                                            {0xE072, key::down},
                                            {0xE06B, key::left},
                                            {0xE074, key::right},
                                            {0x1D, key::up},
                                            {0x1B, key::down},
                                            {0x1C, key::left},
                                            {0x23, key::right},
                                            {0x1A, key::a},
                                            {0x29, key::a},
                                            {0x22, key::b},
                                            {0x21, key::x},
                                            {0x2A, key::y},
                                            {0x15, key::l},
                                            {0x24, key::r},
                                            {0x5A, key::start},
                                            {0x76, key::select}}};

alignas(32) std::array<std::array<Pixel, usual_size.width * usual_size.height>, 2> pages;
std::size_t hidden_page;

std::optional<int> receive(std::uintptr_t address) {
    constexpr std::uint32_t has_byte = 1 << 4;
    const auto& port = at<const volatile Ps2Port>(address);
    if ((port.status & has_byte) == 0) {
        return std::nullopt;
    }
    return static_cast<int>(port.data & 255);
}

} // namespace

void open() {
    at(display_wiring) = 3; // RGB565 with red on top.
    at(display_columns) = (usual_size.width / 16 - 1) << 2;
    at(display_rows) = usual_size.height - 1;
    show();
    at(display_control) = 0x829; // On, 16 bits a pixel, TFT, powered.

    constexpr std::uint32_t on = 0x04;
    constexpr std::uint32_t start_reporting = 0xF4;
    at<volatile Ps2Port>(keyboard_port).control = on;
    at<volatile Ps2Port>(mouse_port).control = on;
    at<volatile Ps2Port>(mouse_port).data = start_reporting;
}

Size size() {
    return usual_size;
}

std::span<Pixel> page() {
    return pages[hidden_page];
}

// The controller takes the new address at its next frame. QEMU has no blank to wait for.
void show(Flip) {
    asm volatile(R"(
    1:  mrc     p15, 0, APSR_nzcv, c7, c10, 3   @ The controller reads past the cache, so write that back
        bne     1b
        mcr     p15, 0, %0, c7, c10, 4          @ and drain the write buffer.
    )"
                 :
                 : "r"(0)
                 : "cc", "memory");
    at(display_page) = reinterpret_cast<std::uintptr_t>(page().data());
    hidden_page ^= 1;
}

void set_palette(const Palette&) {}

std::uint32_t keys() {
    static Keyboard<bindings> keyboard;
    static int prefix = 0;
    static bool released = false;
    while (const std::optional<int> byte = receive(keyboard_port)) {
        if (byte == 0xE0) {
            prefix = 0xE000;
        } else if (byte == 0xF0) {
            released = true;
        } else {
            keyboard.set(prefix | *byte, !released);
            prefix = 0;
            released = false;
        }
    }
    return keyboard.take_keys();
}

std::optional<Pointer> pointer() {
    constexpr int acknowledgement = 0xFA;
    static std::optional<Pointer> mouse;
    static std::array<int, 3> packet; // Buttons and signs, then the steps right and up.
    static std::size_t count = 0;
    while (const std::optional<int> byte = receive(mouse_port)) {
        if (count != 0 || byte != acknowledgement) {
            packet[count++] = *byte;
        }
        if (count == packet.size()) {
            count = 0;
            const Pointer old = mouse.value_or(Pointer{usual_size.width / 2, usual_size.height / 2});
            mouse = {std::clamp(old.x + packet[1] - (packet[0] << 4 & 256), 0, usual_size.width - 1),
                     std::clamp(old.y - packet[2] + (packet[0] << 3 & 256), 0, usual_size.height - 1),
                     (packet[0] & 1) != 0};
        }
    }
    return mouse;
}

} // namespace daub::board

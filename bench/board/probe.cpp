// Tries each part of a port: start-up, the clock, the keys and the pointer. It prints what it finds, until
// Start is pressed, and exits with 42. tests/ports/check-board holds the answers.
#include "board/print.hpp"

namespace {

using namespace daub;
using bench::print;

volatile std::uint32_t ordinary = 1;
volatile std::uint32_t zero;
DAUB_FAST_DATA volatile std::uint32_t fast = 2;
DAUB_FAST_BSS volatile std::uint32_t fast_zero;
const std::uint32_t constructed = ordinary + fast;

/// Two instructions a turn.
DAUB_FAST_CODE void spin(std::uint32_t turns) {
#ifdef __riscv
    asm volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(turns));
#else
    asm volatile(".syntax unified\n 1: subs %0, #1\n bne 1b" : "+l"(turns) : : "cc");
#endif
}

void report_input() {
    std::uint32_t old_keys = 0;
    bool was_pressed = false;
    while (old_keys != board::key::start) {
        if (const std::uint32_t keys = board::keys(); keys != old_keys) {
            print("keys", old_keys = keys);
        }
        if (const auto pointer = board::pointer(); pointer && pointer->pressed != was_pressed) {
            print("pointer", pointer->x, pointer->y, was_pressed = pointer->pressed);
        }
        board::show();
    }
}

} // namespace

int main() {
    print("variables", ordinary, zero, fast, fast_zero, constructed);
    const std::uint32_t before = board::ticks();
    spin(1'000'000);
    print("ticks", board::ticks() - before);
    board::open();
    print("size", board::size().width, board::size().height);
    board::print("ready");
    if (board::has_keys) {
        report_input();
    }
    return 42;
}

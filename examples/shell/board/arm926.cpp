// The bare ARM926 has no sound. Its saves go through semihosting, to the debugger's working directory.
#include "shell/backend.hpp"
#include "shell/game.hpp"
#include "shell/hosted/host.hpp"

namespace shell::backend {

// With no pause between readings of the clock, QEMU would crawl.
void rest() {
    for (int turn = 0; turn < 20'000; ++turn) {
        asm volatile("");
    }
}

void sound(const Voices& /*voices*/) {}

std::string save_path() {
    return std::string{program.name} + ".save";
}

} // namespace shell::backend

// The bare ARM926 has no sound. Its saves go through semihosting, to the debugger's working directory.
#include "shell/backend.hpp"
#include "shell/game.hpp"
#include "shell/hosted/host.hpp"

namespace shell::backend {

void rest() {}

void sound(const Voices& /*voices*/) {}

std::string save_path() {
    return std::string{program.name} + ".save";
}

} // namespace shell::backend

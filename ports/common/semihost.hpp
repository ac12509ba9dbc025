// Requests to an emulator or a debugger, by ARM's semihosting convention, which RISC-V shares.
#pragma once

#include "common/bare.hpp"

#include <array>
#include <cstdint>

/// Each port's reset code has the instruction. With nobody listening the result is -1, or a fault.
extern "C" std::intptr_t daub_semihost(std::uint32_t operation, const void* arguments);

namespace daub::board::semihost {

enum class Operation : std::uint8_t {
    open = 0x01,
    write_character = 0x03,
    write = 0x05,
    seek = 0x0A,
    command_line = 0x15,
    exit = 0x20,
};

template <class... Words>
std::intptr_t call(Operation operation, Words... words) {
    // Not constant, since some requests answer in place.
    std::array<std::uintptr_t, sizeof...(words)> block{std::uintptr_t(words)...};
    return daub_semihost(static_cast<std::uint32_t>(operation), block.data());
}

[[noreturn]] inline void exit(int status) {
    constexpr std::uintptr_t application_exit = 0x20026;
    call(Operation::exit, application_exit, status);
    halt();
}

} // namespace daub::board::semihost

// What the bare-metal ports share.
#pragma once

#include <cstdint>

namespace daub::board {

/// A register, or the first of some memory.
template <class Type = volatile std::uint32_t>
[[gnu::always_inline]] inline Type& at(std::uintptr_t address) {
    return *reinterpret_cast<Type*>(address); // NOLINT(performance-no-int-to-ptr)
}

[[gnu::always_inline]] inline volatile std::uint16_t& half_at(std::uintptr_t address) {
    return at<volatile std::uint16_t>(address);
}

/// Each port defines this to start its clock and console. Memory is ready, and no constructor has run.
void prepare();

/// The program's arguments, ended by a null pointer. A port that has any sets this in prepare().
extern char** arguments;

[[noreturn]] inline void halt() {
    for (;;) {
        asm volatile("");
    }
}

} // namespace daub::board

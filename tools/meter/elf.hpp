#pragma once

#include "meter/ram.hpp"

#include <cstddef>

namespace daub::meter {

struct Function {
    std::string name; ///< As the linker spells it.
    std::uint32_t begin = 0;
    std::uint32_t end = 0; ///< The start of the next function, since assembly often gives no size.
};

struct Program {
    std::uint32_t entry = 0;
    std::uint32_t end = 0; ///< Where the heap may start.
    std::uint32_t meter_begin = 0;
    std::uint32_t meter_end = 0;
    std::vector<Function> functions; ///< In order of address.
};

/// Copies a little-endian 32-bit ARM executable into `ram`. Throws std::runtime_error if it is anything
/// else, is damaged, or lacks the two marker functions.
Program load_elf(std::span<const std::byte> file, Ram& ram);

} // namespace daub::meter

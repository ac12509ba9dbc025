#pragma once

#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>

namespace daub::meter {

/// An address or instruction as messages and reports show it: 0x0000801c.
inline std::string hex(std::uint32_t value) {
    std::ostringstream text;
    text << "0x" << std::hex << std::setfill('0') << std::setw(8) << value;
    return text.str();
}

} // namespace daub::meter

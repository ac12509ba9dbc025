#pragma once

#include "meter/hex.hpp"

#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

namespace daub::meter {

/// The modelled machine's memory, from address 0, with the stack at its top. Every access is checked.
class Ram {
public:
    static constexpr std::uint32_t size = 64U << 20;
    static constexpr std::uint32_t stack_bottom = size - (1U << 20);

    std::span<char> bytes(std::uint32_t address, std::uint32_t count) {
        if (std::uint64_t{address} + count > size) {
            throw std::runtime_error{"address " + hex(address) +
                                     " and what follows it do not fit the 64 MiB of RAM"};
        }
        return std::span{bytes_}.subspan(address, count);
    }

    /// A little-endian number of up to four bytes.
    std::uint32_t read(std::uint32_t address, std::uint32_t count = 4) {
        std::uint32_t value = 0;
        std::memcpy(&value, bytes(address, count).data(), count);
        return value;
    }

    void write(std::uint32_t address, std::uint32_t value) {
        std::memcpy(bytes(address, sizeof value).data(), &value, sizeof value);
    }

private:
    std::vector<char> bytes_ = std::vector<char>(size);
};

} // namespace daub::meter

// Saves that survive a power cut. Each is kept twice, with a serial number and a checksum.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace shell {

struct Save {
    std::uint32_t version = 1; ///< The game's own: raise it when the values change their meaning.
    std::array<std::int32_t, 12> values{};

    friend constexpr bool operator==(const Save&, const Save&) = default;
};

/// Little-endian words: "DSV1", the serial number, the version, the values, and the CRC-32 of all that.
using SaveBlock = std::array<std::uint8_t, 64>;

/// Two blocks, 0 and 1. Writing one must not disturb the other, but may stop anywhere.
class Storage {
public:
    /// What cannot be read is left as it is.
    virtual void read(int slot, SaveBlock& block) = 0;
    virtual bool write(int slot, const SaveBlock& block) = 0;

protected:
    ~Storage() = default;
};

/// Lasts as long as the program.
class MemoryStorage final : public Storage {
public:
    void read(int slot, SaveBlock& block) override { block = blocks[static_cast<std::size_t>(slot)]; }
    bool write(int slot, const SaveBlock& block) override {
        blocks[static_cast<std::size_t>(slot)] = block;
        return true;
    }

    std::array<SaveBlock, 2> blocks{};
};

/// The newest sound copy, if there is one.
std::optional<Save> load(Storage& storage);

/// Wherever this stops, `load` gives either this save or the one before. False unless both copies were
/// written.
bool store(Storage& storage, const Save& save);

} // namespace shell

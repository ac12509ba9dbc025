#include "shell/save.hpp"

namespace shell {
namespace {

constexpr std::uint32_t magic = 'D' | 'S' << 8 | 'V' << 16 | '1' << 24;

enum Word : std::size_t { magic_word, serial_word, version_word, first_value_word, checksum_word = 15 };

std::uint32_t word(const SaveBlock& block, std::size_t index) {
    std::uint32_t value = 0;
    for (std::size_t byte = 0; byte < 4; ++byte) {
        value |= std::uint32_t{block[4 * index + byte]} << 8 * byte;
    }
    return value;
}

void set_word(SaveBlock& block, std::size_t index, std::uint32_t value) {
    for (std::size_t byte = 0; byte < 4; ++byte) {
        block[4 * index + byte] = static_cast<std::uint8_t>(value >> 8 * byte);
    }
}

/// zlib's CRC-32, which bare metal does not have.
std::uint32_t checksum(const SaveBlock& block) {
    std::uint32_t crc = ~std::uint32_t{0};
    for (std::size_t i = 0; i < 4 * checksum_word; ++i) {
        crc ^= block[i];
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB8'8320U : 0);
        }
    }
    return ~crc;
}

struct Copy {
    int slot;
    SaveBlock block{};

    [[nodiscard]] std::uint32_t serial() const { return word(block, serial_word); }
};

std::optional<Copy> newest_copy(Storage& storage) {
    std::optional<Copy> newest;
    for (const int slot : {0, 1}) {
        Copy copy{slot};
        storage.read(slot, copy.block);
        const bool sound =
            word(copy.block, magic_word) == magic && word(copy.block, checksum_word) == checksum(copy.block);
        // By the difference, so that the serial number may wrap.
        if (sound && (!newest || static_cast<std::int32_t>(copy.serial() - newest->serial()) > 0)) {
            newest = copy;
        }
    }
    return newest;
}

} // namespace

std::optional<Save> load(Storage& storage) {
    const std::optional<Copy> copy = newest_copy(storage);
    if (!copy) {
        return std::nullopt;
    }
    Save save{word(copy->block, version_word)};
    for (std::size_t i = 0; i < save.values.size(); ++i) {
        save.values[i] = static_cast<std::int32_t>(word(copy->block, first_value_word + i));
    }
    return save;
}

bool store(Storage& storage, const Save& save) {
    const std::optional<Copy> last = newest_copy(storage);
    SaveBlock block{};
    set_word(block, magic_word, magic);
    set_word(block, serial_word, last ? last->serial() + 1 : 0);
    set_word(block, version_word, save.version);
    for (std::size_t i = 0; i < save.values.size(); ++i) {
        set_word(block, first_value_word + i, static_cast<std::uint32_t>(save.values[i]));
    }
    set_word(block, checksum_word, checksum(block));

    // The last good copy is touched only once there is a newer one.
    const int kept = last ? last->slot : 1;
    return storage.write(1 - kept, block) && storage.write(kept, block);
}

} // namespace shell

#pragma once

#include "import/refuse.hpp"

#include <span>
#include <string_view>

namespace daub::import {

inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Takes little-endian fields from the front of some bytes, and refuses to pass their end.
class ByteReader {
public:
    /// `what` names the bytes in that refusal: "the MBAC file".
    ByteReader(std::span<const std::byte> bytes, const char* what) : bytes_{bytes}, what_{what} {}

    /// Whole bytes that have not been touched.
    [[nodiscard]] std::size_t left() const { return bytes_.size() - (bit_ + 7) / 8; }

    /// From 0 to 32 bits, lowest first.
    std::uint32_t bits(unsigned count) {
        const std::size_t end = (bit_ + count + 7) / 8;
        if (end > bytes_.size()) {
            cut_short();
        }
        std::uint64_t word = 0;
        for (std::size_t i = end; i > bit_ / 8; --i) {
            word = word << 8 | std::to_integer<std::uint64_t>(bytes_[i - 1]);
        }
        word = (word >> (bit_ % 8)) & ((std::uint64_t{1} << count) - 1);
        bit_ += count;
        return static_cast<std::uint32_t>(word);
    }

    /// From 1 to 32 bits, in two's complement.
    std::int32_t signed_bits(unsigned count) {
        return static_cast<std::int32_t>(bits(count) << (32 - count)) >> (32 - count);
    }

    std::uint32_t u8() { return bits(8); }
    std::uint32_t u16() { return bits(16); }
    std::uint32_t u32() { return bits(32); }
    std::int32_t s16() { return signed_bits(16); }
    std::int32_t s32() { return signed_bits(32); }

    /// Skips to the next whole byte.
    void align() { bit_ = (bit_ + 7) / 8 * 8; }

    /// Refuses unless `count` more bytes follow, so that a false count takes no memory.
    void expect(std::uint64_t count) const {
        if (count > left()) {
            cut_short();
        }
    }

    /// Starts at the next whole byte.
    std::span<const std::byte> bytes(std::uint64_t count) {
        expect(count);
        const auto taken = bytes_.last(left()).first(static_cast<std::size_t>(count));
        align();
        bit_ += 8 * taken.size();
        return taken;
    }

private:
    [[noreturn]] void cut_short() const { refuse(what_, " is cut short"); }

    std::span<const std::byte> bytes_;
    const char* what_;
    std::size_t bit_ = 0;
};

} // namespace daub::import

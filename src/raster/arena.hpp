#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace daub::raster {

/// Hands out the caller's memory, and counts what would have been needed when it runs out.
/// Blocks that last until the end come from the bottom, and loans from the top.
class Arena {
public:
    static constexpr std::size_t alignment = 8;

    static constexpr std::size_t padded(std::size_t bytes) {
        return (bytes + alignment - 1) & ~(alignment - 1);
    }

    /// The part of `memory` that starts and ends on the alignment.
    static std::span<std::byte> aligned(std::span<std::byte> memory) {
        const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory.data()) & (alignment - 1);
        return memory.size() < skipped
                   ? std::span<std::byte>{}
                   : memory.subspan(skipped, (memory.size() - skipped) & ~(alignment - 1));
    }

    explicit Arena(std::span<std::byte> memory) : memory_{aligned(memory)} {}

    /// Uninitialised room for `count` values, or null.
    template <class T>
    T* keep(std::size_t count) {
        const std::size_t bytes = padded(count * sizeof(T));
        if (!fits(bytes)) {
            refused_ += bytes;
            return nullptr;
        }
        kept_ += bytes;
        return reinterpret_cast<T*>(memory_.data() + kept_ - bytes);
    }

    /// As keep, but only until give_back.
    template <class T>
    T* lend(std::size_t count) {
        const std::size_t bytes = padded(count * sizeof(T));
        if (!fits(bytes)) {
            return nullptr;
        }
        lent_ += bytes;
        return reinterpret_cast<T*>(memory_.data() + memory_.size() - lent_);
    }

    /// Lends from `least` to `most` bytes if that leaves `left_over` free, and otherwise nothing. Doing
    /// without is not running out.
    std::span<std::byte> lend_spare(std::size_t least, std::size_t most, std::size_t left_over) {
        const std::size_t free = memory_.size() - kept_ - lent_;
        if (free < least + left_over || most < least) {
            return {};
        }
        const std::size_t bytes = std::min(padded(most), free - left_over);
        needed_ = std::max(needed_, kept_ + lent_ + bytes + left_over);
        return {lend<std::byte>(bytes), bytes};
    }

    /// Gives back the latest loan that is still out.
    template <class T>
    void give_back(std::size_t count) {
        lent_ -= padded(count * sizeof(T));
    }

    [[nodiscard]] std::size_t kept_bytes() const { return kept_; }

    /// Frees all that was kept after kept_bytes() was this.
    void free_since(std::size_t bytes) { kept_ = bytes; }

    /// The most that has been asked for at once.
    [[nodiscard]] std::size_t needed() const { return needed_; }

    [[nodiscard]] bool ran_out() const { return needed_ > memory_.size(); }

private:
    bool fits(std::size_t bytes) {
        needed_ = std::max(needed_, kept_ + lent_ + refused_ + bytes);
        return kept_ + lent_ + bytes <= memory_.size();
    }

    std::span<std::byte> memory_;
    std::size_t kept_ = 0;
    std::size_t lent_ = 0;
    std::size_t refused_ = 0;
    std::size_t needed_ = 0;
};

} // namespace daub::raster

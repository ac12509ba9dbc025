// How long the processor waits for its caches and the bus behind them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace daub::meter {

/// Four ways, 32-byte lines, round-robin replacement, one dirty bit for each half of a line.
class Cache {
public:
    struct Line {
        std::uint32_t tag = ~0U;
        std::uint32_t dirty = 0;
    };

    /// Throws std::runtime_error unless the size is a power of two, up to 65536.
    explicit Cache(std::uint32_t kib);

    /// Null on a miss.
    Line* find(std::uint32_t address);

    /// Returns how many dirty halves were evicted.
    std::uint32_t fill(std::uint32_t address);

private:
    struct Set {
        std::array<Line, 4> ways;
        std::uint32_t next = 0;
    };

    Set& set_of(std::uint32_t address);

    std::vector<Set> sets_;
};

/// Two caches and a four-entry write buffer on one bus. Each access takes the time and returns its stall.
class Memory {
public:
    Memory(std::uint32_t cache_kib, std::uint32_t line_fill_cycles)
        : instructions_{cache_kib}, data_{cache_kib}, line_fill_cycles_{line_fill_cycles} {}

    /// Also ends any burst: only the stores of one instruction share one.
    std::uint64_t fetch(std::uint64_t now, std::uint32_t address);
    std::uint64_t load(std::uint64_t now, std::uint32_t address);
    std::uint64_t store(std::uint64_t now, std::uint32_t address);

private:
    std::uint64_t read_through(Cache& cache, std::uint64_t now, std::uint32_t address);

    Cache instructions_;
    Cache data_;
    std::uint32_t line_fill_cycles_;
    std::uint64_t bus_free_at_ = 0;
    std::array<std::uint64_t, 4> drained_at_{};
    std::size_t newest_ = 0;
    std::uint32_t burst_next_ = 0; ///< The address that would continue a burst, or 0.
};

} // namespace daub::meter
